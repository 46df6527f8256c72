"""Mexican Train: a train for each seat, and one for everyone."""

from dataclasses import dataclass, replace
from typing import Self

from dominoes_engine.hub.layout import Laid, Layout
from dominoes_engine.hub.moves import End, Foul
from dominoes_engine.hub.rules import Rules
from dominoes_engine.tiles import Tile, Tiles

MEXICAN: End = "mexican"


def train_of(seat: int) -> End:
    return f"train{seat}"


@dataclass(frozen=True)
class Trains(Layout):
    trains: tuple[tuple[Laid, ...], ...]  # each seat's, and then the Mexican
    marked: frozenset[int] = frozenset()
    started: frozenset[int] = frozenset()  # the seats that have had their first turn
    open_double: int | None = None  # the train that it is on
    covering: bool = False  # this turn began with a double open

    @classmethod
    def around(cls, rules: Rules, hub: Tile, players: int) -> Self:
        return cls(rules, (hub,), ((),) * (players + 1))

    @property
    def names(self) -> list[End]:
        return [*map(train_of, range(len(self.trains) - 1)), MEXICAN]

    @property
    def numbers(self) -> frozenset[int]:
        return frozenset(map(self.tip, range(len(self.trains))))

    def tip(self, train: int) -> int:
        return self.trains[train][-1].outer if self.trains[train] else self.hub

    def open_to(self, seat: int) -> list[int]:
        """The trains, its own first."""
        if self.open_double is not None:
            return [self.open_double]
        others = [len(self.trains) - 1, *sorted(self.marked - {seat})]
        return [seat, *others] if seat in self.started else [seat]

    def ends(self, seat: int) -> dict[End, int]:
        names = self.names
        return {names[train]: self.tip(train) for train in self.open_to(seat)}

    def closed(self, seat: int, end: End) -> Foul:
        if end not in self.names:
            return Foul.NO_SUCH_END
        if self.open_double is not None:
            return Foul.DOUBLE_IS_OPEN
        return Foul.NOT_MARKED if seat in self.started else Foul.FIRST_TURN

    def place(self, seat: int, tile: Tile, end: End) -> Self:
        train, trains = self.names.index(end), list(self.trains)
        inner = self.tip(train)
        trains[train] += (Laid(inner, tile.other(inner), seat),)
        marked = self.marked - {seat} if train == seat else self.marked
        after = replace(self, tiles=(*self.tiles, tile), trains=tuple(trains), marked=marked)
        opens = tile.is_double and not after.used_up(inner)
        return replace(after, open_double=train if opens else None)

    def goes_on(self, seat: int, held: Tiles) -> bool:
        if self.open_double is not None:
            return True
        chaining = self.rules.chain and seat not in self.started and not self.covering
        return chaining and any(self.tip(seat) in tile for tile in held)

    def turn_over(self, seat: int, passed: bool) -> Self:
        counts = not (self.rules.chain and self.covering)
        return replace(
            self,
            marked=self.marked | {seat} if passed else self.marked,
            started=self.started | {seat} if counts else self.started,
            covering=self.open_double is not None,
        )
