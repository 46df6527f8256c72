"""Imagines the hidden tiles of a line game, in keeping with all that one seat has seen.

Deals are tried at random among those that the draws and passes allow. Each gets a weight: the
number of deals that it stands for, times how likely it makes the plays that the others chose.
The deals that are kept are then picked by weight.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from math import perm
from random import Random
from typing import NamedTuple

from dominoes_engine.computer.board import (
    BIT,
    Board,
    bits,
    mask,
    number_mask,
    off_table,
    suits,
    whole_set,
)
from dominoes_engine.computer.conventions import led_by
from dominoes_engine.computer.styles import CLUB, COUNTER, HEAVY, Style
from dominoes_engine.line import Draw, Line, Play, SeatView
from dominoes_engine.line.scoring import lead_rank
from dominoes_engine.line.views import lacking
from dominoes_engine.tiles import DOUBLE_SIX


class Character(NamedTuple):
    """A kind of player who might be in a seat."""

    style: Callable[..., Style]
    strays: float  # how often they play at random instead


CHARACTERS = (
    Character(CLUB, 0.1),
    Character(CLUB, 0.6),
    Character(HEAVY, 0.1),
    Character(COUNTER, 0.4),
)
ITSELF = Character(COUNTER, 0.0)
# With a larger set all are taken to stray this often, or a few deals would take all the weight.
BIG_SET_STRAYS = 0.85
TRIES = 3  # deals tried for each one that is kept
BATCH = 24  # deals tried on one guess at which lots the played tiles came from
PATIENCE = 8  # times the usual number of tries, after which it makes do with what it has


class Deal(NamedTuple):
    hands: tuple[int, ...]
    styles: tuple[Style, ...]  # in which each seat plays
    boneyard: tuple[int, ...]  # in the order drawn; empty in a block game


class _Try(NamedTuple):
    weight: float
    hands: tuple[int, ...]
    styles: tuple[Style, ...]


class _Choice(NamedTuple):
    """A play that another seat made, with what a `Style` would have been told at the time."""

    turn: int  # its place among the hand's turns
    seat: int
    board: Board
    next_lacks: int
    partner_lacks: int
    unplayed: int
    made: tuple[int, Board]  # the tile, and the board that it made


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
    def __init__(self, view: SeatView, rng: Random) -> None:
        public = view.public
        self.view = view
        self.rng = rng
        self.unseen = off_table(public.line) ^ mask(view.hand)
        self.known_hands = [0] * public.players
        self.known_hands[view.seat] = mask(view.hand)
        self.dealable = _dealable(view)
        self.choices = list(_choices(view))
        self.casts = _casts(view)

    def deals(self, count: int) -> Counter[Deal]:
        """Return that many deals, each about as often as it makes the others' plays likely."""
        tried: list[_Try] = []
        tries_left = PATIENCE * count * TRIES  # once in a long while nearly all are dead ends
        while not tried or (len(tried) < count * TRIES and tries_left > 0):
            tried += self._batch()
            tries_left -= BATCH
        # Even steps along the weights add less noise than independent picks would.
        step = sum(each.weight for each in tried) / count
        owed = self.rng.random() * step
        deals: Counter[Deal] = Counter()
        for weight, hands, styles in tried:
            owed += weight
            while owed >= step:
                owed -= step
                deals[Deal(hands, styles, self._boneyard(hands))] += 1
        return deals

    def _boneyard(self, hands: tuple[int, ...]) -> tuple[int, ...]:
        public = self.view.public
        if not public.rules.draws:
            return ()
        random = self.rng.random
        undealt = sorted(bits(self.unseen & ~sum(hands)), key=lambda _tile: random())
        return tuple(undealt[: public.boneyard])

    def _batch(self) -> Iterator[_Try]:
        """Yield up to `BATCH` deals. This is an inner loop of the search, so it is one piece."""
        lots, ways = self._lots()
        if not ways:
            return
        # The lots with the fewest possible tiles are filled first, which leaves fewer dead ends.
        lots.sort(key=lambda lot: (lot.could_be & self.unseen).bit_count())
        pools = [(lot, bits(lot.could_be & self.unseen)) for lot in lots]
        choices = [(choice, _lots_held_at(choice, lots)) for choice in self.choices]
        random = self.rng.random
        for _ in range(BATCH):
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
                styles, strays = self.casts[int(random() * len(self.casts))]
                for (_, seat, board, next_lacks, partner_lacks, unplayed, made), held in choices:
                    hand = 0
                    for place in held:
                        hand |= contents[place] & unplayed
                    other_tiles = (hand & board.fits).bit_count() - 1
                    plays = other_tiles + len(board.plays[made[0]])
                    if plays > 1:
                        usual = styles[seat](hand, board, next_lacks, partner_lacks, unplayed)
                        weight *= strays[seat] / plays + (1 - strays[seat]) * (usual == made)
                yield _Try(weight, tuple(hands), styles)

    def _lots(self) -> tuple[list[_Lot], int]:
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
                source = self.rng.choice(sources)
                source.hidden -= 1
                source.played |= tile
                continue
            would_have_fitted = suits(tile_set)[number_mask(turn.facing)]
            for lot in own:
                lot.could_be &= ~would_have_fitted
            if isinstance(turn.move, Draw):
                lots.append(_Lot(turn.seat, since=when, hidden=1, could_be=whole_set(tile_set)))
        return lots, ways


def _lots_held_at(choice: _Choice, lots: list[_Lot]) -> list[int]:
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


def _casts(view: SeatView) -> list[tuple[tuple[Style, ...], list[float]]]:
    """Return every way to fill the seats with characters: their styles, and how much they stray."""
    others = list(CHARACTERS)
    if view.public.line.tile_set.top > DOUBLE_SIX.top:
        others = [Character(character.style, BIG_SET_STRAYS) for character in others]
    seats = range(view.public.players)
    by_seat = [
        [
            (character.style(led=_to_respect(view, seat)), character.strays)
            for character in ([ITSELF] if seat == view.seat else others)
        ]
        for seat in seats
    ]
    return [
        (tuple(style for style, _ in cast), [strays for _, strays in cast])
        for cast in product(*by_seat)
    ]


def _to_respect(view: SeatView, seat: int) -> int:
    """The searching side respects its own lead. Nothing is assumed of the other."""
    public = view.public
    if not public.rules.partners or public.side_of(seat) != public.side_of(view.seat):
        return 0
    led = led_by(public, public.seat_after(seat, 2))
    return 0 if led is None else number_mask([led])


def _choices(view: SeatView) -> Iterator[_Choice]:
    """Yield each play of this hand by another seat, but for a forced lead."""
    public = view.public
    rules = public.rules
    line = Line(rules.spinner, (), public.line.tile_set)
    for when, turn in enumerate(public.turns):
        play = turn.move
        if not isinstance(play, Play):
            continue
        before = line
        line = line.place(play.tile, play.end)
        if turn.seat == view.seat or play.tile == public.forced_lead:
            continue
        earlier = public.turns[:when]
        partner = public.seat_after(turn.seat, 2)
        yield _Choice(
            turn=when,
            seat=turn.seat,
            board=Board.of(rules, before),
            next_lacks=number_mask(lacking(earlier, public.seat_after(turn.seat))),
            partner_lacks=number_mask(lacking(earlier, partner)) if rules.partners else 0,
            unplayed=off_table(before),
            made=(BIT[play.tile], Board.of(rules, line)),
        )
