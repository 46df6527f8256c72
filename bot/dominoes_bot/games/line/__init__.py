"""The line games, which differ only in their rules."""

from dominoes_bot.games.line import advice, board, options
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
from dominoes_engine.line import GAMES, Match, Rules, record
from dominoes_engine.line.events import HandEnded

_TARGETS = (2, 3, 4, 5, 6, 25, 50, 75, 100, 125, 150, 200, 250, 300, 400, 500)


def kind_of(standard: Rules) -> AnyKind:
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
                house=lambda house: standard.house(**given(house)),
                fit=options.fit,
                rated=lambda rules, players: (
                    rules.target >= standard.target
                    and rules.hands is None
                    and rules.hand_size(players) == standard.hand_size(players)
                ),
                targets=[n for n in _TARGETS if n in standard.targets],
                hand_sizes=range(1, len(standard.tile_set.tiles) // standard.players[0] + 1),
            ),
            coach=Coach(computer.hint, computer.review, advice.word_hint, advice.show_mistake),
            archive=Archive(
                lambda rules, log, names, ended, left: record.write(
                    Match(rules, len(names)), log, names, ended, left
                ),
                board.open_table,
                HandEnded,
            ),
        )
    )


KINDS = [kind_of(rules) for rules in GAMES.values()]
