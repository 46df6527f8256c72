"""What people, computers and settings are called. A person's name is always just text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache

from dominoes_bot.model.seat import Person
from dominoes_bot.model.table import Table
from dominoes_bot.pictures.lettering import drawable
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import N_, _, ngettext, reader
from dominoes_bot.ui.screen import dotted

LEVEL_NAMES = {
    "easy": N_("Easy"),
    "medium": N_("Medium"),
    "hard": N_("Hard"),
    "expert": N_("Expert"),
}

# The computers' names, by level. They are chosen so that no person is likely to share one.
COMPUTERS = {"easy": "Pip", "medium": "Dotty", "hard": "Bones", "expert": "Maestra"}
_SPARE_NAMES = "Ivory", "Tock", "Quinto", "Ocho", "Zero", "Jet", "Wedge"  # for more of one level

# All that strangers can say to each other.
PHRASES: dict[actions.Phrase, str] = {
    "hello": N_("Hello!"),
    "luck": N_("Good luck!"),
    "nice": N_("Nice play!"),
    "oops": N_("Oops!"),
    "thanks": N_("Thank you!"),
    "game": N_("Good game!"),
}

Names = tuple[str, ...]  # one for each seat

_MOST_MARKS = 3  # accents on one letter

_JOINERS = "\u200c\u200d"  # emoji and some scripts need these; other invisibles only do harm
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")  # letters and signs with no ink
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>#:]|^[-+]|(?<=\d)\.(?= )")


def names_of(people: Sequence[Person], taken: Collection[str] = ()) -> list[str]:
    """Give names fit for a label or a picture, where markdown means nothing.

    A name that looks like another, or like one that is `taken`, gets its user name added.
    """
    plain = [_name(person, number) for number, person in enumerate(people, 1)]
    # Someone may be listed twice, while erased people have no id to tell them apart by.
    each_once = {person.user_id or -n: plain[n] for n, person in enumerate(people)}
    uses = Counter(map(_as_it_looks, (*each_once.values(), *taken)))
    return [
        f"{name} ({person.username or number})" if uses[_as_it_looks(name)] > 1 else name
        for number, (name, person) in enumerate(zip(plain, people, strict=True), 1)
    ]


def plain_name(person: Person) -> str:
    return names_of([person])[0]


def written_name(person: Person) -> str:
    """Give one person's name, fit for a message."""
    return escaped(plain_name(person))


def title(table: Table) -> str:
    where = _("at a real table") if table.setup.real_table else None
    return dotted([table.kind.view.title(table.setup.options), where])


def label(table: Table) -> str:
    """Name a table in a few words, for a menu."""
    names = [name for name in seat_names(table) if name]
    if len(names) > 4:
        names = [*names[:3], "…"]
    return f"{title(table)}: {', '.join(names)}"


def won_and_lost(wins: int, losses: int) -> str:
    won = ngettext("{n} win", "{n} wins", wins)
    lost = ngettext("{n} loss", "{n} losses", losses)
    return f"{won}, {lost}"


def provisional_legend() -> str:
    return _("*A ? marks a rating that rests on only a few matches.*")


def computer_name(level: str) -> str:
    return f"{COMPUTERS[level]} ({_(LEVEL_NAMES[level])})"


def seat_names(table: Table) -> Names:
    """Name whoever plays each seat. An empty seat has an empty name."""
    computers = _computer_names(table)
    substitutes = {} if table.over else table.subs
    people = {
        n: substitutes.get(n, seat.person) for n, seat in enumerate(table.seats) if seat.person
    }
    names = names_of(list(people.values()), taken=computers.values())
    named = dict(zip(people, names, strict=True))
    return tuple(named.get(n) or computers.get(n, "") for n in range(len(table.seats)))


def picture_names(table: Table, names: Sequence[str]) -> Names:
    """Replace each name that the font cannot draw with the user name, which is in Latin letters."""
    labels = []
    for number, (name, seat) in enumerate(zip(names, table.seats, strict=True), 1):
        username = seat.person.username if seat.person else None
        labels.append(name if drawable(name) else username or _("Player {number}", number=number))
    return tuple(labels)


def _computer_names(table: Table) -> dict[int, str]:
    """Name the computers by seat. The first of a level has its name, and others get spare ones."""
    unused = dict(COMPUTERS)
    spare = iter(_SPARE_NAMES)
    return {
        number: unused.pop(seat.level, "") or next(spare)
        for number, seat in enumerate(table.seats)
        if seat.level
    }


def _as_it_looks(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _name(person: Person, number: int) -> str:
    if person.name is None:  # they have asked to be forgotten
        return _("Former player")
    shown = None if reader().nameless else tidy(person.name) or person.username
    return shown or _("Player {number}", number=number)


@lru_cache(maxsize=4096)
def escaped(name: str) -> str:
    """Make a name fit for a message: no markdown, mention or link, and no reversing the text."""
    text = _MARKDOWN.sub(r"\\\g<0>", name)
    text = text.replace("@", "@\u200b")  # a space of no width, which breaks a mention
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in name)
    return f"\u2068{text}\u2069" if right_to_left else text  # Unicode's marks that isolate it


@lru_cache(maxsize=4096)
def tidy(name: str, longest: int = 32) -> str:
    """Take out what is invisible, and accents that pile up. The result may be empty."""
    kept = []
    marks = 0  # accents in a row
    for char in " ".join(_BLANKS.sub(" ", name).split()):
        category = unicodedata.category(char)
        marks = marks + 1 if category in ("Mn", "Me") else 0
        is_invisible = category in ("Cc", "Cf") and char not in _JOINERS
        if marks <= _MOST_MARKS and not is_invisible:
            kept.append(char)
    text = "".join(kept).strip()[:longest]
    # It needs at least one letter, number, punctuation mark or symbol.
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
