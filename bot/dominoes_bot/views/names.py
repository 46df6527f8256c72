"""What people, computers and settings are called. A person's name is always just text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache

from dominoes_bot.model.table import Person, Table
from dominoes_bot.pictures.lettering import drawable
from dominoes_bot.ui.language import N_, _, ngettext, reader

LEVEL_NAMES = {
    "easy": N_("Easy"),
    "medium": N_("Medium"),
    "hard": N_("Hard"),
    "expert": N_("Expert"),
}

# None is a name that a person is likely to have.
COMPUTERS = {"easy": "Pip", "medium": "Dotty", "hard": "Bones", "expert": "Maestra"}
_COMPANY = "Ivory", "Tock", "Quinto", "Ocho", "Zero", "Jet", "Wedge"  # for more of the same level

_JOINERS = "\u200c\u200d"  # emoji and some scripts need these; other invisibles only do harm
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")  # letters and signs with no ink
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>#:]|^[-+]|(?<=\d)\.(?= )")


def names_of(people: Sequence[Person], taken: Collection[str] = ()) -> list[str]:
    """Names fit for a label or a picture, where markdown means nothing. No two are alike."""
    plain = [_name(person, number) for number, person in enumerate(people, 1)]
    uses = Counter(unicodedata.normalize("NFKC", name).casefold() for name in (*plain, *taken))
    return [
        f"{name} ({person.username or number})"
        if uses[unicodedata.normalize("NFKC", name).casefold()] > 1
        else name
        for number, (name, person) in enumerate(zip(plain, people, strict=True), 1)
    ]


def computer_name(level: str) -> str:
    return f"{COMPUTERS[level]} ({_(LEVEL_NAMES[level])})"


def seat_names(table: Table) -> tuple[str, ...]:
    unused, company = dict(COMPUTERS), iter(_COMPANY)
    levels = {n: seat.level for n, seat in enumerate(table.seats, 1) if seat.level}
    bots = {n: unused.pop(level, "") or next(company) for n, level in levels.items()}
    subs = {} if table.over else table.subs
    seated = [subs.get(n, seat.person) for n, seat in enumerate(table.seats) if seat.person]
    people = iter(names_of(seated, bots.values()))
    return tuple(
        next(people) if seat.person else bots.get(number, "")
        for number, seat in enumerate(table.seats, 1)
    )


def picture_names(table: Table, names: Sequence[str]) -> tuple[str, ...]:
    """A user name is in Latin letters, so it stands in for a name that the font cannot draw."""
    return tuple(
        name
        if drawable(name)
        else (seat.person and seat.person.username) or _("Player {number}", number=n)
        for n, (name, seat) in enumerate(zip(names, table.seats, strict=True), 1)
    )


def _name(person: Person, number: int) -> str:
    if person.name is None:
        return _("Former player")
    shown = not reader().nameless and (tidy(person.name) or person.username)
    return shown or _("Player {number}", number=number)


@lru_cache(maxsize=4096)
def escaped(name: str) -> str:
    """A name fit for a message: no markdown, mention or link, and no turning the line around."""
    text = _MARKDOWN.sub(r"\\\g<0>", name).replace("@", "@\u200b")
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name)
    return f"\u2068{text}\u2069" if right_to_left else text


@lru_cache(maxsize=4096)
def tidy(name: str, longest: int = 32) -> str:
    """Without what is invisible or piles up; empty if nothing is left."""
    kept, marks = [], 0
    for char in " ".join(_BLANKS.sub(" ", name).split()):
        category = unicodedata.category(char)
        marks = marks + 1 if category in ("Mn", "Me") else 0
        if marks <= 3 and (category not in ("Cc", "Cf") or char in _JOINERS):
            kept.append(char)
    text = "".join(kept).strip()[:longest]
    return text if any(unicodedata.category(char)[0] in "LNPS" for char in text) else ""


def clock_name(seconds: int | None) -> str:
    if not seconds:
        return _("No clock")
    if seconds < 60:
        return ngettext("{n} second a turn", "{n} seconds a turn", seconds)
    if seconds < 3600:
        return ngettext("{n} minute a turn", "{n} minutes a turn", seconds // 60)
    if seconds > 86400:
        return ngettext("{n} day a turn", "{n} days a turn", seconds // 86400)
    return ngettext("{n} hour a turn", "{n} hours a turn", seconds // 3600)
