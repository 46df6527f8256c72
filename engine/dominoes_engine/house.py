"""The one table of house rules, and the rules of a line or hub game as far as they are alike.

To add a house rule, give it a row in `HouseRules` and a field of the same name in the family's
`Rules`, and name it in the `takes` of each game that has it. Records then read and write it.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Self

from dominoes_engine.errors import YES_OR_NO, BadRules, require
from dominoes_engine.tiles import TileSet

HouseValue = int | bool | str


def _one_of(values: Sequence[HouseValue]) -> Any:
    return field(default=None, metadata={"values": values})


@dataclass(frozen=True)
class HouseRules:
    """Every house rule, with the values that it can have. None leaves a game's own rule.

    The names are stored in records and in servers' settings, so they never change.
    """

    target: int | None = _one_of(range(2, 501))
    hand_size: int | None = _one_of(range(1, 28))
    spinner: bool | None = _one_of(YES_OR_NO)
    hands: int | None = _one_of(range(1, 21))
    bonus: int | None = _one_of((0, 25, 30))
    first_score: int | None = _one_of((0, 10, 15))
    rounding: str | None = _one_of(("nearest", "down", "none"))
    reserve: int | None = _one_of((0, 2))
    winner_leads: bool | None = _one_of(YES_OR_NO)
    partner_lead: bool | None = _one_of(YES_OR_NO)
    reset: bool | None = _one_of(YES_OR_NO)
    side_block: bool | None = _one_of(YES_OR_NO)
    block_bonus: bool | None = _one_of(YES_OR_NO)
    rounds: int | None = _one_of(range(1, 14))
    set: int | None = _one_of((12, 9))
    chain: bool | None = _one_of(YES_OR_NO)
    blank: int | None = _one_of((0, 25, 50))
    mexican_first: bool | None = _one_of(YES_OR_NO)
    short_foot: bool | None = _one_of(YES_OR_NO)


# The same table, as the values of each rule by its name.
HOUSE_RULES: dict[str, Sequence[HouseValue]] = {
    rule.name: rule.metadata["values"] for rule in fields(HouseRules)
}


class MatchRules(ABC):
    """The rules of one game with any house rules on top. Each family has a frozen dataclass."""

    __slots__ = ()

    length_rule: ClassVar[str]  # the house rule that says how long a match is
    game: str  # the game's key
    takes: tuple[str, ...]  # the house rules that the game has

    @property
    @abstractmethod
    def standard(self) -> "MatchRules":
        """The same game with no house rules."""

    @property
    @abstractmethod
    def players(self) -> range:
        """How many can play."""

    @abstractmethod
    def sides(self, players: int) -> tuple[tuple[int, ...], ...]:
        """Return the seats of each side."""

    @abstractmethod
    def set_for(self, players: int) -> TileSet:
        """Return the set that this many play with."""

    @abstractmethod
    def hand_size(self, players: int) -> int:
        """Return how many tiles each of this many is dealt."""

    @abstractmethod
    def hand_sizes(self, players: int) -> range:
        """Return how many tiles each of this many could be dealt."""

    @abstractmethod
    def cut_to_fit(self) -> Self:
        """Return these rules with the hands cut down, at any table too large to deal them to."""

    @abstractmethod
    def is_as_long_as(self, other: Self) -> bool:
        """Say whether a match under these rules runs at least as far as one under the others."""

    @abstractmethod
    def _with(self, rule: str, value: Any) -> Self:
        """Return these rules with one house rule, which has been checked."""

    def allowed(self, rule: str) -> Sequence[HouseValue]:
        """Return the values that a house rule can have in this game."""
        if rule == "hand_size":
            return self.hand_sizes(self.players[0])
        return HOUSE_RULES[rule]

    def usual_hand_size(self, players: int) -> int:
        """Return how many tiles each is dealt from this set, with no house rule on that."""
        return self.standard.hand_size(players)

    def check(self, players: int) -> None:
        """Raise `BadRules` unless this many can be dealt in."""
        require("players", players, self.players)
        require("hand_size", self.hand_size(players), self.hand_sizes(players))

    def house(self, **asked: HouseValue | None) -> Self:
        """Return these rules with house rules on top, or raise `BadRules`.

        A rule that the game lacks is let through if it only asks for what the game does anyway.
        """
        rules = self
        # The set comes first, because it decides the deal and how many hands there can be.
        for rule in sorted(asked, key=lambda rule: rule != "set"):
            value = asked[rule]
            if value is None:
                continue
            if rule in self.takes:
                require(rule, value, rules.allowed(rule))
                rules = rules._with(rule, value)
            elif value != getattr(self, rule, None):
                raise BadRules(rule, value, ())
        return rules

    def house_rules(self, players: int) -> dict[str, HouseValue]:
        """Return the match's length, and each house rule that differs from the game's own."""
        standard = self.standard
        found = {}
        for rule in HOUSE_RULES:
            if rule not in standard.takes:
                continue
            value = self._value(rule, players)
            if rule == self.length_rule or value != self._usual(rule, players):
                found[rule] = value
        return found

    def _usual(self, rule: str, players: int) -> Any:
        """Return what a rule is if nobody asks for it."""
        return (
            self.usual_hand_size(players) if rule == "hand_size" else getattr(self.standard, rule)
        )

    def _value(self, rule: str, players: int) -> Any:
        return self.hand_size(players) if rule == "hand_size" else getattr(self, rule)
