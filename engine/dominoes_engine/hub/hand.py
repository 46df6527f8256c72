"""One deal of a hub game, and what each move changes in it."""

from dataclasses import dataclass, replace
from typing import Self

from dominoes_engine.game import Event
from dominoes_engine.hub.events import Dealt, Drew, Passed, Played
from dominoes_engine.hub.feet import Feet
from dominoes_engine.hub.rules import Rules
from dominoes_engine.hub.trains import Trains
from dominoes_engine.match import BaseHand
from dominoes_engine.moves import Turn
from dominoes_engine.tiles import Tile


def layout_around(rules: Rules, hub: Tile, players: int) -> Trains | Feet:
    """Return the game's layout with only the hub on it."""
    kind = Trains if rules.trains else Feet
    return kind.around(rules, hub, players)


@dataclass(frozen=True, slots=True, repr=False, kw_only=True)
class Hand(BaseHand):
    layout: Trains | Feet

    @classmethod
    def dealt(cls, rules: Rules, deal: Dealt) -> Self:
        layout = layout_around(rules, deal.hub, len(deal.hands))
        return cls(held=deal.hands, boneyard=deal.boneyard, turn=deal.starter, layout=layout)

    @property
    def finished(self) -> bool:
        """Whether someone has gone out, or nobody could ever play or draw."""
        if self.someone_is_out:
            return True
        if self.boneyard:
            return False
        numbers = self.layout.numbers
        return all(numbers.isdisjoint(tile) for tiles in self.held for tile in tiles)

    def apply(self, event: Event) -> Self:
        assert isinstance(event, Played | Drew | Passed)
        seat = event.seat
        facing = tuple(sorted(set(self.layout.ends(seat).values())))
        turn = Turn(seat, event.move, facing)
        if isinstance(event, Drew):
            return self._after_drawing(turn, event.tile)

        layout = self.layout
        held = self.held
        goes_on = False
        if isinstance(event, Played):
            layout = layout.place(seat, event.tile, event.end)
            held = self._held_after_playing(seat, event.tile)
            goes_on = event.goes_on
        if not goes_on:
            layout = layout.end_turn(seat, passed=isinstance(event, Passed))
        return replace(
            self,
            layout=layout,
            held=held,
            turn=seat if goes_on else self.seat_after(seat),
            turns=(*self.turns, turn),
        )
