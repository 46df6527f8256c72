"""What the games without a line have in common: one card, and nothing private on it."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from dominoes_bot.pictures.plates import Plate, initials
from dominoes_bot.ui.game_view import GameView, OptionsT, TableInfo
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Card, Row, Screen, dotted, illustrated, lines, paragraphs
from dominoes_engine.game import Game, MoveT, PublicT, SeatT


class PastimeView(GameView[OptionsT, PublicT, SeatT]):
    @abstractmethod
    def example(self, options: OptionsT) -> Game[Any, PublicT, SeatT]:
        """A game just begun, for the picture in the rules."""

    @abstractmethod
    def variations(self) -> str:
        """The ways to play, and how to ask for them."""

    @abstractmethod
    def draw(self, public: PublicT, info: TableInfo) -> bytes: ...

    @abstractmethod
    def described(self, public: PublicT, names: tuple[str, ...]) -> str:
        """The picture in words, enough to play from."""

    @abstractmethod
    def story(self, public: PublicT, info: TableInfo) -> str:
        """How things stand, what has just happened and what to do next."""

    @abstractmethod
    def controls(self, public: PublicT, info: TableInfo) -> Sequence[Row]: ...

    def standing(self, public: PublicT, info: TableInfo) -> str:
        """The scores in words, where `described` does not give them."""
        return ""

    def board(self, public: PublicT, info: TableInfo) -> Screen:
        card = illustrated(
            lines(self.story(public, info), info.status),
            partial(self.draw, public, info),
            lines(self.described(public, info.names), self.standing(public, info)),
            info.title,
        )
        return Screen(cards=[card], rows=() if info.over else self.controls(public, info))

    def guide(self, options: OptionsT) -> Sequence[Card]:
        game = self.example(options)
        info = TableInfo.example(len(game.sides))
        card = illustrated(
            paragraphs(self.rules(options), self.variations()),
            partial(self.draw, game.public(), info),
            self.described(game.public(), info.names),
            _(self.name),
        )
        return [card]


def begun(game: Game[MoveT, PublicT, SeatT], *moves: MoveT) -> Game[MoveT, PublicT, SeatT]:
    game = game.fold(game.deal(Random(6)))
    for move in moves:
        game = game.play(0, move)
    return game


def standing(info: TableInfo, scores: Sequence[str]) -> str:
    return dotted(f"{name}: {score}" for name, score in zip(info.names, scores, strict=True))


def plates(info: TableInfo, scores: Sequence[int], on_turn: int | None = None) -> list[Plate]:
    seats = zip(info.labels, initials(info.labels), scores, info.notes, strict=True)
    turn = None if info.over or len(scores) == 1 else on_turn
    return [
        Plate(name, initial, n, score, note=note, on_turn=n == turn, won=n in info.winners)
        for n, (name, initial, score, note) in enumerate(seats)
    ]
