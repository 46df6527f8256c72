"""How a game looks, and what it is told of the table around it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from dominoes_bot.ui import actions
from dominoes_bot.ui.language import N_
from dominoes_bot.ui.screen import Card, Screen
from dominoes_engine.game import PublicT, SeatT
from dominoes_engine.tiles import Tiles

OptionsT = TypeVar("OptionsT")

Chain = tuple[tuple[int, int], ...]  # tiles in order, each with its numbers as it would be laid
_EXAMPLE_NAMES = ("Ana", "Ben", "Carla", "Dev", "Eva", "Finn", "Gia", "Hugo")
_COMPUTERS = "Dotty", "Bones", "Pip"


@dataclass(frozen=True, slots=True)
class TableInfo:
    """The table around a game, already in words. The channel's holds no tiles."""

    id: int
    turn: int
    move: Callable[[int], actions.Action]  # gives the action for an index into `Game.moves`
    focus: Callable[[int], actions.Action]  # gives the action for the first half of a move
    title: str
    labels: tuple[str, ...]  # each seat's name, as the pictures' font can draw it
    names: tuple[str, ...]  # each seat's name, escaped for text
    notes: tuple[str, ...]  # a word on each seat: a level, or that they have gone
    status: str  # whose turn and until when, or the result
    over: bool
    winners: tuple[int, ...]  # the seats to crown
    late: frozenset[int]  # moves made on a time-out, counting the newest event as 1
    # The rest are the reader's secrets, and empty for anyone else.
    unasked: frozenset[int] = frozenset()  # their moves that needed no tap, counted like `late`
    plan: Chain = field(default=(), repr=False)
    to_plan: Tiles | None = field(default=None, repr=False)  # while planning, what could come next

    @classmethod
    def for_practice(cls, players: int, seat: int, name: str) -> "TableInfo":
        """Make up a table at which the reader sits among computers."""
        names = (*_COMPUTERS[:seat], name, *_COMPUTERS[seat:])[:players]
        return replace(cls.example(players), labels=names, names=names)

    @classmethod
    def example(cls, players: int) -> "TableInfo":
        """Make up a table for the picture in a game's rules."""
        names = tuple(_EXAMPLE_NAMES[:players])
        move = partial(actions.Move, 0, 0)
        focus = partial(actions.Focus, 0, 0)
        return cls(
            id=0,
            turn=0,
            move=move,
            focus=focus,
            title="",
            labels=names,
            names=names,
            notes=("",) * players,
            status="",
            over=False,
            winners=(),
            late=frozenset(),
        )


class Group(Enum):
    """A family of games. A person picks one, and then one of its games."""

    CLASSIC = "🎲", N_("Classic dominoes"), N_("Tiles end to end, for two to four")
    HUB = "🚂", N_("Trains and feet"), N_("Big sets, for a family of up to eight")
    CARIBBEAN = "🌴", N_("Caribbean"), N_("The islands' games, mostly in pairs")
    PASTIME = "🧩", N_("Other games with tiles"), N_("Short ones, for children or on your own")

    def __init__(self, emoji: str, title: str, blurb: str) -> None:
        self.emoji = emoji
        self.title = title
        self.blurb = blurb


class Billing(NamedTuple):
    """How a game is offered. Its words are in English, to be translated."""

    group: Group
    blurb: str  # says who plays it
    minutes: int  # roughly, for the fewest players at six seconds a tap


class GameView(ABC, Generic[OptionsT, PublicT, SeatT]):
    """Makes a game's screens. The table adds its own buttons, in a row after the game's."""

    name: str  # in English, to be translated
    billing: Billing
    whole_label: str | None = None  # of the button for `whole_table`, in English

    @abstractmethod
    def title(self, options: OptionsT) -> str:
        """Name the game and what sets this table apart, such as "Draw to 100"."""

    @abstractmethod
    def rules(self, options: OptionsT) -> str: ...

    @abstractmethod
    def illustration(self, options: OptionsT) -> Card:
        """Explain how to play with a picture and a few lines."""

    @abstractmethod
    def in_full(self, options: OptionsT) -> Sequence[Card]:
        """Give every rule, with any tips and variations."""

    @abstractmethod
    def board(self, public: PublicT, info: TableInfo) -> Screen: ...

    @abstractmethod
    def hand(self, view: SeatT, info: TableInfo, focus: int | None) -> Screen:
        """Show a seat its hand. `focus` is the first half of a move that takes two taps."""

    def minutes(self, options: OptionsT) -> int:
        """Say roughly how long a game with these options takes."""
        return self.billing.minutes

    def caution(self, options: OptionsT) -> str:
        """Say what anyone should know before they take a seat."""
        return ""

    def whole_table(self, public: PublicT, info: TableInfo) -> Card:
        """Show what the usual picture has no room for, if the view has a `whole_label`."""
        raise NotImplementedError

    def last_hand(self, public: PublicT, info: TableInfo) -> Card | None:
        """Show how the previous hand ended, in a game that has several hands."""
        return None
