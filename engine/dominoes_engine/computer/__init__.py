"""The computer players and the coach. They are given one seat's view and nothing else."""

from dominoes_engine.computer.coach import Mistake, hint, review
from dominoes_engine.computer.players import LEVELS, PLAYERS, Player, choose
from dominoes_engine.computer.reasons import Advice, Reason

__all__ = ["LEVELS", "PLAYERS", "Advice", "Mistake", "Player", "Reason", "choose", "hint", "review"]
