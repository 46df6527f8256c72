"""The moves of a line game, how they are written, and which are open to a hand."""

import re
from dataclasses import dataclass
from enum import Enum

from dominoes_engine.errors import Malformed
from dominoes_engine.line.layout import End, Line
from dominoes_engine.line.rules import Rules
from dominoes_engine.moves import STUCK, Draw, Pass
from dominoes_engine.tiles import DOUBLE_SIX, Tile, TileSet, halves

__all__ = [
    "Draw",
    "Foul",
    "GiveLead",
    "Move",
    "Pass",
    "Play",
    "choices",
    "parse_move",
    "points_for",
]


@dataclass(frozen=True, slots=True)
class Play:
    tile: Tile
    end: End | None = None  # None for the lead
    turned: bool = False  # the lead lies with its low half on the left

    def __str__(self) -> str:
        tile = f"{self.tile.low}|{self.tile.high}" if self.turned else str(self.tile)
        return f"play {tile} {self.end}" if self.end else f"play {tile}"


@dataclass(frozen=True, slots=True)
class GiveLead:
    """To the partner."""

    def __str__(self) -> str:
        return "give lead"


Move = Play | Draw | Pass | GiveLead


class Foul(Enum):
    NOT_HELD = "the tile is not in that seat's hand"
    FORCED_LEAD = "the highest double, or else the heaviest tile, must lead"
    LEAD_HAS_NO_END = "the first tile of a hand is played without an end"
    NO_SUCH_END = "a tile must be played on an open end"
    NO_MATCH = "the tile does not match the number at that end"
    MUST_PLAY = "a player who can play must play"
    MUST_DRAW = "a stuck player must draw while the boneyard has tiles"
    NO_DRAWING = "nobody draws in a block game or from an empty boneyard"
    LEAD_IS_KEPT = "the lead cannot be given away now"


_PLAY = re.compile(rf"play (.+?)(?: ({'|'.join(End)}))?")


def parse_move(text: str, tile_set: TileSet = DOUBLE_SIX) -> Move:
    words = " ".join(text.lower().split())
    if words in STUCK:
        return STUCK[words]
    if words == str(GiveLead()):
        return GiveLead()
    if not (play := _PLAY.fullmatch(words)):
        raise Malformed(f"{text[:40]!r} is not a move: write play TILE END, draw or pass")
    left, right = halves(play[1], tile_set)
    end = End(play[2]) if play[2] else None
    return Play(Tile.of(left, right), end, turned=end is None and left < right)


def points_for(rules: Rules, line: Line, on_zero: bool = False) -> int:
    """What the play that made this line scores at once, in All Fives."""
    if not rules.fives or line.count % 5:
        return 0
    return 0 if on_zero and line.count < rules.first_score else line.count


def choices(rules: Rules, line: Line, tile: Tile) -> tuple[Play, ...]:
    """The ways to play a tile, less those that come to the same position and score."""
    if not line.laid:
        return (Play(tile),)
    ends = [end for end, number in line.ends.items() if number in tile]
    if len(ends) > 1:
        # Among equals the shortest arm is kept, so that the line grows evenly.
        longest_first = sorted(ends, key=lambda end: -len(line.arm(end)))
        kept = {_position(rules, line.place(tile, end)): end for end in longest_first}
        ends = [end for end in ends if end in kept.values()]
    return tuple(Play(tile, end) for end in ends)


def _position(rules: Rules, line: Line) -> tuple[tuple[int, int, bool], ...]:
    """All that the rest of the hand depends on, whichever way round the ends lie."""
    spinner = line.spinner
    return tuple(
        sorted(
            (number, line.worth(end) * rules.fives, bool(spinner) and line.tip(end) == spinner)
            for end, number in line.ends.items()
        )
    )
