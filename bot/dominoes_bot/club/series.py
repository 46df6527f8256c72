"""Tallies and runs, which follow from the matches of a series that are not void.

A series is a chain of rematches, or of winners staying on against the queue.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from dominoes_bot.club.outcome import outcome
from dominoes_bot.model.table import Player, Series, Setup, Stage, Table


class Played(NamedTuple):
    players: tuple[Player, ...]  # by seat
    winners: tuple[int, ...]  # seats

    def was_won_by(self, player: Player) -> bool:
        return player is not None and any(self.players[seat] == player for seat in self.winners)


def player(seat: int, user_id: int | None, level: str | None) -> Player:
    return (seat, level) if level else user_id


def players(table: Table) -> tuple[Player, ...]:
    return tuple(player(n, seat.user_id, seat.level) for n, seat in enumerate(table.seats))


def winners(table: Table) -> tuple[int, ...] | None:
    """Give the seats that won, or None unless the match was decided."""
    if table.stage is not Stage.FINISHED or outcome(table).void:
        return None
    return outcome(table).winners


def summed_up(setup: Setup, latest_first: Sequence[Played]) -> Series:
    """Work out how a series stands. Its tally starts afresh when the players change."""
    if not latest_first:
        return Series()
    last = latest_first[0]
    same_players = list(takewhile(lambda match: match.players == last.players, latest_first))
    sides = setup.start(len(last.players)).sides
    return Series(
        players=last.players,
        tally=tuple(_wins(side, same_players) for side in sides),
        runs=tuple(_run(each, latest_first) for each in last.players),
    )


def tally(table: Table) -> tuple[int, ...] | None:
    """Give each side's wins, this match included, if these very players have met before in it."""
    if table.series.players != players(table):
        return None
    sides = table.setup.start(len(table.seats)).sides
    this_match = _as_played(table)
    return tuple(
        earlier + _wins(side, this_match)
        for side, earlier in zip(sides, table.series.tally, strict=True)
    )


def runs(table: Table) -> list[int]:
    """Give each seat's latest wins in a row, this match included."""
    earlier = dict(zip(table.series.players, table.series.runs, strict=True))
    in_a_row = [earlier.get(each, 0) for each in players(table)]
    for match in _as_played(table):
        in_a_row = [run + 1 if seat in match.winners else 0 for seat, run in enumerate(in_a_row)]
    return in_a_row


def _as_played(table: Table) -> list[Played]:
    """List the table's own match, if it counts."""
    won = winners(table)
    if won is None or table.voided or table.practice:
        return []
    return [Played(players(table), won)]


def _wins(side: Sequence[int], matches: Sequence[Played]) -> int:
    """A side has not won if one of its partners had left."""
    return len([match for match in matches if set(side) <= set(match.winners)])


def _run(who: Player, latest_first: Sequence[Played]) -> int:
    return len(list(takewhile(lambda match: match.was_won_by(who), latest_first)))
