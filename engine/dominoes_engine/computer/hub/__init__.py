"""The computer players and the coach of the hub games."""

from dominoes_engine.computer.hub.coach import Advice, Mistake, hint, review
from dominoes_engine.computer.hub.players import PLAYERS, Player, choose

__all__ = ["PLAYERS", "Advice", "Mistake", "Player", "choose", "hint", "review"]
