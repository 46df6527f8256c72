"""Plays an imagined deal to the end of the hand. Nearly all of a search is spent here."""

from typing import NamedTuple, overload

from dominoes_engine.computer.board import ANY_TILE, Board, number_mask, off_table
from dominoes_engine.computer.clues import lacking
from dominoes_engine.computer.deals import Deal
from dominoes_engine.computer.stakes import Scores, Stakes, credited, load, scores_after
from dominoes_engine.computer.styles import Style
from dominoes_engine.line import SeatView
from dominoes_engine.line.bonuses import paid, salida
from dominoes_engine.line.events import Scored
from dominoes_engine.line.rules import Blocked
from dominoes_engine.line.scoring import Finish, Load, flourish


class Position(NamedTuple):
    """An imagined hand, with the searching seat to play."""

    board: Board
    hands: list[int]
    lacks: list[int]  # the numbers that each seat is known to lack
    live: int  # the tiles off the table
    scores: Scores
    styles: tuple[Style, ...]
    boneyard: tuple[int, ...]
    drawn: int  # from the boneyard


class Playout:
    """The hand from one view onwards. It lasts one search, and so does its cache of endings."""

    def __init__(self, view: SeatView, stakes: Stakes) -> None:
        table = view.public
        seats = range(len(table.tile_counts))
        self.rules, self.stakes, self.seat = table.rules, stakes, view.seat
        self.side = view.seat % len(table.scores)
        self.after_tie = bool(table.results) and table.results[-1].winner is None
        # After each seat, who is asked to play: the others in turn, then that seat again.
        self.rounds = [[(seat + 1 + n) % len(seats) for n in seats] for seat in seats]
        self.board = Board.of(table.rules, table.line)
        lacks = [number_mask(lacking(table.turns, seat)) for seat in seats]
        owed = salida(table.rules, table.turns, table.scores[self.side])  # whatever is played
        self.seen = lacks, off_table(table.line), credited(table.scores, self.side, owed)
        self.finish = Finish(table.hand_number, table.turns[0].seat if table.turns else view.seat)
        # Most games ask nothing about the last tile, and so have fewer endings to settle.
        self.regional = bool(self.rules.bonus) or self.rules.blocked is Blocked.LOCKER_OR_NEXT
        self.endings: dict[tuple[tuple[Load, ...], Scores, Finish], float] = {}

    def start(self, deal: Deal) -> Position:
        return Position(self.board, list(deal.hands), *self.seen, deal.styles, deal.boneyard, 0)

    @overload
    def play(self, position: Position, tile: int, board: Board) -> float: ...
    @overload
    def play(
        self, position: Position, tile: int, board: Board, pause: bool
    ) -> float | Position: ...
    def play(
        self, position: Position, tile: int, board: Board, pause: bool = False
    ) -> float | Position:
        """The worth of playing `tile` to make `board`; with `pause`, stop at the next choice."""
        facing, hands, lacks, live, scores, styles, boneyard, drawn = position
        hands, lacks = hands.copy(), lacks.copy()
        mover = me = self.seat
        rounds, partners, stock = self.rounds, self.rules.partners, len(boneyard)
        least, regional = self.rules.first_score, self.regional
        while True:
            live ^= tile
            hands[mover] ^= tile
            if board.points and (board.points >= least or scores[mover % len(scores)]):
                scores = credited(scores, mover % len(scores), board.points)
                if max(scores) >= self.rules.target:
                    return self.stakes(self.rules, scores, self.side)
            if not hands[mover]:
                break
            fits = board.fits
            for seat in rounds[mover]:
                if playable := hands[seat] & fits:
                    break
                lacks[seat] |= board.numbers
                while drawn < stock:
                    hands[seat] |= boneyard[drawn]
                    drawn += 1
                    if playable := hands[seat] & fits:
                        break
                    lacks[seat] = board.numbers
                if playable:
                    break
            else:
                break  # blocked
            if regional:
                scores = self._with_bonus(scores, mover, seat, tile, led=not facing.tips)
            mover, facing = seat, board
            boards = board.plays.get(playable)  # found only if just one tile fits
            if boards and len(boards) == 1:
                tile, board = playable, boards[0]
            elif pause and seat == me:
                return Position(board, hands, lacks, live, scores, styles, boneyard, drawn)
            else:
                spare = lacks[seat - 2] if partners else 0
                tile, board = styles[seat](hands[seat], board, lacks[rounds[seat][0]], spare, live)

        loads, finish = tuple(map(load, hands)), self.finish
        if regional:
            called = flourish(ANY_TILE[tile], [tip.number for tip in facing.tips])
            finish = finish._replace(last_to_play=mover, flourish=called)
        worth = self.endings.get((loads, scores, finish))
        if worth is None:
            after = scores_after(self.rules, loads, scores, self.after_tie, finish)
            worth = self.endings[loads, scores, finish] = self.stakes(self.rules, after, self.side)
        return worth

    def _with_bonus(self, scores: Scores, mover: int, seat: int, tile: int, led: bool) -> Scores:
        """For the passes between the mover's tile and the seat's."""
        side = mover % len(scores)
        if seat == mover:
            return credited(scores, side, paid(self.rules, Scored.PASE_CORRIDO, scores[side]))
        if led and seat == (mover + 2) % 4:
            times = 1 if ANY_TILE[tile].is_double else 2
            return credited(scores, side, paid(self.rules, Scored.SALIDA, scores[side], times))
        return scores

    def in_style(self, position: Position) -> tuple[int, Board]:
        """The play that the seat's style makes where the playout paused."""
        seat, (board, hands, lacks, live, _, styles, _, _) = self.seat, position
        spare = lacks[seat - 2] if self.rules.partners else 0
        return styles[seat](hands[seat], board, lacks[self.rounds[seat][0]], spare, live)
