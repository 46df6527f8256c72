"""Mexican Train and Chicken Foot."""

from dataclasses import asdict, replace
from typing import Any

from dominoes_bot.games.hub import advice, rules, screens
from dominoes_bot.games.hub.view import HubView
from dominoes_bot.model.kind import (
    AnyKind,
    Archive,
    Coach,
    Computer,
    HouseRules,
    Json,
    Kind,
    Standings,
    given,
    register,
)
from dominoes_engine import record
from dominoes_engine.computer import hub as computer
from dominoes_engine.hub import GAMES, Match, Rules
from dominoes_engine.hub.events import HandEnded
from dominoes_engine.hub.rules import CHOICES, PLAYERS


def _load(deals: list[int], **stored: Any) -> Rules:
    return Rules(deals=tuple(deals), **stored)


def _dump(options: Rules) -> Json:
    return {name: value for name, value in asdict(options).items() if name != "takes"}


def _fit(options: Rules) -> Rules:
    deals = (min(options.hand_size(n), options.most_tiles(n)) for n in PLAYERS)
    return replace(options, deals=tuple(deals))


def kind_of(standard: Rules) -> AnyKind:
    def house(asked: HouseRules) -> Rules:
        return standard.house(asked.hands, **given(replace(asked, hands=None)))

    return register(
        Kind(
            key=standard.game,
            players=standard.players,
            standard=standard,
            start=Match,
            view=HubView(standard),
            load=_load,
            dump=_dump,
            hidden_hands=True,
            computer=Computer(
                computer.choose, computer.PLAYERS["medium"], searching=("hard", "expert")
            ),
            standings=Standings(
                house=house,
                fit=_fit,
                rated=lambda options, players: (
                    options.rounds >= standard.rounds
                    and options.hand_size(players) == standard.hand_size(players)
                ),
                offers={"hands": range(1, standard.set + 2)}
                | {rule: CHOICES[rule] for rule in standard.takes},
                worded=rules.worded,
                penalties=True,
            ),
            coach=Coach(computer.HubTutor(), advice.name_move, advice.show_tip),
            archive=Archive(record.write, screens.open_table, HandEnded),
        )
    )


KINDS = [kind_of(each) for each in GAMES.values()]
