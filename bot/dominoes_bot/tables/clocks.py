"""When a table acts by itself, and what it does then. Durations are in seconds.

A table lapses, or closes, if nobody touches it for long enough. In a match with no clock, those
who are kept waiting may claim the win first. Time is lost while the bot may not hear clicks (see
`outages.py`), and is given back by moving all of a table's times forward.
"""

from enum import IntEnum, auto
from math import inf

from dominoes_bot.model.table import Pause, Stage, Table
from dominoes_bot.tables import play, seating

HOUR = 3600
DAY = 86400

CHALLENGE_LAPSES = 10 * 60  # or a turn's time, if that is longer
LOBBY_LAPSES = 15 * 60  # or a turn's time, if that is longer
NEXT_SIDE = 90  # for those called from the queue to accept
TOURNAMENT_SIDE = 180  # longer, since a round may begin at any moment
READY = 60  # for strangers to say that they are there
NEXT_HAND = 20  # after which it is dealt, even if not everyone has asked for it
REMINDER = 45  # into a turn, before its first ping
CLAIM = 7 * DAY  # without a move, before the win may be claimed
IDLE = 30 * DAY  # without a move, before a match is abandoned
IDLE_UNWARNED = 180 * DAY  # where the bot cannot send a warning
SHORT_PAUSE = 10  # a deadline that moves by less is not worth redrawing for
SECOND_CHANCE = 15  # the least that is left of a turn after the bot has been in trouble
NEGLIGIBLE = 0.5  # less lost time than this is not given back


class Notice(IntEnum):
    """What a ping after the turn's first is about, in the order that they come."""

    TIME_IS_SHORT = auto()
    MAY_BE_CLAIMED = auto()
    YOURS_TO_CLAIM = auto()
    CLOSING = auto()


def lapses(table: Table) -> float:
    """Say when the table closes if nobody touches it."""
    times = table.times
    if table.stage is Stage.PLAYING:
        return max(times.touched, away_until(table)) + _longest_idle(table)
    if table.stage is Stage.DRAFT:
        return times.opened + CHALLENGE_LAPSES
    if table.called and table.guests:
        return times.opened + (TOURNAMENT_SIDE if table.ticket else NEXT_SIDE)
    if table.venue.is_online and not table.setup.is_slow:
        return times.opened + READY
    if table.venue.is_online and not table.rematch_of:  # it holds up its people's searches
        return times.opened + HOUR
    # Those who chose to play without a clock are in no hurry.
    patience = table.setup.clock or (CLAIM if table.kind.clocked else 0)
    if table.stage is Stage.LOBBY:
        return times.touched + max(LOBBY_LAPSES, patience)
    return times.opened + max(CHALLENGE_LAPSES, patience)


def claim_opens(table: Table) -> float | None:
    """Say when those kept waiting by one side may claim a match that has no clock."""
    if table.stage is not Stage.PLAYING or table.setup.clock or table.venue.tokens_only:
        return None
    late_sides = set(map(table.game.side_of, table.waiting_for))
    waiting_sides = set(map(table.game.side_of, table.present)) - late_sides
    if len(late_sides) != 1 or not waiting_sides:
        return None
    return max(table.times.touched, away_until(table)) + CLAIM


def away_until(table: Table) -> float:
    """Say until when the table waits for someone who is away. They then have a whole turn."""
    return max((table.seats[seat].away_until for seat in table.waiting_for), default=0)


def is_hurried(table: Table) -> bool:
    """Tell whether a short clock is running."""
    return deadline(table) is not None and not table.setup.is_slow


def notices(table: Table) -> list[tuple[float, Notice]]:
    """List the later pings of this turn, in order, with when each is due."""
    if table.solitaire or not table.waiting_for or table.venue.tokens_only:
        return []
    if due := deadline(table):
        if table.setup.clock and table.awaited and table.setup.is_slow:
            last_sixth = table.setup.clock / 6
            return [(due - last_sixth, Notice.TIME_IS_SHORT)]
        return []
    closing = lapses(table) - DAY, Notice.CLOSING
    if opens := claim_opens(table):
        return [(opens - DAY, Notice.MAY_BE_CLAIMED), (opens, Notice.YOURS_TO_CLAIM), closing]
    return [closing]


def deadline(table: Table) -> float | None:
    """Say when the turn runs out, or when the next hand is dealt anyway."""
    if table.stage is not Stage.PLAYING or table.times.pauses:
        return None
    if not keeps_others_waiting(table):
        return None
    if table.game.needs_deal:
        return table.times.turn_started + NEXT_HAND
    if table.setup.clock and table.awaited:
        return max(table.times.turn_started, away_until(table)) + table.setup.clock
    return None


