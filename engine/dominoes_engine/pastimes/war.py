"""War, or Freeze Out. Its only decision is how many tricks to turn at a time."""

from collections import deque
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import NamedTuple

from dominoes_engine.errors import QUOTED, YES_OR_NO, Malformed, require
from dominoes_engine.game import Event, Events, Game, each_alone
from dominoes_engine.tiles import SET, Tile, Tiles, shuffled

PLAYERS = range(2, 9)
SETS = range(1, 4)
# The most tricks in a game. Even a full one has a limit, since some deals go round for ever.
SHORT_GAME = 30
FULL_GAME = 5000


class Move(StrEnum):
    ONE = "turn 1"
    TEN = "turn 10"
    PLAY_OUT = "play out"


_TRICKS = {Move.ONE: 1, Move.TEN: 10, Move.PLAY_OUT: FULL_GAME}


class Trick(NamedTuple):
    seats: tuple[int, ...]  # in the order they turned, so the leader first
    tiles: Tiles
    taker: int

    @property
    def lead_numbers(self) -> tuple[int, ...]:
        """The numbers on the leader's tile: two, or one for a double."""
        return tuple(dict.fromkeys(self.tiles[0]))

    def tile_of(self, seat: int) -> Tile:
        return self.tiles[self.seats.index(seat)]


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    kind = "war-dealt"
    rows: tuple[Tiles, ...]
    aside: Tiles  # left over once the rows are even


@dataclass(frozen=True, slots=True)
class Turned(Event):
    """Some tricks were turned. They are one event, so that a long war makes a short log."""

    kind = "war-turned"
    seat: int
    tricks: int
    last: Trick
    rows: tuple[Tiles, ...]


@dataclass(frozen=True, slots=True)
class PublicView:
    """Nobody looks at their own row, so this is each seat's view too."""

    row_sizes: tuple[int, ...]
    aside: int
    tricks: int  # turned so far
    limit: int  # the most tricks that there can be
    last: Trick | None
    winners: tuple[int, ...] | None


@dataclass(frozen=True, slots=True, repr=False)  # no repr, so no tile can reach a log line
class War(Game[Move, PublicView, PublicView]):
    event_types = (Dealt, Turned)

    players: int = 2
    sets: int = 1
    short: bool = False

    rows: tuple[Tiles, ...] = ()  # left to right; the right-most tile is turned next
    aside: Tiles = ()
    tricks: int = 0
    last: Trick | None = None

    def __post_init__(self) -> None:
        require("players", self.players, PLAYERS)
        require("sets", self.sets, SETS)
        require("short", self.short, YES_OR_NO)

    @property
    def limit(self) -> int:
        return SHORT_GAME if self.short else FULL_GAME

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return each_alone(self.players)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(len, self.rows)) if self.rows else (0,) * self.players

    @property
    def winners(self) -> tuple[int, ...] | None:
        still_in = [row for row in self.rows if row]
        is_over = self.tricks >= self.limit or len(still_in) == 1
        return self.leaders if is_over else None

    @property
    def to_act(self) -> tuple[int, ...]:
        """Anyone seated may turn, so that a person who is out can see the computers finish."""
        return tuple(range(self.players)) if self.rows and self.winners is None else ()

    def deal(self, rng: Random) -> Events:
        tiles = shuffled(rng, SET * self.sets)
        size = len(tiles) // self.players
        rows = tuple(tiles[seat * size : (seat + 1) * size] for seat in range(self.players))
        return (Dealt(rows, tiles[self.players * size :]),)

    def moves(self, seat: int) -> tuple[Move, ...]:
        return tuple(Move) if seat in self.to_act else ()

    def parse(self, text: str) -> Move:
        try:
            return Move(text)
        except ValueError:
            raise Malformed(f"{text[:QUOTED]!r} is not one of {', '.join(Move)}") from None

    def _decide(self, seat: int, move: Move) -> Events:
        rows = [deque(row) for row in self.rows]
        wanted = min(_TRICKS[move], self.limit - self.tricks)
        all_tiles = sum(self.scores)
        trick = _turn_trick(rows, leader=self.last.taker if self.last else 0)
        turned = 1
        while turned < wanted and len(rows[trick.taker]) < all_tiles:
            trick = _turn_trick(rows, leader=trick.taker)
            turned += 1
        return (Turned(seat, turned, trick, tuple(map(tuple, rows))),)

    def apply(self, event: Event) -> "War":
        if isinstance(event, Dealt):
            return replace(self, rows=event.rows, aside=event.aside)
        assert isinstance(event, Turned)
        return replace(self, rows=event.rows, tricks=self.tricks + event.tricks, last=event.last)

    def public(self) -> PublicView:
        return PublicView(
            self.scores, len(self.aside), self.tricks, self.limit, self.last, self.winners
        )

    def view(self, seat: int) -> PublicView:
        return self.public()


def _turn_trick(rows: list[deque[Tile]], leader: int) -> Trick:
    """Turn one trick, and move its tiles to the taker's row."""
    from_the_leader = (*range(leader, len(rows)), *range(leader))
    seats = [seat for seat in from_the_leader if rows[seat]]
    tiles = [rows[seat].pop() for seat in seats]
    high, low = tiles[0]
    taker = leader
    for seat, tile in zip(seats, tiles, strict=True):
        if high in tile or low in tile:
            taker = seat
    rows[taker].extendleft(tiles)
    return Trick(tuple(seats), tuple(tiles), taker)


def choose(view: PublicView, level: str, rng: Random) -> Move:
    """There is no skill in it, so a computer would play the game out."""
    return Move.PLAY_OUT
