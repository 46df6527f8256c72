"""The rules of the games and the computer players: no I/O, no clock, no dependencies."""

from dominoes_engine.errors import BadRecord, BadRules, IllegalMove, Malformed
from dominoes_engine.game import Event, Game
from dominoes_engine.tiles import SET, Tile, TileSet

__all__ = [
    "SET",
    "BadRecord",
    "BadRules",
    "Event",
    "Game",
    "IllegalMove",
    "Malformed",
    "Tile",
    "TileSet",
]
