"""The layout of Mexican Train: a train for each seat, and the Mexican train for everyone.

Trains are numbered like the seats that own them, and the Mexican comes last.
"""

from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from dominoes_engine.hub.layout import Laid, Layout
from dominoes_engine.hub.moves import End, Foul
from dominoes_engine.hub.rules import Rules
from dominoes_engine.tiles import Tile, Tiles

MEXICAN: End = "mexican"


def train_of(seat: int) -> End:
    return f"train{seat}"


@cache
def _names(players: int) -> tuple[End, ...]:
    return (*map(train_of, range(players)), MEXICAN)


@dataclass(frozen=True)
class Trains(Layout):
    trains: tuple[tuple[Laid, ...], ...]
    marked: frozenset[int] = frozenset()  # the trains that anyone may play on, after a pass
    started: frozenset[int] = frozenset()  # the seats that have had their first turn
    open_double: int | None = None  # the train that ends in a double which must be covered
    covering: bool = False  # this turn began with a double open
    played_on: int | None = None  # the train that took this turn's latest tile

    @classmethod
    def around(cls, rules: Rules, hub: Tile, players: int) -> Self:
        return cls(rules, (hub,), trains=((),) * (players + 1))

    @property
    def mexican(self) -> int:
        """The number of the Mexican train."""
        return len(self.trains) - 1

    @property
    def names(self) -> tuple[End, ...]:
        """What a move calls each train."""
        return _names(players=self.mexican)

    @property
    def numbers(self) -> frozenset[int]:
        return frozenset(map(self.tip, range(len(self.trains))))

    def train_at(self, end: End) -> int:
        """Return the number of the train that a move names."""
        return self.names.index(end)

    def tip(self, train: int) -> int:
        """Return the number that a train ends in."""
        return self.trains[train][-1].outer if self.trains[train] else self.hub

    def open_to(self, seat: int) -> list[int]:
        """Return the trains that the seat may play on now, with its own first."""
        if self.open_double is not None:
            return [self.open_double]
        if seat not in self.started:
            may_choose = self.rules.mexican_first and self.played_on is None
            return [seat, self.mexican] if may_choose else [seat]
        return [seat, self.mexican, *sorted(self.marked - {seat})]

    def ends(self, seat: int) -> dict[End, int]:
        names = self.names
        return {names[train]: self.tip(train) for train in self.open_to(seat)}

    def why_closed(self, seat: int, end: End) -> Foul:
        if end not in self.names:
            return Foul.NO_SUCH_END
        if self.open_double is not None:
            return Foul.DOUBLE_IS_OPEN
        return Foul.NOT_MARKED if seat in self.started else Foul.FIRST_TURN

    def place(self, seat: int, tile: Tile, end: End) -> Self:
        train = self.train_at(end)
        inner = self.tip(train)
        trains = list(self.trains)
        trains[train] += (Laid(inner, tile.other(inner), seat),)
        tiles = (*self.tiles, tile)
        must_be_covered = tile.is_double and not self.rules.tile_set.used_up(inner, tiles)
        return replace(
            self,
            tiles=tiles,
            trains=tuple(trains),
            marked=self.marked - {seat} if train == seat else self.marked,
            open_double=train if must_be_covered else None,
            played_on=train,
        )

    def goes_on(self, seat: int, held: Tiles) -> bool:
        if self.open_double is not None:
            return True
        is_chaining = self.rules.chain and seat not in self.started and not self.covering
        return (
            is_chaining and self.played_on == seat and any(self.tip(seat) in tile for tile in held)
        )

    def end_turn(self, seat: int, passed: bool) -> Self:
        # Nobody loses their chain to a turn that was spent on someone else's double.
        keeps_first_turn = self.rules.chain and self.covering
        return replace(
            self,
            marked=self.marked | {seat} if passed else self.marked,
            started=self.started if keeps_first_turn else self.started | {seat},
            covering=self.open_double is not None,
            played_on=None,
        )
