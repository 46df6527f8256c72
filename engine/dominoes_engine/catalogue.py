"""Every line and hub game by its key, for programs that take any of them."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, NamedTuple

from dominoes_engine import computer, hub, line, record
from dominoes_engine.computer import hub as hub_computer
from dominoes_engine.record import Replay, Start


class Entry(NamedTuple):
    """How to start a game, how many can sit at it, and its computer players by name."""

    start: Start
    seats: range
    players: Mapping[str, Callable[[Any, Random], object]]


GAMES = {
    **{
        key: Entry(line.Match.start, rules.players, computer.PLAYERS)
        for key, rules in line.GAMES.items()
    },
    **{
        key: Entry(hub.Match.start, rules.players, hub_computer.PLAYERS)
        for key, rules in hub.GAMES.items()
    },
}


def replay(written: object) -> Replay:
    """Play a record under the rules, or raise `BadRecord`."""
    return record.replay(written, {key: entry.start for key, entry in GAMES.items()})
