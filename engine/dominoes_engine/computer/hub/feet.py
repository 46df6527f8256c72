"""An imagined hand of Chicken Foot, played to its end by rules of thumb."""

from collections.abc import Sequence

from dominoes_engine.computer.board import ANY_BIT, ANY_TILE, bits, mask, suits
from dominoes_engine.computer.hub.chains import DOUBLE, PIPS, SUIT
from dominoes_engine.hub import Feet
from dominoes_engine.hub.feet import TOES

ANSWER = 4  # in pips, for each own tile that fits afterwards
SHED_DOUBLE = 8
NO_TOE = 10  # against a double that its own hand cannot follow


class FootPlayout:
    def __init__(self, layout: Feet, turn: int) -> None:
        self.layout, self.turn, rules = layout, turn, layout.rules
        self.ends = [sum(tip.outer == n for tip in layout.tips) for n in rules.tile_set.numbers]
        self.showing = sum(1 << number for number, count in enumerate(self.ends) if count)
        self.live = mask(rules.tile_set.tiles) ^ mask(layout.tiles)
        self.suits = suits(rules.tile_set)
        self.costs = {ANY_BIT[tile]: rules.cost(tile) for tile in rules.tile_set.tiles}

    def run(self, hands: list[int], boneyard: list[int], careful: Sequence[bool]) -> None:
        """Play `hands` and `boneyard` out, in place. A careful seat keeps its answers."""
        ends, showing, live, seat = self.ends.copy(), self.showing, self.live, self.turn
        foot, owed, short_foot = self.layout.foot, self.layout.owed, self.layout.rules.short_foot
        idle = 0
        while idle < len(hands):
            hand, facing = hands[seat], 1 << foot if owed else showing
            fits = self.suits[facing]
            if not hand & fits and boneyard:
                hand = hands[seat] = hand | boneyard.pop()
            if hand & fits:
                kept = showing if owed else -1
                tile, number = self.pick(hand, facing, ends, kept, careful[seat])
                hands[seat], live, idle = hand ^ tile, live ^ tile, 0
                if hand == tile:
                    return
                if owed:
                    owed -= 1
                else:
                    ends[number] -= 1
                    showing ^= (not ends[number]) << number
                if tile == DOUBLE[number]:
                    foot, owed = number, TOES
                else:
                    ends[PIPS[tile] - number] += 1
                    showing |= 1 << PIPS[tile] - number
                if short_foot and not live & SUIT[foot]:
                    owed = 0
            else:
                idle += not boneyard
            seat = (seat + 1) % len(hands)

    def pick(
        self, hand: int, facing: int, ends: list[int], kept: int, careful: bool
    ) -> tuple[int, int]:
        """A tile and the number to play it on. `kept` is the ends that wait for any toes."""
        best, choice = -99, (0, 0)
        for tile in bits(hand & self.suits[facing]):
            for number in ANY_TILE[tile]:
                if not facing >> number & 1:
                    continue
                score, rest = self.costs[tile], hand ^ tile
                if careful and tile == DOUBLE[number]:
                    score += SHED_DOUBLE - NO_TOE * (not rest & SUIT[number])
                if careful:
                    others = kept if kept >= 0 else facing ^ (ends[number] == 1) << number
                    after = self.suits[others | 1 << PIPS[tile] - number]
                    score += ANSWER * (rest & after).bit_count()
                if score > best:
                    best, choice = score, (tile, number)
        return choice
