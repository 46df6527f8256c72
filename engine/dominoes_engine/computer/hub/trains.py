"""Plays an imagined hand of Mexican Train to its end by rules of thumb, on masks."""

from collections.abc import Sequence

from dominoes_engine.computer.board import SUIT, bits, mask, whole_set
from dominoes_engine.computer.hub.chains import DOUBLE, PIPS, best_chain
from dominoes_engine.hub import Trains


class TrainPlayout:
    def __init__(self, layout: Trains, turn: int) -> None:
        self.layout = layout
        self.turn = turn
        self.tips = [layout.tip(train) for train in range(len(layout.trains))]
        self.unplayed = whole_set(layout.rules.tile_set) ^ mask(layout.tiles)

    def run(self, hands: list[int], boneyard: list[int], careful: Sequence[bool]) -> None:
        """Play `hands` and `boneyard` out, in place. A careful seat keeps to its chain."""
        players = len(hands)
        mexican = self.layout.mexican
        tips = self.tips.copy()
        unplayed = self.unplayed
        marked = set(self.layout.marked)
        open_double = self.layout.open_double
        seat = self.turn
        passes = 0  # in a row, since the boneyard ran out
        while passes <= 2 * players:  # the first round of passes only marks the trains
            hand = hands[seat]
            trains = (seat, mexican, *marked) if open_double is None else (open_double,)
            fits = 0
            for train in trains:
                fits |= SUIT[tips[train]]
            if not hand & fits and boneyard:
                hand |= boneyard.pop()
                hands[seat] = hand
            if hand & fits:
                if careful[seat]:
                    tile, train = _planned(hand, tips, trains, seat, seat in marked)
                else:
                    tile, train = _heaviest(hand, tips, trains)
                hands[seat] = hand ^ tile
                if hand == tile:
                    return
                unplayed ^= tile
                passes = 0
                if train == seat:
                    marked.discard(seat)
                number = PIPS[tile] - tips[train]
                tips[train] = number
                if tile == DOUBLE[number] and unplayed & SUIT[number]:
                    open_double = train
                    continue  # the same seat goes again
                open_double = None
            else:
                marked.add(seat)
                if not boneyard:
                    passes += 1
            seat = (seat + 1) % players


def _heaviest(hand: int, tips: list[int], trains: Sequence[int]) -> tuple[int, int]:
    """Return the heaviest tile that fits one of these trains, and that train. No tile is 0."""
    most = -1
    choice = (0, 0)
    for train in trains:
        for tile in bits(hand & SUIT[tips[train]]):
            if PIPS[tile] > most:
                most = PIPS[tile]
                choice = (tile, train)
    return choice


def _planned(
    hand: int, tips: list[int], trains: Sequence[int], seat: int, is_marked: bool
) -> tuple[int, int]:
    """Unmark the seat's train, or shed a tile that its chain does not need, or lay the chain."""
    chain = best_chain(hand, tips[seat])
    can_lay_chain = chain.first and seat in trains
    if can_lay_chain and is_marked:
        return chain.first, seat
    other_trains = [train for train in trains if train != seat]
    spare, train = _heaviest(hand & ~chain.tiles, tips, other_trains)
    if spare:
        return spare, train
    return (chain.first, seat) if can_lay_chain else _heaviest(hand, tips, trains)
