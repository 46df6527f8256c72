"""The screens of any game that is played on one public card, with no private hand."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from math import ceil
from random import Random
from typing import Any

from dominoes_bot.games.words import seat_notes
from dominoes_bot.pictures.plates import Plate, initials
from dominoes_bot.ui.game_view import GameView, OptionsT, TableInfo
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Card, Row, Screen, dotted, illustrated, lines, paragraphs
from dominoes_engine.game import Game, MoveT, PublicT, SeatT


class PastimeView(GameView[OptionsT, PublicT, SeatT]):
    in_brief: str  # how to play, in English

    @abstractmethod
    def example(self, options: OptionsT) -> Game[Any, PublicT, SeatT]:
        """Return a game that has just begun, for the picture in the rules."""

    @abstractmethod
    def variations(self) -> str:
        """Say in what ways it can be played, and how to ask for them."""

    @abstractmethod
    def draw(self, public: PublicT, info: TableInfo) -> bytes: ...

    @abstractmethod
    def described(self, public: PublicT, names: tuple[str, ...]) -> str:
        """Put the picture into words, well enough to play from."""

    @abstractmethod
    def story(self, public: PublicT, info: TableInfo) -> str:
        """Say what has just happened, and what to do next."""

    @abstractmethod
    def controls(self, public: PublicT, info: TableInfo) -> Sequence[Row]: ...

    def standing(self, public: PublicT, info: TableInfo) -> str:
        """Give the scores in words, if `described` does not."""
        return ""

    def board(self, public: PublicT, info: TableInfo) -> Screen:
        described = self.described(public, info.names)
        card = illustrated(
            lines(self.story(public, info), info.status),
            partial(self.draw, public, info),
            lines(described, self.standing(public, info), seat_notes(info)),
            info.title,
        )
        return Screen(cards=[card], rows=() if info.over else self.controls(public, info))

    def illustration(self, options: OptionsT) -> Card:
        game = self.example(options)
        info = TableInfo.example(len(game.sides))
        return illustrated(
            _(self.in_brief),
            partial(self.draw, game.public(), info),
            self.described(game.public(), info.names),
            _(self.name),
        )

    def in_full(self, options: OptionsT) -> Sequence[Card]:
        return [Card(paragraphs(self.rules(options), self.variations()), _(self.name))]


def begun(game: Game[MoveT, PublicT, SeatT], *moves: MoveT) -> Game[MoveT, PublicT, SeatT]:
    """Return the game after a fixed deal and these moves by the first seat."""
    game = game.fold(game.deal(Random(6)))
    for move in moves:
        game = game.play(0, move)
    return game


def scores_by_name(info: TableInfo, scores: Sequence[str]) -> str:
    return dotted(f"{name}: {score}" for name, score in zip(info.names, scores, strict=True))


def plates(info: TableInfo, scores: Sequence[int], on_turn: int | None = None) -> list[Plate]:
    """Return each seat's plate. Nobody is shown as on turn in a solitaire, or after the end."""
    if info.over or len(scores) == 1:
        on_turn = None
    return [
        Plate(
            name=info.labels[seat],
            initial=initial,
            side=seat,
            score=scores[seat],
            note=info.notes[seat],
            on_turn=seat == on_turn,
            won=seat in info.winners,
        )
        for seat, initial in enumerate(initials(info.labels))
    ]


def plates_in_a_row(players: int) -> int:
    """Up to four plates share one row, and more are split between two."""
    return players if players <= 4 else ceil(players / 2)
