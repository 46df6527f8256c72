"""When a table acts by itself, and what it does then."""

from dataclasses import replace
from enum import Enum, auto
from math import inf

from dominoes_bot.model.table import Ending, Pause, Stage, Table
from dominoes_bot.tables import play

DAY = 86400
CHALLENGE_LAPSES = 10 * 60  # at the least, as is the next
LOBBY_LAPSES = 15 * 60
NEXT_HAND = 20
REMINDER = 45
LONG_CLOCK = 3600
CLAIM = 7 * DAY
IDLE = 30 * DAY


class Notice(Enum):
    """What a ping after the turn's first is about."""

    TIME_IS_SHORT = auto()
    MAY_BE_CLAIMED = auto()
    YOURS_TO_CLAIM = auto()
    CLOSING = auto()


def lapses(table: Table) -> float:
    """When the table closes if nobody touches it."""
    if table.stage is Stage.PLAYING:
        return table.touched + _idle(table)
    if table.stage is Stage.DRAFT:
        return table.opened + CHALLENGE_LAPSES
    patience = table.setup.clock or (CLAIM if table.kind.clocked else 0)
    if table.stage is Stage.LOBBY:
        return table.touched + max(LOBBY_LAPSES, patience)
    return table.opened + max(CHALLENGE_LAPSES, patience)


def claim_opens(table: Table) -> float | None:
    """With no clock, when those kept waiting by one side may claim the match."""
    if table.stage is not Stage.PLAYING or table.setup.clock:
        return None
    late = set(map(table.game.side_of, table.waiting_for))
    others = set(map(table.game.side_of, table.present)) - late
    return table.touched + CLAIM if len(late) == 1 and others else None


def is_slow(table: Table) -> bool:
    """Whether its players may well be elsewhere between moves."""
    return (table.setup.clock or LONG_CLOCK) >= LONG_CLOCK


def notices(table: Table) -> list[tuple[float, Notice]]:
    """The later pings of this turn, in order, with when each is due."""
    if table.solitaire or not table.waiting_for:
        return []
    if due := deadline(table):
        clock = table.setup.clock if table.awaited and is_slow(table) else None
        return [(due - clock / 6, Notice.TIME_IS_SHORT)] if clock else []
    closing = lapses(table) - DAY, Notice.CLOSING
    if opens := claim_opens(table):
        return [(opens - DAY, Notice.MAY_BE_CLAIMED), (opens, Notice.YOURS_TO_CLAIM), closing]
    return [closing]


def _idle(table: Table) -> float:
    """Never so short that a long clock could not settle it first."""
    return max(IDLE, 2 * play.STRIKES * (table.setup.clock or 0))


def deadline(table: Table) -> float | None:
    """When the turn runs out or the next hand is dealt. One person is never hurried."""
    if table.stage is not Stage.PLAYING or len(table.present) < 2 or table.pauses:
        return None
    if table.game.needs_deal:
        return table.turn_started + NEXT_HAND
    return table.turn_started + table.setup.clock if table.setup.clock and table.awaited else None


def reminder_due(table: Table) -> float:
    return table.turn_started + min(REMINDER, (table.setup.clock or IDLE) / 3)


def next_alarm(table: Table) -> float:
    return min(
        filter(None, (lapses(table), deadline(table), not table.claimable and claim_opens(table)))
    )


def run_due(table: Table, now: float) -> Table:
    """Do whatever is due; nothing, if someone has acted in the meantime."""
    if now >= lapses(table):
        return play.abandon(table) if table.stage is Stage.PLAYING else table.closed(Ending.LAPSED)
    if not table.claimable and now >= (claim_opens(table) or inf):
        return replace(table, claimable_since=table.touched)
    due = deadline(table)
    if due is None or now < due:
        return table
    if not table.game.needs_deal:
        return play.time_out(table, now)
    for seat in table.waiting_for:
        table = table.with_seat(seat, missed_reveal=True)
    return play.all_ready(table)


def restarted(table: Table, now: float) -> Table:
    """A table as loaded: the turn begins afresh, and an outage cannot make a match idle."""
    touched = (
        max(table.touched, now + 3600 - _idle(table)) if table.stage is Stage.PLAYING else None
    )
    return replace(table, turn_started=now, touched=touched or table.touched)


def pause(table: Table, now: float, why: Pause) -> Table:
    paused_at = min(table.paused_at, now) if table.pauses else now
    return replace(table, pauses=table.pauses | {why}, paused_at=paused_at)


def resume(table: Table, now: float, why: Pause) -> Table:
    """Lift one pause; with the last, give back the time that the turn stood still."""
    if table.pauses != {why}:
        return replace(table, pauses=table.pauses - {why})
    stood_still = now - max(table.paused_at, table.turn_started)
    return replace(table, pauses=frozenset(), turn_started=table.turn_started + stood_still)
