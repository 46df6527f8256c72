"""The games that are played on a line of tiles: Draw, Block, All Fives and the partner games.

They have one implementation, and differ only in their `Rules`.
"""

from dominoes_engine.line.layout import End, Laid, Line
from dominoes_engine.line.match import Match, OneHand
from dominoes_engine.line.moves import GiveLead, Move, Play, parse_move
from dominoes_engine.line.rules import GAMES, Rules
from dominoes_engine.line.scoring import HandResult
from dominoes_engine.line.views import PublicView, SeatView
from dominoes_engine.moves import Draw, Pass, Turn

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
    "OneHand",
    "Pass",
    "Play",
    "PublicView",
    "Rules",
    "SeatView",
    "Turn",
    "parse_move",
]
