"""Counting days as the club's own calendar does, so that daylight saving moves nothing."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from dominoes_bot.features.nights.model import Repeat

WEEK = timedelta(weeks=1)
LATE = 120  # seconds; a date that is noticed later than this passed while the bot was down
_WEEKS_IN_EVERY_MONTH = 4


def local_time(at: float, zone: str) -> datetime:
    return datetime.fromtimestamp(at, ZoneInfo(zone)).replace(tzinfo=None)


def days_after(at: float, days: int, zone: str) -> float:
    return (datetime.fromtimestamp(at, ZoneInfo(zone)) + timedelta(days=days)).timestamp()


def following(local: datetime, repeat: Repeat) -> datetime:
    """A month later is the same weekday of the same week, such as the second Thursday."""
    after = local + WEEK
    if repeat is Repeat.MONTHLY:
        week = min(_week_of(local), _WEEKS_IN_EVERY_MONTH)
        while after.month == local.month or _week_of(after) != week:
            after += WEEK
    return after


def _week_of(day: datetime) -> int:
    return (day.day - 1) // 7 + 1