def keeps_others_waiting(table: Table) -> bool:
    """Tell whether a slow player holds anyone up: another person, or the rest of a tournament."""
    is_in_tournament = table.ticket is not None
    return len(table.manned) > 1 or is_in_tournament


def shown_deadline(table: Table) -> float:
    """Give the deadline that the table's messages name, or 0 if they name none."""
    return (deadline(table) or 0) if table.state else lapses(table)


def reminder_due(table: Table) -> float:
    """Say when a turn's first ping is due: after `REMINDER`, or a third of its clock if sooner."""
    soon = table.times.turn_started + min(REMINDER, (table.setup.clock or inf) / 3)
    return max(soon, away_until(table))


def next_alarm(table: Table) -> float:
    """Say when `run_due` will next have something to do."""
    claim = None if table.claimable else claim_opens(table)
    return min(lapses(table), _binding_deadline(table), claim or inf)


def run_due(table: Table, now: float) -> Table:
    """Do whatever is due. That is nothing if someone has acted in the meantime."""
    if now >= lapses(table):
        if table.stage is Stage.PLAYING:
            return play.abandon(table, now)
        return seating.lapse(table, now)
    if now < _binding_deadline(table):
        return open_claim(table, now)
    if not table.game.needs_deal:
        return play.time_out(table, now)
    for seat in table.waiting_for:
        table = table.with_seat(seat, missed_reveal=True)
    return play.all_ready(table)


def open_claim(table: Table, now: float) -> Table:
    if table.claimable or now < (claim_opens(table) or inf):
        return table
    return table.with_times(claimable_since=table.times.touched)


def seen(table: Table, now: float) -> Table:
    """Note that the turn has been shown.

    A short delay is given back at once. A longer one moves the deadline enough to be worth an
    edit, so it waits for `given_back`.
    """
    if table.times.seen is not None:
        return table
    if now < table.times.turn_started + SHORT_PAUSE:
        return table.with_times(seen=now, turn_started=now)
    return table.with_times(seen=now)


def given_back(table: Table, now: float, lost: float) -> Table:
    """Give the table as if the bot had had no trouble, and had shown the turn at once.

    Until this is applied, a table's deadlines are only the earliest that they can be.
    """
    if table.times.seen and table.times.seen > table.times.turn_started:
        table = table.with_times(turn_started=table.times.seen)
    times = table.times
    gap = lost - times.lost  # what has been lost since the table was last given time back
    if abs(gap) < NEGLIGIBLE:
        return table
    table = table.with_times(
        lost=lost,
        opened=times.opened + gap,
        touched=times.touched + gap,
        turn_started=times.turn_started + gap,
        seen=None if times.seen is None else times.seen + gap,
        paused_at=times.paused_at + gap,
        claimable_since=None if times.claimable_since is None else times.claimable_since + gap,
    )
    short_by = now + SECOND_CHANCE - (deadline(table) or inf)
    if gap > 0 and short_by > 0:
        return table.with_times(turn_started=table.times.turn_started + short_by)
    return table


def at_rest(table: Table) -> Table:
    """Give the table as it is stored. After a restart, a short or paused turn begins afresh."""
    if is_hurried(table) or table.times.pauses:
        return table.with_times(seen=None)
    return table


def woken(table: Table, now: float, lost: float) -> Table:
    """Make a loaded table ready. Nothing that happened while it slept can shorten its time."""
    times = table.times
    if table.stage is Stage.PLAYING and not times.turn_started:
        # The first release kept no clock, so nobody knows how long the bot was down.
        touched = max(times.touched, now + HOUR - _longest_idle(table))
        return table.with_times(turn_started=times.touched, touched=touched, lost=lost)
    return table.with_times(lost=min(times.lost, lost))


def pause(table: Table, now: float, why: Pause) -> Table:
    times = table.times
    paused_at = min(times.paused_at, now) if times.pauses else now
    return table.with_times(pauses=times.pauses | {why}, paused_at=paused_at)


def resume(table: Table, now: float, why: Pause) -> Table:
    """Lift one pause. If it was the last, give back the time that the turn stood still."""
    times = table.times
    if times.pauses != {why}:
        return table.with_times(pauses=times.pauses - {why})
    stood_still = now - max(times.paused_at, times.turn_started)
    return table.with_times(pauses=frozenset(), turn_started=times.turn_started + stood_still)


def _longest_idle(table: Table) -> float:
    """Say how long a match may lie untouched. A long clock always has time to settle it first."""
    if table.venue.tokens_only:
        return IDLE_UNWARNED
    return max(IDLE, 2 * play.STRIKES * (table.setup.clock or 0))


def _binding_deadline(table: Table) -> float:
    """Give the deadline, or infinity for none. A turn that nobody has been shown cannot run out."""
    if table.awaited and table.times.seen is None:
        return inf
    return deadline(table) or inf
