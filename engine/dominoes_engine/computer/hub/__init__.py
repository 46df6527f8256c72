"""The computer players and the tutor of the hub games."""

from dominoes_engine.computer.hub.chains import chain_in_order
from dominoes_engine.computer.hub.players import PLAYERS, Player, choose
from dominoes_engine.computer.hub.tutor import HubTutor

__all__ = ["PLAYERS", "HubTutor", "Player", "chain_in_order", "choose"]
