"""A club's months and seasons, and the days of daily deals."""

from dataclasses import dataclass
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, available_timezones


@dataclass(frozen=True, slots=True)
class Season:
    id: int
    name: str
    began: float
    ended: float | None

    @property
    def period(self) -> str:
        """What stands for it in place of a month."""
        return f"s{self.id}"


def month_of(time: float, zone: str | None) -> str:
    return datetime.fromtimestamp(time, ZoneInfo(zone) if zone else UTC).strftime("%Y-%m")


def today(now: float) -> str:
    """Days turn at the same moment everywhere."""
    return datetime.fromtimestamp(now, UTC).date().isoformat()


def tomorrow_begins(now: float) -> float:
    return (now // 86400 + 1) * 86400


def find_zone(typed: str) -> str | None:
    """By its whole name, or just its city. This reads the disk."""
    wanted = "/" + "_".join(typed.casefold().split())
    found = (zone for zone in available_timezones() if f"/{zone}".casefold().endswith(wanted))
    return min(found, key=lambda zone: (len(zone), zone), default=None)
