"""Both hub games, as data."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from dominoes_engine.game import each_alone
from dominoes_engine.house import HouseValue, MatchRules
from dominoes_engine.tiles import DOUBLE_BLANK, DOUBLE_NINE, DOUBLE_TWELVE, Tile, TileSet

_PLAYERS = range(2, 9)
_SMALLEST_HAND = 5
_SMALLEST_TRAIN_HAND = 7  # unless the usual deal is smaller
_LARGEST_HAND = 21
_SETS = {12: DOUBLE_TWELVE, 9: DOUBLE_NINE}
# The tiles each in Mexican Train, by the set and then from two players up.
_TRAIN_DEALS = {12: (15, 15, 15, 12, 12, 10, 10), 9: (9, 9, 9, 7, 7, 6, 6)}


@dataclass(frozen=True, slots=True)
class Rules(MatchRules):
    """The rules of a hub game. Each table stores these fields, so their names never change."""

    length_rule = "rounds"

    game: str
    trains: bool  # the layout is trains, or else feet
    set: int  # the highest number of the set
    deals: tuple[int, ...]  # the tiles each, from two players up
    rounds: int = 4  # the hands in a match
    double_blank: int = 0  # what it costs to be left with 0|0
    chain: bool = False  # a first turn goes on for as long as it can
    mexican_first: bool = False  # a first tile may go on the Mexican train
    short_foot: bool = False  # a double needs no more toes than there are tiles for
    takes: tuple[str, ...] = field(default=(), compare=False)

    @property
    def standard(self) -> "Rules":
        return GAMES[self.game]

    @property
    def players(self) -> range:
        return _PLAYERS

    @property
    def tile_set(self) -> TileSet:
        return _SETS[self.set]

    @property
    def blank(self) -> int:
        """The house rule's name for `double_blank`."""
        return self.double_blank

    def cost(self, tile: Tile) -> int:
        """Return what a tile counts against whoever is left with it."""
        return self.double_blank if tile == DOUBLE_BLANK else tile.pips

    def sides(self, players: int) -> tuple[tuple[int, ...], ...]:
        return each_alone(players)

    def set_for(self, players: int) -> TileSet:
        return self.tile_set

    def hand_size(self, players: int) -> int:
        return self.deals[_PLAYERS.index(players)]

    def hand_sizes(self, players: int) -> range:
        without_the_hub = len(self.tile_set.tiles) - 1
        most = min(without_the_hub // players, _LARGEST_HAND)
        if self.trains:
            return range(min(_SMALLEST_TRAIN_HAND, self.usual_hand_size(players)), most + 1)
        return range(_SMALLEST_HAND, most + 1)

    def usual_hand_size(self, players: int) -> int:
        deals = _TRAIN_DEALS[self.set] if self.trains else self.standard.deals
        return deals[_PLAYERS.index(players)]

    def cut_to_fit(self) -> Self:
        deals = tuple(
            min(self.hand_size(players), self.hand_sizes(players)[-1]) for players in _PLAYERS
        )
        return replace(self, deals=deals)

    def is_as_long_as(self, other: Self) -> bool:
        return self.rounds >= other.rounds

    def allowed(self, rule: str) -> Sequence[HouseValue]:
        if rule == "rounds":
            doubles = len(self.tile_set.numbers)  # each hand has another for its hub
            return range(1, doubles + 1)
        if rule == "hand_size":
            return range(self.hand_sizes(_PLAYERS[-1]).start, _LARGEST_HAND + 1)
        return MatchRules.allowed(self, rule)  # `super()` does not work in a dataclass with slots

    def _with(self, rule: str, value: Any) -> Self:
        if rule == "hand_size":
            return replace(self, deals=(value,) * len(_PLAYERS))
        if rule == "blank":
            return replace(self, double_blank=value)
        if rule == "set":
            return replace(self, set=value, deals=_TRAIN_DEALS[value])
        return replace(self, **{rule: value})


GAMES = {
    rules.game: rules
    for rules in (
        Rules(
            "mexican-train",
            trains=True,
            set=12,
            deals=_TRAIN_DEALS[12],
            takes=("rounds", "set", "hand_size", "chain", "blank", "mexican_first"),
        ),
        Rules(
            "chicken-foot",
            trains=False,
            set=9,
            deals=(7, 7, 7, 7, 7, 6, 6),
            double_blank=50,
            takes=("rounds", "hand_size", "short_foot"),
        ),
    )
}
