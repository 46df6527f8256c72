"""The line games: Draw, Block, All Fives and the partner games, as one implementation."""

from dominoes_engine.line.layout import End, Laid, Line
from dominoes_engine.line.match import Match
from dominoes_engine.line.moves import Draw, GiveLead, Move, Pass, Play, parse_move
from dominoes_engine.line.rules import GAMES, Rules
from dominoes_engine.line.scoring import HandResult
from dominoes_engine.line.views import PublicView, SeatView, Turn

__all__ = [
    "GAMES",
    "Draw",
    "End",
    "GiveLead",
    "HandResult",
    "Laid",
    "Line",
    "Match",
    "Move",
    "Pass",
    "Play",
    "PublicView",
    "Rules",
    "SeatView",
    "Turn",
    "parse_move",
]
