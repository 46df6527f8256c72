"""The look of the line games."""

from random import Random

from dominoes_bot.games.line import billing, board, hand, house, rules
from dominoes_bot.ui.game_view import GameView, TableInfo
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Card, Screen, dotted, paragraphs
from dominoes_engine import computer
from dominoes_engine.line import Match, PublicView, Rules, SeatView

_EXAMPLE_TILES = 6


class LineView(GameView[Rules, PublicView, SeatView]):
    def __init__(self, game: str) -> None:
        self.name, self.billing = billing.GAMES[game]

    def title(self, options: Rules) -> str:
        title = _(self.name)
        if not title.endswith(f" {options.target}"):  # as Puerto Rican 500 does
            title = _("{game} to {target}", game=title, target=options.target)
        return dotted([title, *house.differences(options)])

    def caution(self, options: Rules) -> str:
        endless = options.wipes and not options.hands
        return _("A match can run to dozens of hands.") if endless else ""

    def rules(self, options: Rules) -> str:
        return rules.explained(options)

    def guide(self, options: Rules) -> list[Card]:
        """With the opening of a real hand, played by the computer."""
        match, rng = Match(options, options.players[0]), Random(6)
        match = match.fold(match.deal(rng))
        while match.to_act and len(match.public().line.laid) < _EXAMPLE_TILES:
            seat = match.to_act[0]
            match = match.play(seat, computer.choose(match.view(seat), "medium", rng))
        view = match.view(next(iter(match.to_act), 0))
        playable = [tile for tile in view.hand if view.choices(tile)]
        info, text = TableInfo.example(match.players), rules.explained(options)
        example = hand.card(view, info, text, playable, _(self.name))
        words = _(
            "*Pips are the dots on a tile. The boneyard is the tiles that were not dealt. To go out"
            " is to play your last tile, and a hand is blocked when nobody can play.*"
        )
        return [example, Card(paragraphs(words, rules.tips(options)), _("Tips"))]

    def board(self, public: PublicView, info: TableInfo) -> Screen:
        return Screen(cards=[board.card(public, info)])

    def hand(self, view: SeatView, info: TableInfo, focus: int | None) -> Screen:
        return hand.screen(view, info, focus)

    def last_hand(self, public: PublicView, info: TableInfo) -> Card | None:
        if not public.results:
            return None
        text = _("How hand {number} ended:", number=len(public.results))
        return board.reveal(public, info, public.results[-1], text)
