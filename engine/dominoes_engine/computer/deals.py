"""Imagines the hidden tiles of a line game, in keeping with all that one seat has seen.

Deals are tried at random among those that the draws and passes allow. Each gets a weight: the
number of deals that it stands for, times how likely it makes the plays that the others chose.
The deals that are kept are then picked by weight.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice
from math import perm
from random import Random
from typing import NamedTuple

from dominoes_engine.computer.board import (
    BIT,
    bits,
    mask,
    number_mask,
    off_table,
    suits,
    whole_set,
)
from dominoes_engine.computer.characters import Choice, casts, choices, shown_by_each_side
from dominoes_engine.computer.styles import Style
from dominoes_engine.line import Draw, Play, SeatView
from dominoes_engine.line.scoring import lead_rank

TRIES = 3  # deals tried for each one that is kept
BATCH = 24  # deals tried on one guess at which lots the played tiles came from
PATIENCE = 8  # times the usual number of tries, after which it makes do with what it has
HOPELESS = 24_000  # dead ends in a row, after which any deal will do, so that a search always ends


class Deal(NamedTuple):
    hands: tuple[int, ...]
    styles: tuple[Style, ...]  # in which each seat plays
    boneyard: tuple[int, ...]  # in the order drawn; empty in a block game


class _Try(NamedTuple):
    weight: float
    hands: tuple[int, ...]
    styles: tuple[Style, ...]


@dataclass(slots=True)
class _Lot:
    """Tiles that a seat got at one time: its deal, or one tile that it drew.

    Only what the seat did afterwards says anything about them.
    """

    seat: int
    since: int  # the turn on which it got them, or -1 for the deal
    hidden: int  # how many of them it still holds
    could_be: int  # the tiles that those may be
    played: int = 0  # the tiles that it is taken to have played from this lot


class Dealer:
    def __init__(self, view: SeatView) -> None:
        public = view.public
        self.view = view
        self.unseen = off_table(public.line) ^ mask(view.hand)
        self.known_hands = [0] * public.players
        self.known_hands[view.seat] = mask(view.hand)
        self.dealable = _dealable(view)
        made = choices(public.rules, public.players, public.turns)
        self.shown = shown_by_each_side(made)
        unforced = made[1:] if public.forced_lead else made
        self.choices = [choice for choice in unforced if choice.seat != view.seat]
        odds = casts(view)
        self.casts = [(cast, tuple(each.style for each in cast)) for cast in odds]
        self.odds_so_far = list(accumulate(odds.values()))

    def deals(self, count: int, rng: Random) -> Counter[Deal]:
        """Return that many deals, each about as often as it makes the others' plays likely."""
        tried = self._tries(count * TRIES, rng) or [self._at_random(rng) for _ in range(count)]
        # Even steps along the weights add less noise than independent picks would.
        step = sum(each.weight for each in tried) / count
        owed = rng.random() * step
        deals: Counter[Deal] = Counter()
        for weight, hands, styles in tried:
            owed += weight
            while owed >= step:
                owed -= step
                deals[Deal(hands, styles, self._boneyard(hands, rng))] += 1
        return deals

    def _tries(self, wanted: int, rng: Random) -> list[_Try]:
        """Return about that many, or fewer: once in a long while nearly all are dead ends."""
        tried: list[_Try] = []
        made = 0
        while len(tried) < wanted and made < (PATIENCE * wanted if tried else HOPELESS):
            tried += self._batch(rng)
            made += BATCH
        return tried

    def _at_random(self, rng: Random) -> _Try:
        """Deal the unseen tiles with no regard to what the others have done."""
        tiles = iter(rng.sample(bits(self.unseen), self.unseen.bit_count()))
        hands = self.known_hands.copy()
        for seat, held in enumerate(self.view.public.tile_counts):
            if seat != self.view.seat:
                hands[seat] = sum(islice(tiles, held))
        _, styles = rng.choice(self.casts)
        return _Try(1, tuple(hands), styles)

    def _boneyard(self, hands: tuple[int, ...], rng: Random) -> tuple[int, ...]:
        public = self.view.public
        if not public.rules.draws:
            return ()
        random = rng.random
        undealt = sorted(bits(self.unseen & ~sum(hands)), key=lambda _tile: random())
        return tuple(undealt[: public.boneyard])

    def _batch(self, rng: Random) -> Iterator[_Try]:
        """Yield up to `BATCH` deals. This is an inner loop of the search, so it is one piece."""
        lots, ways = self._lots(rng)
        if not ways:
            return
        # The lots with the fewest possible tiles are filled first, which leaves fewer dead ends.
        lots.sort(key=lambda lot: (lot.could_be & self.unseen).bit_count())
        pools = [(lot, bits(lot.could_be & self.unseen)) for lot in lots]
        chosen = [(choice, _lots_held_at(choice, lots)) for choice in self.choices]
        random = rng.random
        for cast, styles in rng.choices(self.casts, cum_weights=self.odds_so_far, k=BATCH):
            weight: float = ways
            free = self.unseen
            hands = self.known_hands.copy()
            contents = []  # of each lot, with the tiles that were played from it
            for lot, pool in pools:
                options = free & lot.could_be
                wanted = lot.hidden
                weight *= perm(options.bit_count(), wanted)
                if not weight:
                    break  # a dead end: too few tiles are left for this lot
                left = options
                size = len(pool)
                while wanted:
                    tile = pool[int(random() * size)]
                    if tile & left:
                        left ^= tile
                        wanted -= 1
                taken = options ^ left
                free ^= taken
                hands[lot.seat] |= taken
                contents.append(taken | lot.played)
            else:
                for choice, held in chosen:
                    hand = 0
                    for place in held:
                        hand |= contents[place]
                    weight *= cast[choice.seat].chance_of(choice, hand & choice.unplayed)
                yield _Try(weight, tuple(hands), styles)

    def _lots(self, rng: Random) -> tuple[list[_Lot], int]:
        """Return the others' lots, with a guess at the one that each played tile came from.

        Also return the number of ways that the guess could have gone, which is 0 at a dead end.
        """
        public = self.view.public
        others = [seat for seat in range(public.players) if seat != self.view.seat]
        size = public.rules.hand_size(public.players)
        lots = [_Lot(seat, since=-1, hidden=size, could_be=self.dealable) for seat in others]
        tile_set = public.line.tile_set
        ways = 1
        for when, turn in enumerate(public.turns):
            if turn.seat == self.view.seat:
                continue
            own = [lot for lot in lots if lot.seat == turn.seat]
            if isinstance(turn.move, Play):
                tile = BIT[turn.move.tile]
                # A lot is listed once for each tile that it holds, so larger ones are likelier.
                sources = [lot for lot in own if lot.could_be & tile for _ in range(lot.hidden)]
                if not sources:
                    return [], 0
                ways *= len(sources)
                source = rng.choice(sources)
                source.hidden -= 1
                source.played |= tile
                continue
            would_have_fitted = suits(tile_set)[number_mask(turn.facing)]
            for lot in own:
                lot.could_be &= ~would_have_fitted
            if isinstance(turn.move, Draw):
                lots.append(_Lot(turn.seat, since=when, hidden=1, could_be=whole_set(tile_set)))
        return lots, ways


def _lots_held_at(choice: Choice, lots: list[_Lot]) -> list[int]:
    """Return the places in `lots` of those that the seat had when it made that choice."""
    return [
        place
        for place, lot in enumerate(lots)
        if lot.seat == choice.seat and lot.since < choice.turn
    ]


def _dealable(view: SeatView) -> int:
    """Return the tiles that may have been dealt: none can outrank a forced lead."""
    tiles = view.public.line.tile_set.tiles
    lead = view.public.forced_lead
    return mask(tile for tile in tiles if not lead or lead_rank(tile) <= lead_rank(lead))
