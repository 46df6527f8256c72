"""A plan in Mexican Train: the tiles that someone means to lay on their own train, in order."""

from dominoes_bot.model.kind import Planning
from dominoes_bot.ui.game_view import Chain
from dominoes_bot.ui.language import N_
from dominoes_engine.computer.hub import chain_in_order
from dominoes_engine.hub import Play, SeatView, Trains, train_of
from dominoes_engine.tiles import Tile, Tiles


class TrainPlan(Planning[Play, SeatView]):
    label = N_("Plan")
    is_one_tile = False
    plays_only_moves = True

    def standing(self, view: SeatView, plan: Tiles) -> Chain:
        """The chain stops where a tile has been used elsewhere, or someone has spoilt the train."""
        number = _tip(view)
        chain = []
        for tile in plan:
            if tile not in view.hand:
                continue
            if number not in tile:
                break
            chain.append((number, tile.other(number)))
            number = tile.other(number)
        return tuple(chain)

    def could_follow(self, view: SeatView, plan: Tiles) -> Tiles:
        chain = self.standing(view, plan)
        number = chain[-1][1] if chain else _tip(view)
        used = {Tile.of(*laid) for laid in chain}
        return tuple(tile for tile in view.hand if number in tile and tile not in used)

    def move(self, view: SeatView, plan: Tiles) -> Play | None:
        chain = self.standing(view, plan)
        play = Play(Tile.of(*chain[0]), train_of(view.seat)) if chain else None
        return play if play in view.plays else None

    def suggest(self, view: SeatView) -> Tiles:
        return chain_in_order(view.hand, _tip(view))


def _tip(view: SeatView) -> int:
    layout = view.public.layout
    assert isinstance(layout, Trains)
    return layout.tip(view.seat)
