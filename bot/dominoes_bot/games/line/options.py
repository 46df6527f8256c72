"""A table stores its whole rules, so that no later change to the game can reach its match."""

from dataclasses import asdict, replace
from typing import Any

from dominoes_bot.model.kind import Json
from dominoes_engine import TileSet
from dominoes_engine.line.events import Scored
from dominoes_engine.line.rules import Award, Blocked, Lead, Rules

_NAMED = {"lead": Lead, "blocked": Blocked, "award": Award}


def dump(rules: Rules) -> Json:
    stored = asdict(rules)
    del stored["takes"]
    stored |= {name: stored[name].name for name in _NAMED}
    targets = [rules.targets.start, rules.targets.stop]
    return stored | {"targets": targets, "tile_set": rules.tile_set.top}


def load(deals: list[list[int]], targets: list[int], tile_set: int, **stored: Any) -> Rules:
    stored |= {name: kind[stored[name]] for name, kind in _NAMED.items()}
    stored["bonuses"] = tuple(map(Scored, stored.get("bonuses", ())))
    return Rules(
        deals=tuple((players, size) for players, size in deals),
        targets=range(*targets),
        tile_set=TileSet(tile_set),
        **stored,
    )


def fit(rules: Rules) -> Rules:
    deals = ((n, min(size, len(rules.set_for(n).tiles) // n)) for n, size in rules.deals)
    return replace(rules, deals=tuple(deals))
