"""The games that are played around a hub: Mexican Train and Chicken Foot.

Everyone plays alone, and the lowest total of pips wins.
"""

from dominoes_engine.hub.feet import Feet
from dominoes_engine.hub.match import Match
from dominoes_engine.hub.moves import Move, Play
from dominoes_engine.hub.rules import GAMES, Rules
from dominoes_engine.hub.trains import MEXICAN, Trains, train_of
from dominoes_engine.hub.views import PublicView, SeatView
from dominoes_engine.moves import Draw, Pass, Turn
from dominoes_engine.views import HandResult

__all__ = [
    "GAMES",
    "MEXICAN",
    "Draw",
    "Feet",
    "HandResult",
    "Match",
    "Move",
    "Pass",
    "Play",
    "PublicView",
    "Rules",
    "SeatView",
    "Trains",
    "Turn",
    "train_of",
]
