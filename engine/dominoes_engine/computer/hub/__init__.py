"""The computer players and the tutor of the hub games."""

from dominoes_engine.computer.hub.players import PLAYERS, Player, choose
from dominoes_engine.computer.hub.tutor import HubTutor

__all__ = ["PLAYERS", "HubTutor", "Player", "choose"]
