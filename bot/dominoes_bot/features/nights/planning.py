"""A night that has a date: choosing it, confirming, starting and repeating. All of it is pure."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from dominoes_bot.features.nights import dates, entries, rounds
from dominoes_bot.features.nights.model import Call, Night, Phase, Reason, Schedule
from dominoes_bot.tables.clocks import DAY
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import _

USUAL_HOUR = 19
TIME_TO_CONFIRM = 30 * 60  # seconds before it starts; a league gives a day
LEAST_TIME_TO_CONFIRM = 10 * 60  # however late the call goes out
FURTHEST = 366 * DAY
FEWEST_PEOPLE = 2
MOST_MISSED = 3  # in a row, after which it stops repeating


def first_guess(day: str, now: datetime) -> Schedule:
    """`day` is today, tomorrow, or a weekday's number from Monday's 0."""
    evening = now.replace(hour=USUAL_HOUR, minute=0, second=0, microsecond=0)
    if day == "today":
        next_hour = evening.replace(hour=now.hour) + timedelta(hours=1)
        return Schedule(max(evening, next_hour))
    if day == "tomorrow":
        return Schedule(evening + timedelta(days=1))
    evening += timedelta(days=(int(day) - now.weekday()) % 7)
    return Schedule(evening if evening > now else evening + dates.WEEK)


def rescheduled(night: Night, schedule: Schedule, zone: str, now: float) -> Night:
    """Give a draft its date, which announces it, or move a night that has yet to begin."""
    if night.schedule is None or night.phase not in (Phase.DRAFT, Phase.ENTRIES):
        raise Refused(_("The night has begun."))
    after = replace(night, schedule=schedule, zone=zone, phase=Phase.ENTRIES)
    if after == night:
        raise Refused(_("That has been done already."))
    assert after.start
    if not now < after.start < now + FURTHEST:
        raise Refused(_("Pick a time that is still to come, and within a year."))
    if after.start == night.start:
        return after
    return replace(after, call=None, confirmed=frozenset())


def alarm(night: Night) -> float | None:
    """Say when `as_time_passes` next has something to do."""
    if night.start is None or night.phase is not Phase.ENTRIES:
        return None
    if night.call and night.is_confirming:
        is_late_league = night.is_league and night.call.at > night.start
        least = DAY / 2 if is_late_league else LEAST_TIME_TO_CONFIRM
        return max(night.start, night.call.at + least)
    if night.call is None:
        return night.start - DAY
    return _time_to_ask(night)


def as_time_passes(night: Night, now: float, ratings: Mapping[int, int], rng: Random) -> Night:
    due = alarm(night)
    if due is None or now < due:
        return night
    if now < _time_to_ask(night):
        return replace(night, call=Call(Reason.TOMORROW, now))
    # While the bot was down nobody could confirm, and those who had may be gone.
    if now > due + dates.LATE or not night.is_confirming:
        confirmed = night.confirmed if night.is_league else frozenset()
        return replace(night, call=Call(Reason.CONFIRM, now), confirmed=confirmed)
    return _begin(night, now, ratings, rng)


def successor(night: Night, now: float) -> Night | None:
    """Give the next night of a series, once this one has begun or found too few players."""
    schedule = night.schedule
    if not (schedule and schedule.repeat) or night.phase in (Phase.DRAFT, Phase.ENTRIES):
        return None
    missed = 0 if night.rounds else schedule.missed + 1
    if night.orphaned or missed >= MOST_MISSED:
        return None
    local = dates.following(schedule.local, schedule.repeat)
    while local <= dates.local_time(now, night.zone):
        local = dates.following(local, schedule.repeat)
    return Night(
        night.venue,
        night.setup,
        night.organiser,
        night.format,
        touched=now,
        name=night.name,
        zone=night.zone,
        schedule=Schedule(local, schedule.repeat, missed),
        asked_length=night.asked_length,
        round_days=night.round_days,
    )


def call_off(night: Night) -> Night:
    """Calling off a night that has yet to begin also ends its series."""
    return without_repeat(rounds.cancel(night))


def without_repeat(night: Night) -> Night:
    return replace(night, schedule=night.schedule and replace(night.schedule, repeat=None))


def _time_to_ask(night: Night) -> float:
    assert night.start
    return night.start - (DAY if night.is_league else TIME_TO_CONFIRM)


def _begin(night: Night, now: float, ratings: Mapping[int, int], rng: Random) -> Night:
    coming = night.confirmed & set(night.user_ids)
    if len(coming) < FEWEST_PEOPLE:
        return replace(rounds.cancel(night), had_too_few=True)
    for user_id in set(night.user_ids) - coming:
        night = entries.leave(night, user_id)
    return rounds.start(night, ratings, rng, now)
