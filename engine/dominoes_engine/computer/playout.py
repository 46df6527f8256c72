"""Plays an imagined deal to the end of the hand. Nearly all of a search is spent here."""

from typing import NamedTuple, overload

from dominoes_engine.computer.board import Board, number_mask, off_table
from dominoes_engine.computer.clues import lacking
from dominoes_engine.computer.deals import Deal
from dominoes_engine.computer.stakes import Scores, Stakes, credited, load, scores_after
from dominoes_engine.computer.styles import Style
from dominoes_engine.line import SeatView
from dominoes_engine.line.scoring import Load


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
        self.seen = lacks, off_table(table.line), table.scores
        self.endings: dict[tuple[tuple[Load, ...], Scores], float] = {}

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
        _, hands, lacks, live, scores, styles, boneyard, drawn = position
        hands, lacks = hands.copy(), lacks.copy()
        mover = me = self.seat
        rounds, partners, stock = self.rounds, self.rules.partners, len(boneyard)
        while True:
            live ^= tile
            hands[mover] ^= tile
            if board.points:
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
            mover = seat
            boards = board.plays.get(playable)  # found only if just one tile fits
            if boards and len(boards) == 1:
                tile, board = playable, boards[0]
            elif pause and seat == me:
                return Position(board, hands, lacks, live, scores, styles, boneyard, drawn)
            else:
                spare = lacks[seat - 2] if partners else 0
                tile, board = styles[seat](hands[seat], board, lacks[rounds[seat][0]], spare, live)

        loads = tuple(map(load, hands))
        worth = self.endings.get((loads, scores))
        if worth is None:
            after = scores_after(self.rules, loads, scores, self.after_tie)
            worth = self.endings[loads, scores] = self.stakes(self.rules, after, self.side)
        return worth

    def in_style(self, position: Position) -> tuple[int, Board]:
        """The play that the seat's style makes where the playout paused."""
        seat, (board, hands, lacks, live, _, styles, _, _) = self.seat, position
        spare = lacks[seat - 2] if self.rules.partners else 0
        return styles[seat](hands[seat], board, lacks[self.rounds[seat][0]], spare, live)
