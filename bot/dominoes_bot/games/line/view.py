"""The look of the line games."""

from functools import partial
from random import Random

from dominoes_bot.games.line import board, hand, rules, story
from dominoes_bot.games.line.picture.table import draw_table
from dominoes_bot.ui.game_view import GameView, TableInfo
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Card, Screen, dotted, illustrated, paragraphs
from dominoes_engine import computer
from dominoes_engine.line import Match, PublicView, Rules, SeatView

_EXAMPLE_TILES = 9


class LineView(GameView[Rules, PublicView, SeatView]):
    def __init__(self, game: str) -> None:
        self.name = rules.NAMES[game]

    def title(self, options: Rules) -> str:
        title = _("{game} to {target}", game=_(self.name), target=options.target)
        return dotted([title, *rules.house_rules(options)])

    def rules(self, options: Rules) -> str:
        return rules.explained(options)

    def guide(self, options: Rules) -> list[Card]:
        """With the opening of a real hand, played by the computer."""
        match, rng = Match(options, options.players[0]), Random(6)
        match = match.fold(match.deal(rng))
        while match.to_act and len(match.public().line.laid) < _EXAMPLE_TILES:
            seat = match.to_act[0]
            match = match.play(seat, computer.choose(match.view(seat), "medium", rng))
        names = tuple(_("Player {number}", number=seat + 1) for seat in range(match.players))
        draw, alt = partial(draw_table, match.public(), names), story.described(match.public())
        example = illustrated(rules.explained(options), draw, alt, _(self.name))
        words = _(
            "*Pips are the dots on a tile. The boneyard is the tiles that were not dealt. To go out"
            " is to play your last tile, and a hand is blocked when nobody can play.*"
        )
        return [example, Card(paragraphs(words, rules.tips(options)), _("Tips"))]

    def board(self, public: PublicView, info: TableInfo) -> Screen:
        return board.screen(public, info)

    def hand(self, view: SeatView, info: TableInfo, focus: int | None) -> Screen:
        return hand.screen(view, info, focus)
