"""Who is reading, and gettext in their language."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

from babel import Locale
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

# The source is written in English. Every other language has a catalogue in locales/.
LANGUAGES = {"en": "English", "es": "Español", "pt_BR": "Português (Brasil)"}


@dataclass(frozen=True, slots=True)
class Reader:
    language: str = "en"
    text_mode: bool = False  # words in place of pictures
    nameless: bool = False  # leaves out names, in case one made Discord refuse a message


_reader: ContextVar[Reader] = ContextVar("reader")


def reader() -> Reader:
    return _reader.get(None) or Reader()


@contextmanager
def reading(who: Reader) -> Iterator[None]:
    token = _reader.set(who)
    try:
        yield
    finally:
        _reader.reset(token)


def language_for(locale: str) -> str:
    """Choose the language for a Discord locale such as `es-419`."""
    return next((code for code in LANGUAGES if code[:2] == locale[:2]), "en")


@cache
def catalogue(language: str) -> NullTranslations:
    """Compile a language's catalogue on first use, so that no .mo files need keeping in step."""
    if language == "en":
        return NullTranslations()
    compiled = BytesIO()
    with (files("dominoes_bot") / "locales" / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


def _(message: str, /, **values: object) -> str:
    return catalogue(reader().language).gettext(message).format(**values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    return catalogue(reader().language).ngettext(one, many, n).format(n=n, **values)


def N_(message: str) -> str:
    """Mark a message that is translated later."""
    return message


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(language)


def all_of(items: Iterable[object]) -> str:
    return format_list(list(map(str, items)), "standard", _locale(reader().language))


def any_of(items: Iterable[object]) -> str:
    return format_list(list(map(str, items)), "or", _locale(reader().language))


def day_name(day: date) -> str:
    """Write a date for a menu or a button, where Discord's own timestamps do not work."""
    return format_skeleton("MMMEd", day, locale=_locale(reader().language))
