"""Concentration (Memory): turn up two tiles and hope they pair."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum
from itertools import combinations
from random import Random
from typing import NamedTuple

from dominoes_engine.errors import QUOTED, IllegalMove, Malformed, require
from dominoes_engine.game import Event, Events, Game, each_alone
from dominoes_engine.tiles import SET, Tile, Tiles, shuffled

PLAYERS = range(1, 5)
PAIRINGS = ("equal", "twelves")  # two tiles pair if they have equal pips, or twelve between them
# How many of the latest picks each level of the computer remembers. None is all of them.
MEMORY = {"easy": 3, "medium": 8, "hard": 18, "expert": None}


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
    aside: Tiles  # left out, because they could have no partner


@dataclass(frozen=True, slots=True)
class Picked(Event):
    kind = "concentration-picked"
    seat: int
    index: int
    tile: Tile
    paired: bool  # it is the second tile of a turn, and pairs with the first
    instant: bool = False


class Cell(NamedTuple):
    tile: Tile | None  # None while face down
    taken_by: int | None  # the seat that paired it


@dataclass(frozen=True, slots=True)
class PublicView:
    pairing: str
    cells: tuple[Cell, ...]
    showing: tuple[Picked, ...]  # the picks that are face up, two to a turn
    scores: tuple[int, ...]  # each seat's pairs
    turns: int  # how many have been finished, by all seats together
    turn: int | None  # None before the deal and after the end

    @property
    def up(self) -> tuple[int, ...]:
        """The places in the grid that are face up."""
        return tuple(dict.fromkeys(pick.index for pick in self.showing))

    @property
    def first(self) -> int | None:
        """The place of the tile that is waiting for a partner, in the middle of a turn."""
        return self.showing[-1].index if len(self.showing) % 2 else None

    @property
    def picks(self) -> tuple[Pick, ...]:
        """What the seat on turn may turn up, a mismatch that is still showing included."""
        left = (index for index, cell in enumerate(self.cells) if cell.taken_by is None)
        return tuple(Pick(index) for index in left if index != self.first)


@dataclass(frozen=True, slots=True)
class SeatView:
    """What a perfect memory holds. It is not public, so that no message can give it away."""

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
    picked: tuple[int, ...] = ()  # every place picked so far, two to a turn
    showing: tuple[Picked, ...] = ()
    turn: int = 0

    def __post_init__(self) -> None:
        require("players", self.players, PLAYERS)
        require("pairing", self.pairing, PAIRINGS)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return each_alone(self.players)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self.taken_by.count(seat) // 2 for seat in range(self.players))

    @property
    def turns(self) -> int:
        """How many turns have been finished. It is the score of someone who plays alone."""
        return len(self.picked) // 2

    @property
    def winners(self) -> tuple[int, ...] | None:
        is_cleared = self.grid and None not in self.taken_by
        return self.leaders if is_cleared else None

    @property
    def to_act(self) -> tuple[int, ...]:
        return (self.turn,) if None in self.taken_by else ()

    def deal(self, rng: Random) -> Events:
        aside: Tiles = ()
        if self.pairing == "equal":
            # A total that occurs an odd number of times would leave a tile with no partner.
            by_total = ([tile for tile in SET if tile.pips == total] for total in range(13))
            aside = tuple(rng.choice(tiles) for tiles in by_total if len(tiles) % 2 == 1)
        in_play = tuple(tile for tile in SET if tile not in aside)
        return (Dealt(shuffled(rng, in_play), aside),)

    def moves(self, seat: int) -> tuple[Pick, ...]:
        return self.public().picks if seat in self.to_act else ()

    def parse(self, text: str) -> Pick:
        if not (pick := re.fullmatch(r"pick ([0-9]{1,2})", text)):
            raise Malformed(f"{text[:QUOTED]!r} is not a move: write pick INDEX")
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
            by_nobody = (None,) * len(event.grid)
            return replace(self, grid=event.grid, aside=event.aside, taken_by=by_nobody)
        assert isinstance(event, Picked)
        ends_turn = self._first is not None
        still_up = self.showing if ends_turn or event.instant else ()
        after = replace(self, picked=(*self.picked, event.index), showing=(*still_up, event))
        if event.paired:  # which earns another turn
            taken_by = list(self.taken_by)
            for index in after.picked[-2:]:
                taken_by[index] = event.seat
            return replace(after, taken_by=tuple(taken_by))
        if ends_turn:
            return replace(after, turn=(self.turn + 1) % self.players)
        return after

    def public(self) -> PublicView:
        up = {pick.index for pick in self.showing}
        cells = tuple(
            Cell(tile if index in up or taker is not None else None, taker)
            for index, (tile, taker) in enumerate(zip(self.grid, self.taken_by, strict=True))
        )
        turn = self.turn if self.to_act else None
        return PublicView(self.pairing, cells, self.showing, self.scores, self.turns, turn)

    def view(self, seat: int) -> SeatView:
        return SeatView(self.public(), tuple((index, self.grid[index]) for index in self.picked))

    @property
    def _first(self) -> int | None:
        """The place of the tile that is waiting for a partner, in the middle of a turn."""
        return self.picked[-1] if len(self.picked) % 2 else None


def choose(view: SeatView, level: str, rng: Random) -> Pick:
    """Take a pair that is remembered, or else look somewhere new."""
    public = view.public
    span = MEMORY[level]
    remembered = dict(view.shown[-span:] if span else view.shown)
    known = {pick: remembered[pick.index] for pick in public.picks if pick.index in remembered}
    if public.first is None:
        pairs = combinations(known, 2)
        sure = [one for one, other in pairs if is_pair(public.pairing, known[one], known[other])]
    else:
        waiting = remembered[public.first]
        sure = [pick for pick, tile in known.items() if is_pair(public.pairing, waiting, tile)]
    unknown = [pick for pick in public.picks if pick not in known]
    return replace(rng.choice(sure or unknown), instant=True)
