"""Plays an imagined deal of a line game to the end of the hand.

Nearly all of a search is spent here, so `Playout.play` is a second copy of the rules of play,
on masks and in one loop. Hands are still scored by the real rules.
"""

from functools import lru_cache
from typing import NamedTuple, overload

from dominoes_engine.computer.board import NUMBERS, TILE, Board, bits, number_mask, off_table
from dominoes_engine.computer.deals import Deal
from dominoes_engine.computer.stakes import Stakes
from dominoes_engine.computer.styles import Ratings, Style
from dominoes_engine.line import SeatView, scoring
from dominoes_engine.line.rules import Blocked, Scored
from dominoes_engine.line.scoring import Finish, Load, Scores, credited
from dominoes_engine.line.views import lacking


class Position(NamedTuple):
    """An imagined hand, with the searching seat to play."""

    board: Board
    hands: list[int]
    lacks: list[int]  # the numbers that each seat is known to lack
    shown: list[int]  # the numbers that the even seats have left open, and the odd seats
    unplayed: int  # the tiles that are not on the table
    scores: Scores
    styles: tuple[Style, ...]
    boneyard: tuple[int, ...]
    drawn: int  # how many of the boneyard's tiles have gone


class Playout:
    """The hand from one view onwards. It lasts one search, and so does its cache of endings."""

    def __init__(self, view: SeatView, stakes: Stakes, shown: list[int]) -> None:
        public = view.public
        seats = range(public.players)
        self.rules = public.rules
        self.stakes = stakes
        self.seat = view.seat
        self.side = public.side_of(view.seat)
        # After each seat, who is asked to play: the others in turn, and then that seat again.
        self.order_after = [[public.seat_after(seat, n + 1) for n in seats] for seat in seats]
        self.board = Board.of(public.rules, public.line)
        self.lacks = [number_mask(lacking(public.turns, seat)) for seat in seats]
        self.shown = shown
        self.unplayed = off_table(public.line)
        # If a salida is due, it is paid whichever tile is played.
        earned = scoring.salida(public.rules, public.turns)
        salida = scoring.short_of_target(public.rules, public.scores[self.side], earned)
        self.scores = credited(public.scores, self.side, salida)
        # Most games care nothing for who played the last tile or what it was. They all use this
        # one finish, and so have fewer different endings to settle.
        self.has_regional_rules = (
            self.rules.bonus > 0 or self.rules.blocked is Blocked.LOCKER_OR_NEXT
        )
        self.finish = Finish(
            hand_number=public.hand_number,
            after_tie=scoring.was_tied(public.results),
            leader=public.turns[0].seat if public.turns else view.seat,
            last_to_play=view.seat,
            flourish=None,
        )
        self.endings: dict[tuple[tuple[Load, ...], Scores, Finish], float] = {}

    def start(self, deal: Deal) -> Position:
        return Position(
            board=self.board,
            hands=list(deal.hands),
            lacks=self.lacks,
            shown=self.shown,
            unplayed=self.unplayed,
            scores=self.scores,
            styles=deal.styles,
            boneyard=deal.boneyard,
            drawn=0,
        )

    @overload
    def play(self, position: Position, tile: int, board: Board) -> float: ...
    @overload
    def play(
        self, position: Position, tile: int, board: Board, pause: bool
    ) -> float | Position: ...
    def play(
        self, position: Position, tile: int, board: Board, pause: bool = False
    ) -> float | Position:
        """Play `tile` to make `board`, play the hand out, and return what its ending is worth.

        With `pause`, return the position instead if the searching seat comes to another choice.
        """
        before, hands, lacks, shown, unplayed, scores, styles, boneyard, drawn = position
        hands = hands.copy()
        lacks = lacks.copy()
        shown = shown.copy()
        mover = self.seat
        order_after = self.order_after
        partners = self.rules.partners
        stock = len(boneyard)
        while True:
            # The mover lays `tile`, which turns the board `before` into `board`.
            unplayed ^= tile
            hands[mover] ^= tile
            if partners:
                shown[mover % 2] |= NUMBERS[tile] & board.numbers
            if board.points:
                side = mover % len(scores)
                if scores[side] or board.points >= self.rules.first_score:
                    scores = credited(scores, side, board.points)
                    if scores[side] >= self.rules.target:
                        return self.stakes(self.rules, scores, self.side)
            if not hands[mover]:
                break

            # The others draw or pass in turn, until a seat has something playable.
            fits = board.fits
            for seat in order_after[mover]:
                if playable := hands[seat] & fits:
                    break
                lacks[seat] |= board.numbers
                while drawn < stock:
                    hands[seat] |= boneyard[drawn]
                    drawn += 1
                    if playable := hands[seat] & fits:
                        break
                    lacks[seat] = board.numbers  # the tile that it keeps could show any other
                if playable:
                    break
            else:
                break  # the hand is blocked
            if self.has_regional_rules:
                scores = self._with_bonus(scores, mover, seat, tile, was_lead=not before.ends)

            # That seat chooses its play.
            mover = seat
            before = board
            boards = board.plays.get(playable)  # which is found only if just one tile fits
            if boards and len(boards) == 1:
                tile = playable
                board = boards[0]
            elif pause and seat == self.seat:
                return Position(
                    board, hands, lacks, shown, unplayed, scores, styles, boneyard, drawn
                )
            else:
                next_lacks = lacks[order_after[seat][0]]
                partner_lacks = lacks[seat - 2] if partners else 0
                tile, board = styles[seat](
                    hands[seat],
                    board,
                    next_lacks,
                    partner_lacks,
                    shown[seat % 2],
                    shown[1 - seat % 2],
                    unplayed,
                )

        finish = self.finish
        if self.has_regional_rules:
            flourish = scoring.flourish(TILE[tile], [end.number for end in before.ends])
            finish = finish._replace(last_to_play=mover, flourish=flourish)
        loads = tuple(map(_load, hands))
        worth = self.endings.get((loads, scores, finish))
        if worth is None:
            after = scoring.awarded(scores, scoring.settle(self.rules, loads, scores, finish))
            worth = self.stakes(self.rules, after, self.side)
            self.endings[loads, scores, finish] = worth
        return worth

    def _with_bonus(
        self, scores: Scores, mover: int, next_to_play: int, tile: int, was_lead: bool
    ) -> Scores:
        """Return the scores with any bonus for the passes that followed the mover's tile."""
        rules = self.rules
        side = mover % len(scores)
        if next_to_play == mover:
            bonus = rules.pays(Scored.PASE_CORRIDO)
        elif was_lead and next_to_play == self.order_after[mover][1]:
            bonus = scoring.salida_for(rules, TILE[tile])
        else:
            return scores
        return credited(scores, side, scoring.short_of_target(rules, scores[side], bonus))

    def in_style(self, position: Position, ratings: Ratings | None = None) -> tuple[int, Board]:
        """Return the play that the searching seat's style makes, and fill in any `ratings`."""
        seat = self.seat
        next_lacks = position.lacks[self.order_after[seat][0]]
        partner_lacks = position.lacks[seat - 2] if self.rules.partners else 0
        ours = position.shown[seat % 2]
        theirs = position.shown[1 - seat % 2]
        told = position.board, next_lacks, partner_lacks, ours, theirs, position.unplayed
        return position.styles[seat](position.hands[seat], *told, ratings)


@lru_cache(maxsize=2**15)
def _load(hand: int) -> Load:
    return Load(hand.bit_count(), sum(TILE[bit].pips for bit in bits(hand)))
