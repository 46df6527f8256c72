"""What can be seen of a hub match."""

from dataclasses import dataclass

from dominoes_engine import views
from dominoes_engine.hub.feet import Feet
from dominoes_engine.hub.moves import Move, Play
from dominoes_engine.hub.rules import Rules
from dominoes_engine.hub.trains import Trains
from dominoes_engine.moves import Draw, Pass
from dominoes_engine.views import HandResult


@dataclass(frozen=True, slots=True)
class PublicView(views.PublicView[HandResult]):
    rules: Rules
    layout: Trains | Feet

    @property
    def has_drawn(self) -> bool:
        """Whether the seat on turn has had its one draw."""
        return bool(self.turns) and self.turns[-1].move == Draw()


@dataclass(frozen=True, slots=True)
class SeatView(views.SeatView):
    public: PublicView

    @property
    def plays(self) -> tuple[Play, ...]:
        if not self.on_turn:
            return ()
        ends = self.public.layout.ends(self.seat).items()
        return tuple(
            Play(tile, end) for tile in self.hand for end, number in ends if number in tile
        )

    @property
    def moves(self) -> tuple[Move, ...]:
        if not self.on_turn:
            return ()
        if plays := self.plays:
            return plays
        return (Draw(),) if self.public.boneyard and not self.public.has_drawn else (Pass(),)

    def layout_after(self, play: Play) -> Trains | Feet:
        return self.public.layout.place(self.seat, play.tile, play.end)
