"""Imagines the hidden tiles of a hub game, in keeping with every draw and pass."""

from random import Random
from typing import NamedTuple

from dominoes_engine.computer.board import BIT, SUIT, bits, mask, whole_set
from dominoes_engine.hub import Draw, Play, PublicView, SeatView


class _Slot(NamedTuple):
    """One hidden tile in another seat's hand."""

    seat: int
    could_be: int


class Dealer:
    def __init__(self, view: SeatView, rng: Random) -> None:
        public = view.public
        self.view = view
        self.rng = rng
        unseen = whole_set(public.tile_set) ^ mask(public.layout.tiles) ^ mask(view.hand)
        self.unseen = bits(unseen)
        self.slots = [
            _Slot(seat, could_be & unseen)
            for seat in range(public.players)
            if seat != view.seat
            for could_be in _possible_tiles(public, seat)
        ]
        # The slots with the fewest possible tiles are filled first, which leaves fewer dead ends.
        self.slots.sort(key=lambda slot: slot.could_be.bit_count())

    def deal(self) -> tuple[list[int], list[int]]:
        """Return each seat's hand as a mask, and the boneyard's bits, next tile last."""
        hands = [0] * self.view.public.players
        hands[self.view.seat] = mask(self.view.hand)
        pool = self.unseen.copy()
        self.rng.shuffle(pool)
        for seat, could_be in self.slots:
            hands[seat] |= pool.pop(_first_overlap(pool, could_be))
        self.rng.shuffle(pool)  # again, since what the hands skipped has gathered at the front
        return hands, pool


def _possible_tiles(public: PublicView, seat: int) -> list[int]:
    """Return, for each tile that a seat holds from the oldest on, the tiles that it could be."""
    any_tile = whole_set(public.tile_set)
    held = [any_tile] * public.rules.hand_size(public.players)
    just_drew = False
    for turn in public.turns:
        if turn.seat != seat:
            continue
        if not isinstance(turn.move, Play):
            for number in turn.facing:
                held = [could_be & ~SUIT[number] for could_be in held]
        elif just_drew:  # a play straight after a draw is of the tile drawn
            held.pop()
        else:
            # The tile played is taken to be the oldest that it can be, which rules out the least.
            held.pop(_first_overlap(held, BIT[turn.move.tile]))
        just_drew = isinstance(turn.move, Draw)
        if just_drew:
            held.append(any_tile)
    return held


def _first_overlap(masks: list[int], tiles: int) -> int:
    """Return the place of the first mask that has any of these tiles. At a dead end any will do."""
    for place, each in enumerate(masks):
        if each & tiles:
            return place
    return 0
