"""A game of Castle Rock: the row, the stock, and the way back."""

from dataclasses import dataclass, replace
from itertools import takewhile
from random import Random
from typing import NamedTuple

from dominoes_engine.errors import YES_OR_NO, IllegalMove, require
from dominoes_engine.game import Event, Events, Game
from dominoes_engine.pastimes.castle_rock.moves import (
    Action,
    Foul,
    Move,
    Remove,
    parse_move,
    removals,
)
from dominoes_engine.pastimes.castle_rock.solver import solve
from dominoes_engine.tiles import SET, Tile, Tiles

SHORTEST_ROW = 3  # the row is filled up to this from the stock


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    kind = "castle-rock-dealt"
    row: Tiles
    stock: Tiles


@dataclass(frozen=True, slots=True)
class Added(Event):
    kind = "castle-rock-added"
    tile: Tile


@dataclass(frozen=True, slots=True)
class Removed(Event):
    kind = "castle-rock-removed"
    index: int
    count: int
    refill: Tiles  # added from the stock, because the row had become too short


@dataclass(frozen=True, slots=True)
class Undone(Event):
    kind = "castle-rock-undone"


@dataclass(frozen=True, slots=True)
class Hinted(Event):
    kind = "castle-rock-hinted"
    advice: str  # a move, or nothing when the deal could never be won


class Position(NamedTuple):
    row: Tiles
    stock: Tiles

    def is_lost(self) -> bool:
        return solve(self.row + self.stock) is None


@dataclass(frozen=True, slots=True)
class PublicView:
    row: Tiles
    stock: int  # how many tiles are still to be added
    removed: int
    winnable: bool  # the deal was proved to be winnable
    undos: int
    hints: int
    hinted: bool  # a hint has been given in this position
    hint: Move | None  # that hint; None also if it was that the deal could never be won
    moves: tuple[Move, ...]

    @property
    def removals(self) -> tuple[Remove, ...]:
        return removals(self.row)


@dataclass(frozen=True, slots=True, repr=False)  # no repr, so no tile can reach a log line
class CastleRock(Game[Move, PublicView, PublicView]):
    event_types = (Dealt, Added, Removed, Undone, Hinted)

    players: int = 1
    winnable: bool = True
    daily: str = ""  # a date; if given, it alone decides the deal, which anyone can then work out

    positions: tuple[Position, ...] = ()  # from the deal to now, less those undone
    undos: int = 0
    hints: int = 0
    advice: str | None = None  # the hint given in this position

    def __post_init__(self) -> None:
        require("players", self.players, range(1, 2))
        require("winnable", self.winnable, YES_OR_NO)

    @property
    def row(self) -> Tiles:
        return self.positions[-1].row if self.positions else ()

    @property
    def stock(self) -> Tiles:
        return self.positions[-1].stock if self.positions else SET

    @property
    def assisted(self) -> bool:
        """Whether the player has used an undo or a hint, which marks the result."""
        return bool(self.undos or self.hints)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return ((0,),)

    @property
    def scores(self) -> tuple[int, ...]:
        return (len(SET) - len(self.row) - len(self.stock),)

    @property
    def winners(self) -> tuple[int, ...] | None:
        """A loss is as final as a win: a result that could be undone could not be recorded."""
        if self.stock or removals(self.row):
            return None
        return () if self.row else (0,)

    @property
    def to_act(self) -> tuple[int, ...]:
        return (0,) if self.positions and self.winners is None else ()

    def deal(self, rng: Random) -> Events:
        rng = Random(self.daily) if self.daily else rng
        while True:
            # Only `random` is promised to repeat from a seed in every Python, as a daily deal must.
            tiles = tuple(sorted(SET, key=lambda _tile: rng.random()))
            if not self.winnable or solve(tiles) is not None:
                return (Dealt(tiles[:SHORTEST_ROW], tiles[SHORTEST_ROW:]),)

    def moves(self, seat: int) -> tuple[Move, ...]:
        if seat not in self.to_act:
            return ()
        return (*removals(self.row), *(action for action in Action if not self._foul(action)))

    def parse(self, text: str) -> Move:
        return parse_move(text)

    def _foul(self, move: Move) -> Foul | None:
        match move:
            case Action.ADD:
                return None if self.stock else Foul.EMPTY_STOCK
            case Action.UNDO:
                return None if len(self.positions) > 1 else Foul.NOTHING_TO_UNDO
            case Action.HINT:
                return None if self.advice is None else Foul.ALREADY_HINTED
            case Action.REWIND:
                return None if self.advice == Action.UNDO else Foul.NO_WAY_BACK
            case Remove():
                return None if move in removals(self.row) else Foul.NO_MATCH

    def _decide(self, seat: int, move: Move) -> Events:
        if foul := self._foul(move):
            raise IllegalMove(foul)
        match move:
            case Action.ADD:
                return (Added(self.stock[0]),)
            case Action.UNDO:
                return (Undone(),)
            case Action.REWIND:
                lost = takewhile(Position.is_lost, reversed(self.positions))
                return tuple(Undone() for _position in lost)
            case Action.HINT:
                advice = hint(self)
                return (Hinted("" if advice is None else str(advice)),)
            case Remove(index, count):
                short_by = max(0, SHORTEST_ROW - len(move.leaves(self.row)))
                return (Removed(index, count, self.stock[:short_by]),)

    def apply(self, event: Event) -> "CastleRock":
        match event:
            case Dealt(row, stock):
                return self._moved_to(row, stock)
            case Added(tile):
                return self._moved_to((*self.row, tile), self.stock[1:])
            case Removed(index, count, refill):
                left = Remove(index, count).leaves(self.row)
                return self._moved_to(left + refill, self.stock[len(refill) :])
            case Hinted(advice):
                return replace(self, hints=self.hints + 1, advice=advice)
        assert isinstance(event, Undone)
        return replace(self, positions=self.positions[:-1], undos=self.undos + 1, advice=None)

    def public(self) -> PublicView:
        return PublicView(
            row=self.row,
            stock=len(self.stock),
            removed=self.scores[0],
            winnable=self.winnable,
            undos=self.undos,
            hints=self.hints,
            hinted=self.advice is not None,
            hint=parse_move(self.advice) if self.advice else None,
            moves=self.moves(0),
        )

    def view(self, seat: int) -> PublicView:
        return self.public()

    def _moved_to(self, row: Tiles, stock: Tiles) -> "CastleRock":
        return replace(self, positions=(*self.positions, Position(row, stock)), advice=None)


def hint(game: CastleRock) -> Move | None:
    """Return a step towards a win: an undo if it has slipped away, and None if there never was."""
    if not game.to_act:
        return None
    if solution := solve(game.row + game.stock):
        removal = solution[0]
        has_both_neighbours = removal.index + 1 < len(game.row)
        return removal if has_both_neighbours else Action.ADD
    return None if game.positions[0].is_lost() else Action.UNDO
