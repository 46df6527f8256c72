"""An imagined hand of Mexican Train, played to its end by rules of thumb."""

from collections.abc import Sequence

from dominoes_engine.computer.board import bits, mask
from dominoes_engine.computer.hub.chains import DOUBLE, PIPS, SUIT, best_chain
from dominoes_engine.hub import Trains


class TrainPlayout:
    def __init__(self, layout: Trains, turn: int) -> None:
        self.layout, self.turn = layout, turn
        self.tips = [layout.tip(train) for train in range(len(layout.trains))]
        self.live = mask(layout.rules.tile_set.tiles) ^ mask(layout.tiles)

    def run(self, hands: list[int], boneyard: list[int], careful: Sequence[bool]) -> None:
        """Play `hands` and `boneyard` out, in place. A careful seat keeps to its chain."""
        tips, live, seat, players = self.tips.copy(), self.live, self.turn, len(hands)
        marked, double = set(self.layout.marked), self.layout.open_double
        idle = 0
        while idle <= 2 * players:  # one round of passes only marks the trains
            hand = hands[seat]
            trains = (seat, players, *marked) if double is None else (double,)
            fits = 0
            for train in trains:
                fits |= SUIT[tips[train]]
            if not hand & fits and boneyard:
                hand = hands[seat] = hand | boneyard.pop()
            if hand & fits:
                style = planned if careful[seat] else heaviest
                tile, train = style(hand, tips, trains, seat, seat in marked)
                hands[seat], live, idle = hand ^ tile, live ^ tile, 0
                if hand == tile:
                    return
                if train == seat:
                    marked.discard(seat)
                number = tips[train] = PIPS[tile] - tips[train]
                double = train if tile == DOUBLE[number] and live & SUIT[number] else None
                if double is not None:
                    continue
            else:
                marked.add(seat)
                idle += not boneyard
            seat = (seat + 1) % players


def heaviest(
    hand: int, tips: list[int], trains: Sequence[int], seat: int, marked: bool
) -> tuple[int, int]:
    most, choice = -1, (0, 0)
    for train in trains:
        for tile in bits(hand & SUIT[tips[train]]):
            if PIPS[tile] > most:
                most, choice = PIPS[tile], (tile, train)
    return choice


def planned(
    hand: int, tips: list[int], trains: Sequence[int], seat: int, marked: bool
) -> tuple[int, int]:
    """Unmark; or else shed a tile that the chain has no use for; or else lay the chain."""
    chain = best_chain(hand, tips[seat])
    can_follow = chain.first and seat in trains
    if not (can_follow and marked):
        others = [train for train in trains if train != seat]
        spare = heaviest(hand & ~chain.tiles, tips, others, seat, marked)
        if spare[0]:
            return spare
    return (chain.first, seat) if can_follow else heaviest(hand, tips, trains, seat, marked)
