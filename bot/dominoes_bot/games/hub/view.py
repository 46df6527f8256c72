"""The look of the hub games."""

from random import Random

from dominoes_bot.games.hub import rules, screens
from dominoes_bot.ui.game_view import Billing, GameView, Group, TableInfo
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import Card, Screen, dotted
from dominoes_engine.computer import hub as computer
from dominoes_engine.hub import Match, PublicView, Rules, SeatView

_GAMES = {
    "mexican-train": (
        N_("Mexican Train"),
        Billing(Group.HUB, N_("Up to eight, each with a train"), 25),
    ),
    "chicken-foot": (
        N_("Chicken Foot"),
        Billing(Group.HUB, N_("Up to eight; doubles take three toes"), 15),
    ),
}
_EXAMPLE_TILES = 12


class HubView(GameView[Rules, PublicView, SeatView]):
    def __init__(self, standard: Rules) -> None:
        self.name, self.billing = _GAMES[standard.game]

    def title(self, options: Rules) -> str:
        hands = rules.worded("hands", options.rounds)
        return dotted([_(self.name), hands, *rules.differences(options)])

    def rules(self, options: Rules) -> str:
        return rules.explained(options)

    def guide(self, options: Rules) -> list[Card]:
        """With the opening of a real hand, played by the computer."""
        match, rng = Match(options, 2), Random(6)
        match = match.fold(match.deal(rng))
        for _move in range(10 * _EXAMPLE_TILES):
            view = match.view(match.to_act[0])
            match = match.play(view.seat, computer.choose(view, "medium", rng))
            enough = view.plays and len(view.public.layout.tiles) >= _EXAMPLE_TILES
            if enough or not match.to_act:
                break
        playable = [*dict.fromkeys(play.tile for play in view.plays)]
        info, text = TableInfo.example(match.players), rules.explained(options)
        example = screens.card(view, info, text, playable or None, _(self.name))
        return [example, Card(rules.tips(options), _("Tips"))]

    def board(self, public: PublicView, info: TableInfo) -> Screen:
        return Screen(cards=[screens.board(public, info)])

    def hand(self, view: SeatView, info: TableInfo, focus: int | None) -> Screen:
        return screens.hand(view, info, focus)

    def last_hand(self, public: PublicView, info: TableInfo) -> Card | None:
        if not public.results:
            return None
        text = _("How hand {number} ended:", number=len(public.results))
        return screens.reveal(public, info, public.results[-1], text)
