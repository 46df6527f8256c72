"""What the views need from each kind of game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dominoes_bot.model.table import Setup
from dominoes_bot.views.screen import Card, Row, action


@dataclass(frozen=True, slots=True)
class Scene:
    """The table around a game, already in words. It holds no tiles."""

    table_id: int
    turn: int
    title: str
    labels: tuple[str, ...]  # each seat's name, for pictures and buttons
    names: tuple[str, ...]  # the same, escaped for text
    notes: tuple[str, ...]  # about each seat: a level, missed turns, a rating
    status: str  # whose turn and until when, or the result
    over: bool
    hints: bool

    def action(self, verb: str, *args: object) -> str:
        """A button that is good for this turn only."""
        return action(verb, self.table_id, self.turn, *args)


@dataclass(frozen=True, slots=True)
class Panel:
    """A game's part of a message. The table adds its own buttons in a row after these."""

    cards: Sequence[Card]
    rows: Sequence[Row] = ()


class Face(ABC):
    name: str  # in English, to be translated

    @abstractmethod
    def title(self, setup: Setup) -> str:
        """The game and what sets this table apart, such as "Draw to 100"."""

    @abstractmethod
    def rules(self, setup: Setup) -> str:
        """The rules in force."""

    @abstractmethod
    def guide(self, setup: Setup) -> Sequence[Card]:
        """How to play, with a picture."""

    @abstractmethod
    def board(self, public: Any, scene: Scene) -> Panel:
        """What the channel sees, from the game's public view."""

    @abstractmethod
    def hand(self, view: Any, scene: Scene, focus: int | None) -> Panel:
        """What one seat sees. `focus` is the first half of a move that takes two taps."""
