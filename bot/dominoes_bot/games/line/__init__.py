"""The line games, which differ only in their rules."""

from dominoes_bot.games.line import advice, billing, board, daily, house, options
from dominoes_bot.games.line.view import LineView
from dominoes_bot.model.kind import (
    AnyKind,
    Archive,
    Coach,
    Computer,
    Kind,
    Standings,
    given,
    register,
)
from dominoes_engine import computer
from dominoes_engine.computer.line_tutor import LineTutor
from dominoes_engine.line import GAMES, Match, Rules, record
from dominoes_engine.line.events import HandEnded
from dominoes_engine.line.rules import CHOICES

_TARGETS = (2, 3, 4, 5, 6, 25, 50, 75, 100, 125, 150, 200, 250, 300, 400, 500)
_HANDS = (1, 2, 3, 4, 5, 7, 10, 15, 20)


def kind_of(standard: Rules) -> AnyKind:
    offers = CHOICES | {
        "target": [n for n in _TARGETS if n in standard.targets],
        "hand_size": range(1, min(len(standard.tile_set.tiles) // standard.players[0], 21) + 1),
        "hands": _HANDS,
    }
    return register(
        Kind(
            key=standard.game,
            players=standard.players,
            standard=standard,
            start=Match,
            view=LineView(standard.game),
            load=options.load,
            dump=options.dump,
            hidden_hands=True,
            computer=Computer(
                computer.choose, computer.PLAYERS["medium"], searching=("hard", "expert")
            ),
            standings=Standings(
                house=lambda asked: standard.house(**given(asked)),
                fit=options.fit,
                rated=lambda rules, players: (
                    rules.target >= standard.target
                    and rules.hands is None
                    and rules.hand_size(players) == standard.hand_size(players)
                ),
                offers={rule: offers[rule] for rule in standard.takes},
                worded=house.worded,
            ),
            coach=Coach(LineTutor(), advice.name_move, advice.show_tip),
            archive=Archive(record.write, board.open_table, HandEnded),
        )
    )


KINDS = [kind_of(GAMES[key]) for key in billing.GAMES] + [daily.KIND]
