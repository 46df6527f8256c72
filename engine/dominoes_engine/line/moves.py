"""The moves of a line game, how they are written, and the ways in which a tile can be played."""

import re
from dataclasses import dataclass
from enum import Enum

from dominoes_engine import moves
from dominoes_engine.line.layout import End, Line
from dominoes_engine.line.rules import Rules
from dominoes_engine.moves import Draw, Pass, parse_draw_or_pass, tidied
from dominoes_engine.tiles import Tile, TileSet, halves


@dataclass(frozen=True, slots=True)
class Play(moves.Play):
    end: End | None = None  # None for the lead
    turned: bool = False  # the lead lies with its low half on the left

    def __str__(self) -> str:
        tile = f"{self.tile.low}|{self.tile.high}" if self.turned else str(self.tile)
        return f"play {tile} {self.end}" if self.end else f"play {tile}"


@dataclass(frozen=True, slots=True)
class GiveLead:
    """The leader lets their partner lead instead."""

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


_PLAY = re.compile(r"play (?P<tile>.+?)(?: (?P<end>left|right|top|bottom))?")


def parse_move(text: str, tile_set: TileSet) -> Move:
    """Read a move such as `play 6|5 left`, or raise `Malformed`. A lead lies as it is written."""
    words = tidied(text)
    if words == str(GiveLead()):
        return GiveLead()
    play = _PLAY.fullmatch(words)
    if not play:
        return parse_draw_or_pass(text)
    left, right = halves(play["tile"], tile_set)
    if play["end"]:
        return Play(Tile.of(left, right), End(play["end"]))
    return Play(Tile.of(left, right), turned=left < right)


def choices(rules: Rules, line: Line, tile: Tile) -> tuple[Play, ...]:
    """Return the ways to play a tile. Ways that come to the same position count as one."""
    if not line.laid:
        return (Play(tile),)
    ends = [end for end, number in line.ends.items() if number in tile]
    if len(ends) > 1:
        # Of equal ways the last is kept, which is on the shortest arm, so the line grows evenly.
        longest_first = sorted(ends, key=lambda end: -len(line.arm(end)))
        kept = {line.place(tile, end).outline(rules.fives): end for end in longest_first}
        ends = [end for end in ends if end in kept.values()]
    return tuple(Play(tile, end) for end in ends)
