"""What the user docs offer to other programs: library names, settings, commands and metrics."""

import pkgutil

import typer

from dominoes_bot.cli import app
from dominoes_bot.metrics import Metrics
from dominoes_bot.settings import Settings

# The names that library.md and computer.md show, by the module or class that has them.
LIBRARY = {
    "dominoes_engine": "SET Tile Game Malformed IllegalMove BadRules BadRecord",
    "dominoes_engine:Tile": "parse pips is_double",
    "dominoes_engine:Game": (
        "deal decide fold play parse moves forced public view needs_deal to_act scores winners"
    ),
    "dominoes_engine.errors": "IllegalMove",
    "dominoes_engine.tiles": "TileSet",
    "dominoes_engine.shuffle": "Shuffle",
    "dominoes_engine.catalogue": "GAMES replay",
    "dominoes_engine.line": "GAMES Match Rules",
    "dominoes_engine.line:Match": "deal_these",
    "dominoes_engine.line:Rules": "house tile_set",
    "dominoes_engine.line:SeatView": "hand public moves",
    "dominoes_engine.line:PublicView": "line turns scores tile_counts",
    "dominoes_engine.hub": "GAMES Match Rules",
    "dominoes_engine.pastimes": "War CastleRock Concentration FlashCards",
    "dominoes_engine.computer": "choose",
    "dominoes_engine.computer.line_tutor": "LineTutor",
    "dominoes_engine.computer.hub": "choose PLAYERS HubTutor",
}


def library():
    for place, names in LIBRARY.items():
        owner = pkgutil.resolve_name(place)
        joint = "." if ":" in place else ":"
        for name in names.split():
            if hasattr(owner, name):
                yield f"{place}{joint}{name}", []


def settings():
    for name in Settings.model_fields:
        yield f"setting {name}", []


def commands():
    for name, command in typer.main.get_command(app).commands.items():
        for option in command.params:
            yield f"dominoes-bot {name} {option.opts[0]}", []
        yield f"dominoes-bot {name}", [each.name for each in command.params if each.required]


def metrics():
    kept = Metrics(lambda: 0, lambda: 0)
    kept.errors.labels(cause="bug")  # a metric with labels has no sample until it is used
    for metric in kept.registry.collect():
        if metric.name.startswith("dominoes_"):
            yield f"metric {metric.name}", sorted(metric.samples[0].labels)


def surface():
    """Each thing on offer, with the arguments that a command needs or the labels of a metric."""
    return dict([*library(), *settings(), *commands(), *metrics()])
