"""What the games without a line have in common: one card, and nothing private on it."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from discord.app_commands import Choice

from dominoes_bot.ui.game_view import GameView, OptionsT, TableInfo
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import Card, Row, Screen, dotted, illustrated, lines, paragraphs
from dominoes_engine.game import Game, MoveT, PublicT, SeatT

FRIENDS = {"friends": N_("Friends")}


class PastimeView(GameView[OptionsT, PublicT, SeatT]):
    @abstractmethod
    def example(self, options: OptionsT) -> Game[Any, PublicT, SeatT]:
        """A game just begun, for the picture in the rules."""

    @abstractmethod
    def variations(self) -> str:
        """The ways to play, and how to ask for them."""

    @abstractmethod
    def draw(self, public: PublicT, labels: tuple[str, ...], winners: tuple[int, ...]) -> bytes: ...

    @abstractmethod
    def described(self, public: PublicT, names: tuple[str, ...]) -> str:
        """The picture in words, enough to play from."""

    @abstractmethod
    def story(self, public: PublicT, info: TableInfo) -> str:
        """How things stand, what has just happened and what to do next."""

    @abstractmethod
    def controls(self, public: PublicT, info: TableInfo) -> Sequence[Row]: ...

    def board(self, public: PublicT, info: TableInfo) -> Screen:
        card = illustrated(
            paragraphs(self.story(public, info), info.status),
            partial(self.draw, public, info.labels, info.winners),
            self.described(public, info.names),
            info.title,
        )
        return Screen(cards=[card], rows=() if info.over else self.controls(public, info))

    def guide(self, options: OptionsT) -> Sequence[Card]:
        game = self.example(options)
        names = tuple(_("Player {number}", number=seat + 1) for (seat,) in game.sides)
        card = illustrated(
            paragraphs(self.rules(options), self.variations()),
            partial(self.draw, game.public(), names, ()),
            self.described(game.public(), names),
            _(self.name),
        )
        return [card]


def begun(game: Game[MoveT, PublicT, SeatT], *moves: MoveT) -> Game[MoveT, PublicT, SeatT]:
    game = game.fold(game.deal(Random(6)))
    for move in moves:
        game = game.play(0, move)
    return game


def choices(names: Mapping[str, str]) -> list[Choice[str]]:
    return [Choice(name=name, value=key) for key, name in names.items()]


def standing(info: TableInfo, scores: Sequence[str]) -> str:
    """A line for each seat, unless there is only one."""
    seats = zip(info.names, scores, info.notes, strict=True)
    rows = [dotted([f"**{name}**: {score}", note]) for name, score, note in seats]
    return lines(*rows) if len(rows) > 1 else ""
