"""The simplest plan: this tile, if it fits."""

from dominoes_bot.model.kind import Planning
from dominoes_bot.ui.game_view import Chain
from dominoes_bot.ui.language import N_
from dominoes_engine.moves import Play
from dominoes_engine.tiles import Tiles
from dominoes_engine.views import SeatView


class QueuedTile(Planning[Play, SeatView]):
    label = N_("Queue a tile")
    is_one_tile = True

    def __init__(self, plays_only_moves: bool) -> None:
        self.plays_only_moves = plays_only_moves

    def standing(self, view: SeatView, plan: Tiles) -> Chain:
        return tuple(tile for tile in plan if tile in view.hand)

    def could_follow(self, view: SeatView, plan: Tiles) -> Tiles:
        return view.hand

    def move(self, view: SeatView, plan: Tiles) -> Play | None:
        """A tile that fits in two ways is a real decision, so it waits for its player."""
        plays = [play for play in view.plays if play.tile in plan]
        return plays[0] if len(plays) == 1 else None

    def suggest(self, view: SeatView) -> Tiles:
        return ()
