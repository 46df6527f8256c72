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
            computer=Computer(computer.choose, searching=("hard", "expert")),
            standings=Standings(
                house=lambda house: standard.house(**given(house)),
                rated=lambda rules: rules.target >= standard.target,
            ),
            coach=Coach(computer.hint, computer.review, advice.word_hint, advice.show_mistake),
            archive=Archive(
                lambda rules, log, names, ended: record.write(
                    Match(rules, len(names)), log, names, ended
                ),
                board.open_table,
                HandEnded,
            ),
        )
    )


KINDS = [kind_of(rules) for rules in GAMES.values()]
