"""The hub games: Mexican Train and Chicken Foot."""

from dataclasses import asdict
from typing import Any

from dominoes_bot.games.hand_by_hand import register_game
from dominoes_bot.games.hand_by_hand.queued import QueuedTile
from dominoes_bot.games.hub.plan import TrainPlan
from dominoes_bot.games.hub.view import HubView
from dominoes_bot.model.kind import Json, Planning
from dominoes_engine.hub import GAMES, Rules


def _dump(rules: Rules) -> Json:
    """A table stores its whole rules, so that no later change to the game can reach its match."""
    stored = asdict(rules)
    del stored["takes"]
    return stored


def _load(**stored: Any) -> Rules:
    stored["deals"] = tuple(stored["deals"])
    return Rules(**stored)


def _planning(rules: Rules) -> Planning[Any, Any]:
    return TrainPlan() if rules.trains else QueuedTile(plays_only_moves=True)


KINDS = [
    register_game(rules, HubView(rules.game), _load, _dump, _planning(rules), penalties=True)
    for rules in GAMES.values()
]
