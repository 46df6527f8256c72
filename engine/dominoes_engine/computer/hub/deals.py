"""Imagines the hidden tiles of a hub game, in keeping with every draw and pass."""

from random import Random

from dominoes_engine.computer.board import ANY_BIT, bits, mask
from dominoes_engine.computer.hub.chains import SUIT
from dominoes_engine.hub import Draw, Play, SeatView


class Dealer:
    def __init__(self, view: SeatView, rng: Random) -> None:
        table = view.public
        self.view, self.rng = view, rng
        unseen = mask(table.rules.tile_set.tiles) ^ mask(table.layout.tiles) ^ mask(view.hand)
        self.unseen = bits(unseen)
        others = (seat for seat in range(len(table.tile_counts)) if seat != view.seat)
        slots = [(could_be & unseen, seat) for seat in others for could_be in _slots(view, seat)]
        self.slots = sorted(slots, key=lambda slot: slot[0].bit_count())  # fewer dead ends

    def deal(self) -> tuple[list[int], list[int]]:
        """Each seat's hand, and the boneyard from back to front."""
        view, pool = self.view, self.unseen.copy()
        hands = [0] * len(view.public.tile_counts)
        hands[view.seat] = mask(view.hand)
        self.rng.shuffle(pool)
        for could_be, seat in self.slots:
            # At a rare dead end any tile will do.
            hands[seat] |= pool.pop(next((n for n, tile in enumerate(pool) if tile & could_be), 0))
        self.rng.shuffle(pool)  # what the hands skipped has gathered at the front
        return hands, pool


def _slots(view: SeatView, seat: int) -> list[int]:
    """For each tile that a seat holds, oldest first, the tiles that it could be."""
    table = view.public
    slots, fresh = [-1] * table.rules.hand_size(len(table.tile_counts)), False
    for turn in table.turns:
        if turn.seat != seat:
            continue
        if isinstance(turn.move, Play):
            # It is taken to be the oldest that it can be, which rules out the least.
            tile = ANY_BIT[turn.move.tile]
            del slots[-1 if fresh else next((n for n, s in enumerate(slots) if s & tile), 0)]
        else:
            for number in turn.facing:
                slots = [slot & ~SUIT[number] for slot in slots]
        if fresh := turn.move == Draw():
            slots.append(-1)
    return slots
