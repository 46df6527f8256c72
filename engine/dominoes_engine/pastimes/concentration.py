"""Concentration (Memory): turn up two tiles and hope they pair."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum
from itertools import combinations
from random import Random
from typing import NamedTuple

from dominoes_engine.errors import IllegalMove, Malformed, require
from dominoes_engine.game import Event, Events, Game
from dominoes_engine.pastimes.common import best_placed, lone_sides, require_choice
from dominoes_engine.tiles import SET, Tile, Tiles, shuffled

PLAYERS = range(1, 5)
PAIRINGS = ("equal", "twelves")
MEMORY = {"easy": 3, "medium": 8, "hard": 18, "expert": None}  # how many picks back; None is all


def is_pair(pairing: str, one: Tile, other: Tile) -> bool:
    return one.pips == other.pips if pairing == "equal" else one.pips + other.pips == 12


@dataclass(frozen=True, slots=True)
class Pick:
    index: int  # in the grid, from 0
    # A computer picks before anyone has had time to look, so what is face up stays up.
    instant: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        return f"pick {self.index}"


class Foul(Enum):
    NO_TILE = "there is no tile at that place"
    ALREADY_UP = "the second tile of a turn must differ from the first"


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    kind = "concentration-dealt"
    grid: Tiles
    aside: Tiles


@dataclass(frozen=True, slots=True)
class Picked(Event):
    kind = "concentration-picked"
    seat: int
    index: int
    tile: Tile
    paired: bool
    instant: bool = False


class Cell(NamedTuple):
    tile: Tile | None  # None while face down
    taken_by: int | None


@dataclass(frozen=True, slots=True)
class PublicView:
    pairing: str
    cells: tuple[Cell, ...]
    showing: tuple[Picked, ...]  # two to a turn, since a person last began one
    scores: tuple[int, ...]  # pairs
    turns: int  # finished, by all seats together
    turn: int | None  # None before the deal and after the end

    @property
    def up(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(pick.index for pick in self.showing))

    @property
    def first(self) -> int | None:
        """The tile waiting for a partner."""
        return self.showing[-1].index if len(self.showing) % 2 else None

    @property
    def picks(self) -> tuple[Pick, ...]:
        """What the seat on turn may turn up, a mismatch that is still showing included."""
        left = (index for index, cell in enumerate(self.cells) if cell.taken_by is None)
        return tuple(Pick(index) for index in left if index != self.first)


@dataclass(frozen=True, slots=True)
class SeatView:
    """What a perfect memory holds, kept from the public view so that no message can tell it."""

    public: PublicView
    shown: tuple[tuple[int, Tile], ...]  # every pick so far, oldest first


@dataclass(frozen=True, slots=True, repr=False)  # no repr, so no tile can reach a log line
class Concentration(Game[Pick, PublicView, SeatView]):
    event_types = (Dealt, Picked)

    players: int = 1
    pairing: str = "equal"

    grid: Tiles = ()
    aside: Tiles = ()
    taken_by: tuple[int | None, ...] = ()
    picked: tuple[int, ...] = ()  # two to a turn
    showing: tuple[Picked, ...] = ()
    turn: int = 0

    def __post_init__(self) -> None:
        require("players", self.players, PLAYERS)
        require_choice("pairing", self.pairing, PAIRINGS)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return lone_sides(self.players)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self.taken_by.count(seat) // 2 for seat in range(self.players))

    @property
    def turns(self) -> int:
        """The score of someone playing alone; fewer is better."""
        return len(self.picked) // 2

    @property
    def winners(self) -> tuple[int, ...] | None:
        return best_placed(self.scores) if self.grid and None not in self.taken_by else None

    @property
    def to_act(self) -> tuple[int, ...]:
        return (self.turn,) if None in self.taken_by else ()

    def deal(self, rng: Random) -> Events:
        aside: Tiles = ()
        if self.pairing == "equal":
            # A total that occurs an odd number of times would leave a tile with no partner.
            totals = ([tile for tile in SET if tile.pips == total] for total in range(13))
            aside = tuple(rng.choice(tiles) for tiles in totals if len(tiles) % 2)
        return (Dealt(shuffled(rng, tuple(tile for tile in SET if tile not in aside)), aside),)

    def moves(self, seat: int) -> tuple[Pick, ...]:
        return self.public().picks if seat in self.to_act else ()

    def parse(self, text: str) -> Pick:
        if not (pick := re.fullmatch(r"pick ([0-9]{1,2})", text)):
            raise Malformed(f"{text[:40]!r} is not a move: write pick INDEX")
        return Pick(int(pick[1]))

    def _decide(self, seat: int, move: Pick) -> Events:
        index = move.index
        if index not in range(len(self.grid)) or self.taken_by[index] is not None:
            raise IllegalMove(Foul.NO_TILE)
        if index == self._first:
            raise IllegalMove(Foul.ALREADY_UP)
        tile = self.grid[index]
        paired = self._first is not None and is_pair(self.pairing, self.grid[self._first], tile)
        return (Picked(seat, index, tile, paired, move.instant),)

    def apply(self, event: Event) -> "Concentration":
        if isinstance(event, Dealt):
            taken_by = (None,) * len(event.grid)
            return replace(self, grid=event.grid, aside=event.aside, taken_by=taken_by)
        assert isinstance(event, Picked)
        staying = self.showing if event.instant or self._first is not None else ()
        after = replace(self, picked=(*self.picked, event.index), showing=(*staying, event))
        if event.paired:
            pair = after.picked[-2:]
            takers = (event.seat if i in pair else seat for i, seat in enumerate(self.taken_by))
            return replace(after, taken_by=tuple(takers))
        return after if self._first is None else replace(after, turn=(self.turn + 1) % self.players)

    def public(self) -> PublicView:
        up = {pick.index for pick in self.showing}
        cells = tuple(
            Cell(tile if index in up or taker is not None else None, taker)
            for index, (tile, taker) in enumerate(zip(self.grid, self.taken_by, strict=True))
        )
        turn = next(iter(self.to_act), None)
        return PublicView(self.pairing, cells, self.showing, self.scores, self.turns, turn)

    def view(self, seat: int) -> SeatView:
        return SeatView(self.public(), tuple((index, self.grid[index]) for index in self.picked))

    @property
    def _first(self) -> int | None:
        return self.picked[-1] if len(self.picked) % 2 else None


def choose(view: SeatView, level: str, rng: Random) -> Pick:
    """Take a pair that is remembered, or else look somewhere new."""
    table, span = view.public, MEMORY[level]
    remembered = dict(view.shown[-span:] if span else view.shown)
    known = {pick: remembered[pick.index] for pick in table.picks if pick.index in remembered}
    if table.first is None:
        pairs = combinations(known, 2)
        sure = [one for one, other in pairs if is_pair(table.pairing, known[one], known[other])]
    else:
        waiting = remembered[table.first]
        sure = [pick for pick, tile in known.items() if is_pair(table.pairing, waiting, tile)]
    chosen = rng.choice(sure or [pick for pick in table.picks if pick not in known])
    return replace(chosen, instant=True)
