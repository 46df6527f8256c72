"""When a table acts by itself, and what it does then."""

from dataclasses import replace
from enum import IntEnum, auto
from math import inf

from dominoes_bot.model.posts import Rest
from dominoes_bot.model.table import Pause, Stage, Table
from dominoes_bot.tables import play, seating

DAY = 86400
CHALLENGE_LAPSES = 10 * 60  # at the least, as is the next
LOBBY_LAPSES = 15 * 60
NEXT_SIDE = 90  # to be ready, once called
NIGHT_SIDE = 180  # the same at a night, where rounds begin at any moment
NEXT_HAND = 20
REMINDER = 45
LONG_CLOCK = 3600
CLAIM = 7 * DAY
IDLE = 30 * DAY
IDLE_UNWARNED = 180 * DAY
SHORT_PAUSE = 10  # a deadline that moves by less is not worth redrawing for
SECOND_CHANCE = 15  # the least that is left of a turn after the bot has been in trouble


class Notice(IntEnum):
    """What a ping after the turn's first is about, in the order that they come."""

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
    if table.called and table.guests:
        return table.opened + (NIGHT_SIDE if table.ticket else NEXT_SIDE)
    patience = table.setup.clock or (CLAIM if table.kind.clocked else 0)
    if table.stage is Stage.LOBBY:
        return table.touched + max(LOBBY_LAPSES, patience)
    return table.opened + max(CHALLENGE_LAPSES, patience)


def claim_opens(table: Table) -> float | None:
    """With no clock, when those kept waiting by one side may claim the match."""
    if table.stage is not Stage.PLAYING or table.setup.clock or table.venue.tokens_only:
        return None
    late = set(map(table.game.side_of, table.waiting_for))
    others = set(map(table.game.side_of, table.present)) - late
    return table.touched + CLAIM if len(late) == 1 and others else None


def is_slow(table: Table) -> bool:
    """Whether its players may well be elsewhere between moves."""
    return (table.setup.clock or LONG_CLOCK) >= LONG_CLOCK


def notices(table: Table) -> list[tuple[float, Notice]]:
    """The later pings of this turn, in order, with when each is due."""
    if table.solitaire or not table.waiting_for or table.venue.tokens_only:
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
    if table.venue.tokens_only:
        return IDLE_UNWARNED
    return max(IDLE, 2 * play.STRIKES * (table.setup.clock or 0))


def deadline(table: Table) -> float | None:
    """When the turn runs out or the next hand is dealt. One person is hurried only at a night."""
    if table.stage is not Stage.PLAYING or table.pauses:
        return None
    if len(table.manned) < 2 and not table.ticket:
        return None
    if table.game.needs_deal:
        return table.turn_started + NEXT_HAND
    return table.turn_started + table.setup.clock if table.setup.clock and table.awaited else None


def shown_deadline(table: Table) -> float:
    """The one that its messages name, or 0."""
    return (deadline(table) or 0) if table.state else lapses(table)


def reminder_due(table: Table) -> float:
    return table.turn_started + min(REMINDER, (table.setup.clock or IDLE) / 3)


def _binding_deadline(table: Table) -> float | None:
    """A turn that nobody has been shown cannot run out."""
    return deadline(table) if table.seen is not None or not table.awaited else None


def next_alarm(table: Table) -> float:
    claim = None if table.claimable else claim_opens(table)
    return min(filter(None, (lapses(table), _binding_deadline(table), claim)))


def run_due(table: Table, now: float) -> Table:
    """Do whatever is due; nothing, if someone has acted in the meantime."""
    if now >= lapses(table):
        return (play.abandon if table.stage is Stage.PLAYING else seating.lapse)(table, now)
    if now < (_binding_deadline(table) or inf):
        return open_claim(table, now)
    if not table.game.needs_deal:
        return play.time_out(table, now)
    for seat in table.waiting_for:
        table = table.with_seat(seat, missed_reveal=True)
    return play.all_ready(table)


def open_claim(table: Table, now: float) -> Table:
    due = not table.claimable and now >= (claim_opens(table) or inf)
    return replace(table, claimable_since=table.touched) if due else table


def seen(table: Table, now: float) -> Table:
    if table.seen is not None:
        return table
    promptly = now < table.turn_started + SHORT_PAUSE
    return replace(table, seen=now, turn_started=now if promptly else table.turn_started)


def given_back(table: Table, now: float, lost: float) -> Table:
    """The table as if the bot had had no trouble, and had shown the turn at once.

    Until this is applied, a table's deadlines are only the earliest that they can be.
    """
    if table.seen and table.seen > table.turn_started:
        table = replace(table, turn_started=table.seen)
    if abs(gap := lost - table.lost) < 0.5:
        return table
    table = replace(
        table,
        lost=lost,
        opened=table.opened + gap,
        touched=table.touched + gap,
        turn_started=table.turn_started + gap,
        seen=table.seen and table.seen + gap,
        paused_at=table.paused_at + gap,
        claimable_since=table.claimable_since and table.claimable_since + gap,
    )
    short_by = now + SECOND_CHANCE - (deadline(table) or inf) if gap > 0 else 0
    return replace(table, turn_started=table.turn_started + max(0, short_by))


def at_rest(table: Table, shown: bool, due: float) -> Rest:
    """What to store. After a restart, a short turn is taken up at once and begins afresh."""
    hurried = deadline(table) and not is_slow(table)
    seen = None if hurried or table.pauses else table.seen
    return Rest(replace(table, seen=seen), shown, 0 if hurried else due)


def woken(table: Table, now: float, lost: float) -> Table:
    """A table as loaded. Nothing that happened while it slept can shorten its time."""
    if table.stage is Stage.PLAYING and not table.turn_started:
        # The first release kept no clock, so nobody knows how long the bot was down.
        touched = max(table.touched, now + 3600 - _idle(table))
        return replace(table, turn_started=table.touched, touched=touched, lost=lost)
    return replace(table, lost=min(table.lost, lost))


def pause(table: Table, now: float, why: Pause) -> Table:
    paused_at = min(table.paused_at, now) if table.pauses else now
    return replace(table, pauses=table.pauses | {why}, paused_at=paused_at)


def resume(table: Table, now: float, why: Pause) -> Table:
    """Lift one pause; with the last, give back the time that the turn stood still."""
    if table.pauses != {why}:
        return replace(table, pauses=table.pauses - {why})
    stood_still = now - max(table.paused_at, table.turn_started)
    return replace(table, pauses=frozenset(), turn_started=table.turn_started + stood_still)
