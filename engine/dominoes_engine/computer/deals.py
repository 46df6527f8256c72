"""Imagines the hidden tiles, in keeping with all that one seat has seen."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import perm
from random import Random
from typing import NamedTuple

from dominoes_engine.computer.board import (
    ANY_BIT,
    Board,
    bits,
    mask,
    number_mask,
    off_table,
    suits,
)
from dominoes_engine.computer.clues import lacking
from dominoes_engine.computer.styles import CLUB, COUNTER, HEAVY, Style
from dominoes_engine.line import Draw, Line, Play, SeatView
from dominoes_engine.line.scoring import lead_rank

# Who might sit in another seat: a style, and how often they stray from it.
KINDS = ((CLUB, 0.1), (CLUB, 0.6), (HEAVY, 0.1), (COUNTER, 0.4))
LOOSE = 0.85  # with a larger set, or a handful of deals would take all the weight
TRIES = 3  # deals tried for each one kept
BATCH = 24  # deals tried on one guess at where the tiles played came from


class Deal(NamedTuple):
    hands: tuple[int, ...]
    styles: tuple[Style, ...]
    boneyard: tuple[int, ...]  # in the order drawn; empty in a block game


class _Choice(NamedTuple):
    """Another seat's play, with what its style would have been told."""

    turn: int
    seat: int
    board: Board
    lacks: int
    spare: int
    live: int
    made: tuple[int, Board]


@dataclass(slots=True)
class _Lot:
    """A seat's deal, or a tile it drew. Only what the seat did afterwards tells on a lot."""

    seat: int
    since: int  # the turn, or -1 for the deal
    hidden: int  # how many are still held
    could_be: int
    played: int = 0


class Dealer:
    def __init__(self, view: SeatView, rng: Random) -> None:
        table, lead = view.public, view.public.forced_lead
        self.view, self.rng = view, rng
        self.seats = range(len(table.tile_counts))
        self.known = [mask(view.hand) * (seat == view.seat) for seat in self.seats]
        self.unseen = off_table(table.line) ^ mask(view.hand)
        self.suits, tiles = suits(table.line.tile_set), table.line.tile_set.tiles
        self.dealt = mask(tile for tile in tiles if not lead or lead_rank(tile) <= lead_rank(lead))
        self.choices = list(_choices(view))
        others = KINDS if table.line.tile_set.top <= 6 else [(kind, LOOSE) for kind, _ in KINDS]
        kinds = [[(COUNTER, 0.0)] if seat == view.seat else others for seat in self.seats]
        self.line_ups = [
            (tuple(style for style, _ in line_up), [strays for _, strays in line_up])
            for line_up in product(*kinds)
        ]

    def deals(self, count: int) -> Counter[Deal]:
        """Deals, each about as often as it makes the others' plays so far likely."""
        tried: list[tuple[float, tuple[int, ...], tuple[Style, ...]]] = []
        patience = 8 * count * TRIES  # once in a long while nearly every try is a dead end
        while not tried or (len(tried) < count * TRIES and patience > 0):
            tried += self._batch()
            patience -= BATCH
        # Even steps along the weights add less noise than independent picks would.
        step = sum(weight for weight, _, _ in tried) / count
        owed = self.rng.random() * step
        deals: Counter[Deal] = Counter()
        for weight, hands, styles in tried:
            owed += weight
            while owed >= step:
                owed -= step
                deals[Deal(hands, styles, self._boneyard(hands))] += 1
        return deals

    def _boneyard(self, hands: tuple[int, ...]) -> tuple[int, ...]:
        if not self.view.public.rules.draws:
            return ()
        random = self.rng.random
        undealt = sorted(bits(self.unseen & ~sum(hands)), key=lambda _: random())
        return tuple(undealt[: self.view.public.boneyard])

    def _batch(self) -> Iterator[tuple[float, tuple[int, ...], tuple[Style, ...]]]:
        """Weighted deals. Each pick is weighed by the number of ways it could have gone."""
        lots, ways = self._lots()
        if not ways:
            return
        random, line_ups = self.rng.random, self.line_ups
        lots.sort(key=lambda lot: (lot.could_be & self.unseen).bit_count())  # fewer dead ends
        pools = [(lot, bits(lot.could_be & self.unseen)) for lot in lots]
        choices = [
            (it, [n for n, lot in enumerate(lots) if lot.seat == it.seat and lot.since < it.turn])
            for it in self.choices
        ]
        for _ in range(BATCH):
            weight: float = ways
            free, hands, filled = self.unseen, self.known.copy(), []
            for lot, pool in pools:
                left = options = free & lot.could_be
                wanted, size = lot.hidden, len(pool)
                weight *= perm(options.bit_count(), wanted)
                if not weight:
                    break
                while wanted:
                    tile = pool[int(random() * size)]
                    if tile & left:
                        left ^= tile
                        wanted -= 1
                taken = options ^ left
                free ^= taken
                hands[lot.seat] |= taken
                filled.append(taken | lot.played)
            else:
                styles, strays = line_ups[int(random() * len(line_ups))]
                for (_, seat, board, lacks, spare, live, made), held in choices:
                    hand = 0
                    for n in held:
                        hand |= filled[n] & live
                    plays = (hand & board.fits).bit_count() - 1 + len(board.plays[made[0]])
                    if plays > 1:
                        in_style = styles[seat](hand, board, lacks, spare, live) == made
                        weight *= strays[seat] / plays + (1 - strays[seat]) * in_style
                yield weight, tuple(hands), styles

    def _lots(self) -> tuple[list[_Lot], int]:
        """The others' lots, with a guess at the one each tile played came from.

        Also the number of ways the guess could have gone, or 0 if it came to a dead end.
        """
        table, me = self.view.public, self.view.seat
        size = table.rules.hand_size(len(self.seats))
        lots = [_Lot(seat, -1, size, self.dealt) for seat in self.seats if seat != me]
        ways = 1
        for when, turn in enumerate(table.turns):
            if turn.seat == me:
                continue
            own = [lot for lot in lots if lot.seat == turn.seat]
            if isinstance(turn.move, Play):
                tile = ANY_BIT[turn.move.tile]
                sources = [lot for lot in own if lot.could_be & tile]
                if not (slots := [lot for lot in sources for _ in range(lot.hidden)]):
                    return [], 0
                ways *= len(slots)
                source = self.rng.choice(slots)
                source.hidden -= 1
                source.played |= tile
                continue
            for lot in own:
                lot.could_be &= ~self.suits[number_mask(turn.facing)]
            if isinstance(turn.move, Draw):
                lots.append(_Lot(turn.seat, when, 1, self.suits[-1]))
        return lots, ways


def _choices(view: SeatView) -> Iterator[_Choice]:
    table = view.public
    rules, players = table.rules, len(table.tile_counts)
    line = Line(rules.spinner, (), table.line.tile_set)
    for when, turn in enumerate(table.turns):
        if not isinstance(play := turn.move, Play):
            continue
        before, line = line, line.place(play.tile, play.end)
        if turn.seat != view.seat and play.tile != table.forced_lead:
            lacks, spare = (
                number_mask(lacking(table.turns[:when], (turn.seat + places) % players))
                for places in (1, 2)
            )
            board, made = Board.of(rules, before), (ANY_BIT[play.tile], Board.of(rules, line))
            yield _Choice(
                when, turn.seat, board, lacks, spare * rules.partners, off_table(before), made
            )
