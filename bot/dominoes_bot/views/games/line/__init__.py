"""The look of the line games."""

from dominoes_bot.model.table import Setup
from dominoes_bot.views.games.face import Face, Panel, Scene
from dominoes_bot.views.games.line import board, hand, rules
from dominoes_bot.views.games.line.example import example
from dominoes_bot.views.language import _
from dominoes_bot.views.screen import Card, dotted
from dominoes_engine.line import GAMES, PublicView, Rules, SeatView


class LineFace(Face):
    def __init__(self, game: str) -> None:
        self.name = rules.NAMES[game]

    def title(self, setup: Setup) -> str:
        in_force = rules_of(setup)
        title = _("{game} to {target}", game=_(self.name), target=in_force.target)
        return dotted([title, *rules.house_rules(in_force)])

    def rules(self, setup: Setup) -> str:
        return rules.explained(rules_of(setup))

    def guide(self, setup: Setup) -> list[Card]:
        in_force = rules_of(setup)
        tips = Card(rules.tips(in_force), _("Tips"))
        return [example(in_force, rules.explained(in_force), _(self.name)), tips]

    def board(self, public: PublicView, scene: Scene) -> Panel:
        return board.panel(public, scene)

    def hand(self, view: SeatView, scene: Scene, focus: int | None) -> Panel:
        return hand.panel(view, scene, focus)


def rules_of(setup: Setup) -> Rules:
    return GAMES[setup.game].house(**setup.options)
