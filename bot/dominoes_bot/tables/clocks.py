"""When a table acts by itself, and what it does then."""

from dataclasses import replace

from dominoes_bot.model.table import Ending, Pause, Stage, Table
from dominoes_bot.tables import play

CHALLENGE_LAPSES = 10 * 60
LOBBY_LAPSES = 15 * 60
NEXT_HAND = 20
IDLE = 7 * 86400
REMINDER = 45


def lapses(table: Table) -> float:
    """When the table closes if nobody touches it."""
    if table.stage is Stage.PLAYING:
        return table.touched + IDLE
    if table.stage is Stage.LOBBY:
        return table.touched + LOBBY_LAPSES
    return table.opened + CHALLENGE_LAPSES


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
    return min(lapses(table), deadline(table) or lapses(table))


def run_due(table: Table, now: float) -> Table:
    """Do whatever is due; nothing, if someone has acted in the meantime."""
    if now >= lapses(table):
        return play.abandon(table) if table.stage is Stage.PLAYING else table.closed(Ending.LAPSED)
    due = deadline(table)
    if due is None or now < due:
        return table
    return play.all_ready(table) if table.game.needs_deal else play.time_out(table, now)


def restarted(table: Table, now: float) -> Table:
    """A table as loaded: the turn begins afresh, and an outage cannot make a match idle."""
    touched = max(table.touched, now + 3600 - IDLE) if table.stage is Stage.PLAYING else None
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
