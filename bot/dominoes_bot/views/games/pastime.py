"""What the games without a line have in common: one card, and nothing private on it."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any, Generic, TypeVar

from dominoes_bot.model.catalog import AnyGame
from dominoes_bot.model.table import Setup
from dominoes_bot.views.games.face import Face, Panel, Scene
from dominoes_bot.views.language import _
from dominoes_bot.views.screen import Card, Row, dotted, illustrated, lines, paragraphs

V = TypeVar("V")  # the game's public view

_EXAMPLE_SEED = 6


class Pastime(Face, Generic[V]):
    example_moves = 0  # made before the picture in the rules is taken

    @abstractmethod
    def variations(self) -> str:
        """The ways to play, and how to ask for them."""

    @abstractmethod
    def draw(self, public: V, labels: tuple[str, ...]) -> bytes: ...

    @abstractmethod
    def described(self, public: V, names: tuple[str, ...]) -> str:
        """The picture in words, enough to play from."""

    @abstractmethod
    def story(self, public: V, scene: Scene) -> str:
        """How things stand, what has just happened and what to do next."""

    @abstractmethod
    def controls(self, public: V, scene: Scene) -> Sequence[Row]: ...

    def board(self, public: V, scene: Scene) -> Panel:
        card = illustrated(
            paragraphs(self.story(public, scene), scene.status),
            partial(self.draw, public, scene.labels),
            self.described(public, scene.names),
            scene.title,
        )
        return Panel([card], () if scene.over else self.controls(public, scene))

    def hand(self, view: Any, scene: Scene, focus: int | None) -> Panel:
        return self.board(view, scene)

    def guide(self, setup: Setup) -> Sequence[Card]:
        """The rules, with a picture of a game just begun."""
        game, rng = undealt(setup), Random(_EXAMPLE_SEED)
        game = game.fold(game.deal(rng))
        for _move in range(self.example_moves):
            game = game.play(0, self.example_move(game.moves(0)))
        names = tuple(_("Player {number}", number=seat + 1) for (seat,) in game.sides)
        card = illustrated(
            paragraphs(self.rules(setup), self.variations()),
            partial(self.draw, game.public(), names),
            self.described(game.public(), names),
            _(self.name),
        )
        return [card]

    def example_move(self, moves: tuple[Any, ...]) -> Any:
        return moves[0]


def undealt(setup: Setup) -> AnyGame:
    """The game as set up, for reading its options with their defaults."""
    return setup.start(setup.kind.players[0])


def standing(scene: Scene, scores: Sequence[str]) -> str:
    """A line for each seat, unless there is only one."""
    seats = zip(scene.names, scores, scene.notes, strict=True)
    rows = [dotted([f"**{name}**: {score}", note]) for name, score, note in seats]
    return lines(*rows) if len(rows) > 1 else ""
