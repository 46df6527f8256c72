"""Finding a time zone from what a moderator types, and showing it back."""

import re
import unicodedata
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import get_timezone_location

from dominoes_bot.club.calendar import FIXED_ZONE, OTHER_SIGN
from dominoes_bot.ui.language import LANGUAGES

# These zones are named after their island, so their capital would find only some other city.
_CAPITALS = {"America/Puerto_Rico": "San Juan", "America/Jamaica": "Kingston"}
_OFFSET = re.compile(r"(?:gmt|utc) ?([+-]) ?(\d{1,2})(?::00)?")
_HALF_A_YEAR = 182 * 86400


def find_zones(typed: str, now: float) -> list[str]:
    """List the zones that the text may mean, one for each different time. This reads the disk."""
    wanted = _plain(typed)
    known = available_timezones()
    if offset := _OFFSET.fullmatch(wanted):
        zone = f"{FIXED_ZONE}{OTHER_SIGN[offset[1]]}{int(offset[2])}"
        return [zone] if zone in known else []
    # The rest, such as `localtime`, are about the host or are not places.
    places = [zone for zone in known if "/" in zone or zone in ("UTC", "GMT")]
    found: dict[object, str] = {}
    for zone in sorted(places, key=lambda zone: (len(zone), zone)):
        if wanted in _names_of(zone):
            found.setdefault(_offsets(zone, now), zone)
    return list(found.values())


def time_in(zone: str, now: float) -> str:
    return datetime.fromtimestamp(now, ZoneInfo(zone)).strftime("%H:%M")


def _names_of(zone: str) -> set[str]:
    """Give a zone's whole name, and its city's in each of the bot's languages."""
    names = [zone, zone.rpartition("/")[2], _CAPITALS.get(zone, zone)]
    names += [get_timezone_location(zone, language, return_city=True) for language in LANGUAGES]
    return set(map(_plain, names))


def _offsets(zone: str, now: float) -> tuple[timedelta | None, ...]:
    """Give the zone's offsets in both summer and winter."""
    times = (now, now + _HALF_A_YEAR)
    return tuple(datetime.fromtimestamp(time, ZoneInfo(zone)).utcoffset() for time in times)


def _plain(text: str) -> str:
    """Drop case, accents and underscores, and make any minus sign a hyphen."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("−", "-").replace("_", " "))
    return " ".join("".join(char for char in letters if not unicodedata.combining(char)).split())
