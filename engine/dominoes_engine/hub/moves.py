"""The moves of a hub game, and how they are written."""

import re
from dataclasses import dataclass
from enum import Enum

from dominoes_engine import moves
from dominoes_engine.moves import Draw, Pass, parse_draw_or_pass, tidied
from dominoes_engine.tiles import Tile, TileSet

End = str  # as a record writes it: `train2` or `mexican`, or in Chicken Foot the number matched


@dataclass(frozen=True, slots=True)
class Play(moves.Play):
    end: End

    def __str__(self) -> str:
        return f"play {self.tile} {self.end}"


Move = Play | Draw | Pass


class Foul(Enum):
    NOT_HELD = "the tile is not in that seat's hand"
    NO_SUCH_END = "a tile must be played on an open end"
    NO_MATCH = "the tile does not match the number at that end"
    FIRST_TURN = "on a first turn, only your own train can be played on"
    NOT_MARKED = "another seat's train can be played on only while it is marked"
    DOUBLE_IS_OPEN = "the open double must be covered before anything else"
    TOES_ARE_OWED = "the last double must have all its toes before anything else"
    MUST_PLAY = "a player who can play must play"
    MUST_DRAW = "a stuck player must draw a tile before passing"
    NO_DRAWING = "a stuck player draws only one tile, and none from an empty boneyard"


_PLAY = re.compile(r"play (?P<tile>.+) (?P<end>mexican|train[0-9]|1?[0-9])")


def parse_move(text: str, tile_set: TileSet) -> Move:
    """Read a move such as `play 12|5 train2`, or raise `Malformed`."""
    if play := _PLAY.fullmatch(tidied(text)):
        return Play(Tile.parse(play["tile"], tile_set), play["end"])
    return parse_draw_or_pass(text)
