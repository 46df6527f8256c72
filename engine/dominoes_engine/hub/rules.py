"""Both hub games, as data."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from dominoes_engine.errors import require
from dominoes_engine.house import YES_OR_NO, checked
from dominoes_engine.match import HouseValue
from dominoes_engine.tiles import DOUBLE_BLANK, Tile, TileSet

PLAYERS = range(2, 9)
HAND_SIZES = range(5, 22)
_TRAIN_DEALS = {12: (15, 15, 15, 12, 12, 10, 10), 9: (9, 9, 9, 7, 7, 6, 6)}
CHOICES: dict[str, Sequence[HouseValue]] = {  # of the house rules but for `rounds`
    "set": tuple(_TRAIN_DEALS),
    "chain": YES_OR_NO,
    "short_foot": YES_OR_NO,
    "hand_size": HAND_SIZES,
}


@dataclass(frozen=True, slots=True)
class Rules:
    game: str
    trains: bool  # or else feet
    set: int  # its highest number
    deals: tuple[int, ...]  # the tiles each, from two players up
    rounds: int = 4  # hands in a match
    double_blank: int = 0  # what it costs to be left with
    chain: bool = False  # a first turn goes on for as long as it can
    short_foot: bool = False  # a double needs no more toes than there are tiles for
    takes: tuple[str, ...] = field(default=(), compare=False)  # its house rules

    @property
    def players(self) -> range:
        return PLAYERS

    @property
    def tile_set(self) -> TileSet:
        return _SETS[self.set]

    def hand_size(self, players: int) -> int:
        return self.deals[PLAYERS.index(players)]

    def most_tiles(self, players: int) -> int:
        return (len(self.tile_set.tiles) - 1) // players

    def cost(self, tile: Tile) -> int:
        return self.double_blank if tile == DOUBLE_BLANK else tile.pips

    def check(self, players: int) -> None:
        """Raise `BadRules` unless this many can be dealt in."""
        require("players", players, PLAYERS)
        most = min(self.most_tiles(players), HAND_SIZES[-1])
        require("hand_size", self.hand_size(players), range(HAND_SIZES[0], most + 1))

    def house(self, rounds: int | None = None, **others: HouseValue | None) -> "Rules":
        """These rules with house rules on top."""
        changes: dict[str, Any] = checked(others, self.takes, CHOICES, self)
        if "set" in changes:
            changes["deals"] = _TRAIN_DEALS[changes["set"]]
        if size := changes.pop("hand_size", None):
            changes["deals"] = (size,) * len(PLAYERS)
        rules = replace(self, rounds=self.rounds if rounds is None else rounds, **changes)
        require("rounds", rules.rounds, range(1, rules.set + 2))
        return rules

    def house_rules(self, players: int) -> dict[str, HouseValue]:
        """How they differ from the game's own, the number of hands aside."""
        own, size = GAMES[self.game], self.hand_size(players)
        names = [name for name in own.takes if name != "hand_size"]
        changed = {n: getattr(self, n) for n in names if getattr(self, n) != getattr(own, n)}
        resized = "hand_size" in own.takes and size != own.hand_size(players)
        return {"hand_size": size} | changed if resized else changed


_SETS = {top: TileSet(top) for top in _TRAIN_DEALS}

GAMES = {
    rules.game: rules
    for rules in (
        Rules("mexican-train", True, 12, _TRAIN_DEALS[12], takes=("set", "chain")),
        Rules(
            "chicken-foot",
            False,
            9,
            (7, 7, 7, 7, 7, 6, 6),
            double_blank=50,
            takes=("hand_size", "short_foot"),
        ),
    )
}
