"""Every game that has a record, line or hub, by its key."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, NamedTuple

from dominoes_engine import computer, hub, line, record
from dominoes_engine.computer import hub as hub_computer
from dominoes_engine.record import Match, Replay, Start


class Entry(NamedTuple):
    start: Start[Match]
    seats: range
    players: Mapping[str, Callable[[Any, Random], object]]  # the levels and the baselines


GAMES = {
    key: Entry(family.Match.start, rules.players, players)
    for family, players in ((line, computer.PLAYERS), (hub, hub_computer.PLAYERS))
    for key, rules in family.GAMES.items()
}


def replay(written: object) -> Replay[Match]:
    """Play a record under the rules, or raise `BadRecord`."""
    return record.replay(written, {key: entry.start for key, entry in GAMES.items()})
