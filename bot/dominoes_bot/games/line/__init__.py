"""The line games, which differ only in their rules."""

from dataclasses import asdict
from typing import Any

from dominoes_bot.games.hand_by_hand import register_game
from dominoes_bot.games.hand_by_hand.queued import QueuedTile
from dominoes_bot.games.line.billing import BILLINGS
from dominoes_bot.games.line.view import LineView
from dominoes_bot.model.kind import AnyKind, Json
from dominoes_engine import TileSet
from dominoes_engine.line import GAMES, Rules
from dominoes_engine.line.rules import Award, Blocked, Lead, Scored

_STORED_BY_NAME = {"lead": Lead, "blocked": Blocked, "award": Award}


def _dump(rules: Rules) -> Json:
    """A table stores its whole rules, so that no later change to the game can reach its match."""
    stored = asdict(rules)
    del stored["takes"]
    for field in _STORED_BY_NAME:
        stored[field] = stored[field].name
    stored["targets"] = [rules.targets.start, rules.targets.stop]
    stored["tile_set"] = rules.tile_set.top
    return stored


def _load(**stored: Any) -> Rules:
    for field, enum in _STORED_BY_NAME.items():
        stored[field] = enum[stored[field]]
    stored["deals"] = tuple((players, size) for players, size in stored["deals"])
    stored["targets"] = range(*stored["targets"])
    stored["tile_set"] = TileSet(stored["tile_set"])
    stored["bonuses"] = tuple(map(Scored, stored.get("bonuses", ())))  # release 1.0.0 had none
    return Rules(**stored)


def kind_of(standard: Rules) -> AnyKind:
    return register_game(
        standard, LineView(standard.game), _load, _dump, QueuedTile(plays_only_moves=False)
    )


KINDS = [kind_of(GAMES[key]) for key in BILLINGS]
