"""The computer players and the tutors. They are given one seat's view and nothing else.

The players here are those of the line games. `computer.hub` has those of the hub games.
"""

from dominoes_engine.computer.players import LEVELS, PLAYERS, Player, choose

__all__ = ["LEVELS", "PLAYERS", "Player", "choose"]
