"""Plays an imagined hand of Chicken Foot to its end by rules of thumb, on masks."""

from collections.abc import Sequence

from dominoes_engine.computer.board import (
    BIT,
    SUIT,
    TILE,
    bits,
    mask,
    number_mask,
    suits,
    whole_set,
)
from dominoes_engine.computer.hub.chains import DOUBLE, PIPS
from dominoes_engine.hub import Feet
from dominoes_engine.hub.feet import TOES

# What a careful seat adds to a tile's cost when it chooses, in pips.
ANSWER = 4  # for each tile kept that fits afterwards
SHED_DOUBLE = 8
NO_TOE = 10  # taken off for a double that its own hand cannot follow


class FootPlayout:
    def __init__(self, layout: Feet, turn: int) -> None:
        rules = layout.rules
        tips = [tip.outer for tip in layout.tips]
        self.layout = layout
        self.turn = turn
        self.end_counts = [tips.count(number) for number in rules.tile_set.numbers]
        self.showing = number_mask(tips)
        self.unplayed = whole_set(rules.tile_set) ^ mask(layout.tiles)
        self.suits = suits(rules.tile_set)
        self.costs = {BIT[tile]: rules.cost(tile) for tile in rules.tile_set.tiles}

    def run(self, hands: list[int], boneyard: list[int], careful: Sequence[bool]) -> None:
        """Play `hands` and `boneyard` out, in place. A careful seat tries to keep an answer."""
        end_counts = self.end_counts.copy()
        showing = self.showing
        unplayed = self.unplayed
        foot = self.layout.foot
        owed = self.layout.owed
        short_foot = self.layout.rules.short_foot
        seat = self.turn
        passes = 0  # in a row, since the boneyard ran out
        while passes < len(hands):
            hand = hands[seat]
            facing = 1 << foot if owed else showing
            fits = self.suits[facing]
            if not hand & fits and boneyard:
                hand |= boneyard.pop()
                hands[seat] = hand
            if hand & fits:
                waiting = showing if owed else None
                tile, number = self._pick(hand, facing, end_counts, waiting, careful[seat])
                hands[seat] = hand ^ tile
                if hand == tile:
                    return
                unplayed ^= tile
                passes = 0
                if owed:
                    owed -= 1
                else:
                    end_counts[number] -= 1
                    if not end_counts[number]:
                        showing ^= 1 << number
                if tile == DOUBLE[number]:
                    foot = number
                    owed = TOES
                else:
                    new_end = PIPS[tile] - number
                    end_counts[new_end] += 1
                    showing |= 1 << new_end
                if short_foot and not unplayed & SUIT[foot]:
                    owed = 0
            elif not boneyard:
                passes += 1
            seat = (seat + 1) % len(hands)

    def _pick(
        self, hand: int, facing: int, end_counts: list[int], waiting: int | None, careful: bool
    ) -> tuple[int, int]:
        """Return a tile and the number to play it on.

        While toes are owed, `waiting` has the numbers at the ends that wait for them.
        """
        best = -99  # lower than any score
        for tile in bits(hand & self.suits[facing]):
            for number in TILE[tile]:
                if not facing & (1 << number):
                    continue
                score = self.costs[tile]
                if careful:
                    kept = hand ^ tile
                    if tile == DOUBLE[number]:
                        score += SHED_DOUBLE if kept & SUIT[number] else SHED_DOUBLE - NO_TOE
                    if waiting is not None:
                        other_ends = waiting
                    elif end_counts[number] == 1:
                        other_ends = facing ^ (1 << number)
                    else:
                        other_ends = facing
                    fits_after = self.suits[other_ends | 1 << (PIPS[tile] - number)]
                    score += ANSWER * (kept & fits_after).bit_count()
                if score > best:
                    best = score
                    choice = (tile, number)
        return choice
