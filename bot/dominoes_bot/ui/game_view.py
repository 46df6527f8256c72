"""How a game looks, and what it is told of the table around it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from dominoes_bot.ui import actions
from dominoes_bot.ui.screen import Card, Screen
from dominoes_engine.game import PublicT, SeatT

OptionsT = TypeVar("OptionsT")


@dataclass(frozen=True, slots=True)
class TableInfo:
    """The table around a game, already in words. It holds no tiles."""

    id: int
    turn: int
    title: str
    labels: tuple[str, ...]  # each seat's name, for pictures and buttons
    names: tuple[str, ...]  # the same, escaped for text
    notes: tuple[str, ...]  # about each seat: a level, missed turns, a rating
    status: str  # whose turn and until when, or the result
    over: bool
    winners: tuple[int, ...]  # the seats to crown
    hints: bool

    def move(self, choice: int) -> actions.Move:
        return actions.Move(self.id, self.turn, choice)

    def focus(self, on: int) -> actions.Focus:
        return actions.Focus(self.id, self.turn, on)


class GameView(ABC, Generic[OptionsT, PublicT, SeatT]):
    """The table adds its own buttons in a row after a game's."""

    name: str  # in English, to be translated

    @abstractmethod
    def title(self, options: OptionsT) -> str:
        """The game and what sets this table apart, such as "Draw to 100"."""

    @abstractmethod
    def rules(self, options: OptionsT) -> str: ...

    @abstractmethod
    def guide(self, options: OptionsT) -> Sequence[Card]:
        """How to play. The first card has a picture."""

    @abstractmethod
    def board(self, public: PublicT, info: TableInfo) -> Screen: ...

    @abstractmethod
    def hand(self, view: SeatT, info: TableInfo, focus: int | None) -> Screen:
        """`focus` is the first half of a move that takes two taps."""
