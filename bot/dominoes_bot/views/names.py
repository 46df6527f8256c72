"""What people, computers and settings are called. A person's name is always just text."""

import re
import unicodedata
from functools import lru_cache

from dominoes_bot.model.table import Person, Table
from dominoes_bot.ui.language import N_, _, ngettext, reader

LEVEL_NAMES = {
    "easy": N_("Easy"),
    "medium": N_("Medium"),
    "hard": N_("Hard"),
    "expert": N_("Expert"),
}

_JOINERS = "\u200c\u200d"  # emoji and some scripts need these; other invisibles only do harm
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>#:]|^[-+]|(?<=\d)\.(?= )")


def name_of(person: Person, number: int) -> str:
    """A name fit for a label or a picture, where markdown means nothing."""
    if reader().nameless:
        return _("Player {number}", number=number)
    if person.name is None:
        return _("Former player")
    return _tidy(person.name) or _("Player {number}", number=number)


def seat_names(table: Table) -> tuple[str, ...]:
    computers = sum(seat.level is not None for seat in table.seats)
    return tuple(
        name_of(seat.person, number)
        if seat.person
        else _("Bot {number}", number=number)
        if computers > 1
        else _("Bot")
        for number, seat in enumerate(table.seats, 1)
    )


@lru_cache(maxsize=4096)
def escaped(name: str) -> str:
    """A name fit for a message: no markdown, mention or link, and no turning the line around."""
    text = _MARKDOWN.sub(r"\\\g<0>", name).replace("@", "@\u200b")
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name)
    return f"\u2068{text}\u2069" if right_to_left else text


@lru_cache(maxsize=4096)
def _tidy(name: str) -> str:
    kept, marks = [], 0
    for char in " ".join(name.split()):
        category = unicodedata.category(char)
        marks = marks + 1 if category in ("Mn", "Me") else 0
        if marks <= 3 and (category not in ("Cc", "Cf") or char in _JOINERS):
            kept.append(char)
    return "".join(kept).strip()[:32]


def clock_name(seconds: int | None) -> str:
    if not seconds:
        return _("No clock")
    if seconds < 60:
        return ngettext("{n} second a turn", "{n} seconds a turn", seconds)
    if seconds < 3600:
        return ngettext("{n} minute a turn", "{n} minutes a turn", seconds // 60)
    return ngettext("{n} hour a turn", "{n} hours a turn", seconds // 3600)
