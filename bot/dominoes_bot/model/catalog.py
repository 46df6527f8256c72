"""Every game that a table can hold. Tables and the store know games only through this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from dominoes_engine import Game, computer
from dominoes_engine.line import GAMES, Match, Rules
from dominoes_engine.pastimes import CastleRock, concentration, flash_cards, war

AnyGame = Game[Any, Any, Any]
Options = Mapping[str, Any]  # plain JSON values


@dataclass(frozen=True, slots=True)
class Kind:
    start: Callable[..., AnyGame]  # (players, **options), or BadRules
    players: range
    choose: Callable[..., Any]  # the computer: (seat's view, level, rng) gives a move
    searching: tuple[str, ...] = ()  # levels that run in a worker and also take an effort
    partners: bool = False
    hidden_hands: bool = False  # played from private hands rather than on the board
    target: int | None = None  # the game's own, if it is a race to a score
    coached: bool = False  # a line match, which has hints, a review, a history and a record

    @property
    def ranked(self) -> bool:
        """Races to a score have standings and ratings; other games keep bests."""
        return self.target is not None


def _line_match(rules: Rules, players: int, **house: Any) -> Match:
    return Match(rules.house(**house), players)


def _flash_cards(players: int, stopwatch: bool = False, **options: Any) -> flash_cards.FlashCards:
    """The engine has no clock, so the stopwatch is the table's."""
    return flash_cards.FlashCards(players, **options)


def _no_computer(*asked: object) -> None:
    raise AssertionError("a solitaire has no computer and no clock")


KINDS: dict[str, Kind] = {
    key: Kind(
        partial(_line_match, rules),
        rules.players,
        computer.choose,
        searching=("hard", "expert"),
        partners=rules.partners,
        hidden_hands=True,
        target=rules.target,
        coached=True,
    )
    for key, rules in GAMES.items()
} | {
    "war": Kind(war.War, war.PLAYERS, war.choose),
    "castle-rock": Kind(CastleRock, range(1, 2), _no_computer),
    "concentration": Kind(concentration.Concentration, concentration.PLAYERS, concentration.choose),
    "math": Kind(_flash_cards, flash_cards.PLAYERS, flash_cards.choose),
}
