"""A message, described without Discord."""

import logging
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import ceil
from typing import Literal, TypeVar

from dominoes_bot.ui.actions import Action
from dominoes_bot.ui.language import reader
from dominoes_engine import Tile

logger = logging.getLogger(__name__)

T = TypeVar("T")

_ESCAPE = re.compile(r"\\(.)|\u200b")  # alt text is not markdown

ROW = 5  # buttons in a row, and rows in a message
MENU = 25  # options in a menu
CARDS = 6000  # characters in all of a message's cards together


class Style(Enum):
    PLAIN = auto()
    MAIN = auto()
    GO = auto()
    DANGER = auto()


class Tone(Enum):
    """The stripe beside a card, which only ever repeats what its words say."""

    FELT = 0x1F7A4D
    QUIET = 0x80848E


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: Action
    style: Style = Style.PLAIN
    enabled: bool = True
    tile: Tile | None = None  # shown as an emoji, where those were uploaded


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    action: Action
    chosen: bool = False
    note: str = ""
    emoji: str | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    prompt: str
    options: Sequence[Option]


@dataclass(frozen=True, slots=True)
class ChannelMenu:
    """A menu of channels, whose action is given the ids of those that were picked."""

    prompt: str
    action: Action
    chosen: Sequence[int]


@dataclass(frozen=True, slots=True)
class PersonMenu:
    """A menu of people, whose action is given the ids of those who were picked."""

    prompt: str
    action: Action
    most: int = 1


@dataclass(frozen=True, slots=True)
class Checklist:
    """A menu in which any number may be ticked. Its action is given their keys."""

    prompt: str
    action: Action
    labels: Mapping[str, str]  # by key
    ticked: Collection[str]


@dataclass(frozen=True, slots=True)
class RoleMenu:
    """A menu of roles, whose action is given the id of the one picked, if any."""

    prompt: str
    action: Action
    chosen: int | None


Row = Sequence[Button] | Menu | ChannelMenu | PersonMenu | RoleMenu | Checklist


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes
    alt: str
    format: Literal["png", "gif"] = "png"


@dataclass(frozen=True, slots=True)
class Card:
    text: str
    title: str = ""
    picture: Picture | None = None
    tone: Tone = Tone.FELT


@dataclass(frozen=True, slots=True)
class Explanation:
    """A line about something on the screen, which each person is told only once."""

    topic: str  # is stored with those who have been told
    text: str


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a table has got. A screen's picture is named after this."""

    table: int
    turn: int  # one more once it is over, so that its end is ahead of every state of play


@dataclass(frozen=True, slots=True)
class Screen:
    """One message: its text, its cards and its rows of buttons or menus.

    A card with a picture must be the only one. Its words are shown as plain text above the
    picture, which gives the picture the most width.
    """

    text: str = ""
    cards: Sequence[Card] = ()
    rows: Sequence[Row] = ()
    explanations: Sequence[Explanation] = ()
    progress: Progress | None = None


@dataclass(frozen=True, slots=True)
class Public(Screen):
    """A screen for the whole channel."""

    pings: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class Private(Screen):
    """A screen for one person. Nothing that posts to a channel accepts one."""

    file: tuple[str, bytes] | None = None  # a name and its contents


@dataclass(frozen=True, slots=True)
class Box:
    """A place in a form to type one line."""

    label: str
    example: str = ""
    longest: int = 40
    is_needed: bool = True


@dataclass(frozen=True, slots=True)
class Ticks:
    """A menu in a form, in which any number may be ticked."""

    label: str
    labels: Mapping[str, str]  # by key


@dataclass(frozen=True, slots=True)
class Form:
    """Its action is given what was typed in each box, and then the keys that were ticked."""

    title: str
    action: Action
    boxes: Sequence[Box]
    ticks: Ticks | None = None


def illustrated(text: str, draw: Callable[[], bytes], alt: str, title: str = "") -> Card:
    """Make a card with a picture. In text mode, or if drawing fails, `alt` takes its place."""
    if not reader().text_mode:
        try:
            return Card(text, title, Picture(draw(), _ESCAPE.sub(r"\1", alt)))
        except Exception as error:
            # Only the error's type is logged, since its message could name a tile.
            logger.error("A picture could not be drawn (%s)", type(error).__name__)
    return Card(paragraphs(text, alt), title)


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))


def dotted(parts: Iterable[str | None]) -> str:
    return " · ".join(filter(None, parts))


def in_rows(buttons: Sequence[T], width: int = ROW) -> list[Sequence[T]]:
    """Lay buttons out in as few rows as will do, evenly filled."""
    if not buttons:
        return []
    rows = ceil(len(buttons) / width)
    width = ceil(len(buttons) / rows)
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def with_buttons(rows: Sequence[Row], buttons: Sequence[Button]) -> Sequence[Row]:
    """Add buttons to the last row if they fit, or else under it if there is room for a row."""
    last = rows[-1] if rows else None
    if isinstance(last, Sequence) and len(last) + len(buttons) <= ROW:
        return [*rows[:-1], [*last, *buttons]]
    if buttons and len(rows) < ROW:
        return [*rows, buttons]
    return rows


def when(time: float, style: str = "R") -> str:
    """Write a timestamp that Discord words for each reader, by default like "in 3 minutes"."""
    return f"<t:{int(time)}:{style}>"
