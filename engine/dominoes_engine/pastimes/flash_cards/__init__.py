"""The math games: tiles as flash cards, alone or as a race."""

from dominoes_engine.pastimes.flash_cards.answers import Answer
from dominoes_engine.pastimes.flash_cards.cards import Card
from dominoes_engine.pastimes.flash_cards.game import (
    OPERATIONS,
    PLAYERS,
    Attempt,
    FlashCards,
    Foul,
    PublicView,
    choose,
)

__all__ = [
    "OPERATIONS",
    "PLAYERS",
    "Answer",
    "Attempt",
    "Card",
    "FlashCards",
    "Foul",
    "PublicView",
    "choose",
]
