"""A club's months and seasons, and the days that everyone shares."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

FIXED_ZONE = "Etc/GMT"  # then the hours, with the opposite of the usual sign
OTHER_SIGN = {"+": "-", "-": "+"}


def zone_name(zone: str) -> str:
    hours = zone.removeprefix(FIXED_ZONE)
    if hours == zone or hours[:1] not in OTHER_SIGN:
        return zone
    return f"UTC{OTHER_SIGN[hours[0]]}{hours[1:]}"


def season_period(season_id: int) -> str:
    """Give what stands for a season wherever a month could."""
    return f"s{season_id}"


def month_of(time: float, zone: str | None) -> str:
    return datetime.fromtimestamp(time, ZoneInfo(zone) if zone else UTC).strftime("%Y-%m")


def today(now: float) -> str:
    """Days turn at the same moment everywhere."""
    return datetime.fromtimestamp(now, UTC).date().isoformat()


def tomorrow_begins(now: float) -> float:
    return (now // 86400 + 1) * 86400


def start_of(day: str) -> float:
    return datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp()
