"""One deal of a hub game, secrets included."""

from dataclasses import dataclass, replace

from dominoes_engine.hub.events import Dealt, Drew, Passed, Played
from dominoes_engine.hub.feet import Feet
from dominoes_engine.hub.moves import Move, Play
from dominoes_engine.hub.rules import Rules
from dominoes_engine.hub.trains import Trains
from dominoes_engine.hub.views import Turn
from dominoes_engine.moves import Draw, Pass
from dominoes_engine.tiles import Tile, Tiles


@dataclass(frozen=True, slots=True, repr=False)  # no repr, so no tile can reach a log line
class Hand:
    layout: Trains | Feet
    held: tuple[Tiles, ...]
    boneyard: Tiles
    turn: int
    turns: tuple[Turn, ...] = ()
    drawn: tuple[tuple[int, Tile], ...] = ()  # each with its seat

    @classmethod
    def dealt(cls, rules: Rules, deal: Dealt) -> "Hand":
        layout = (Trains if rules.trains else Feet).around(rules, deal.hub, len(deal.hands))
        return cls(layout, deal.hands, deal.boneyard, deal.starter)

    @property
    def finished(self) -> bool:
        """Whether someone has gone out, or nobody could ever play or draw."""
        numbers, held = self.layout.numbers, (tile for hand in self.held for tile in hand)
        return not all(self.held) or (not self.boneyard and all(map(numbers.isdisjoint, held)))

    def apply(self, event: Played | Drew | Passed) -> "Hand":
        seat, layout, held = event.seat, self.layout, list(self.held)
        boneyard, drawn = self.boneyard, self.drawn
        move: Move
        match event:
            case Played(_, tile, end, goes_on):
                move, layout = Play(tile, end), layout.place(seat, tile, end)
                held[seat] = tuple(each for each in held[seat] if each != tile)
            case Drew(_, tile):
                move, goes_on, drawn = Draw(), True, (*drawn, (seat, tile))
                held[seat] += (tile,)
                boneyard = tuple(each for each in boneyard if each != tile)
            case Passed():
                move, goes_on = Pass(), False
        turn = Turn(seat, move, tuple(sorted({*self.layout.ends(seat).values()})))
        after = Hand(layout, tuple(held), boneyard, seat, (*self.turns, turn), drawn)
        if goes_on:
            return after
        layout = layout.turn_over(seat, passed=move == Pass())
        return replace(after, layout=layout, turn=(seat + 1) % len(held))
