"""The games in which nobody holds a hand: War, Castle Rock, Concentration and flash cards."""

from dominoes_engine.pastimes.castle_rock import CastleRock
from dominoes_engine.pastimes.concentration import Concentration
from dominoes_engine.pastimes.flash_cards import FlashCards
from dominoes_engine.pastimes.war import War

__all__ = ["CastleRock", "Concentration", "FlashCards", "War"]
