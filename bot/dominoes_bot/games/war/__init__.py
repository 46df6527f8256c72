"""War: its command, its best scores and its registration."""

from discord import app_commands
from discord.app_commands import Range

from dominoes_bot.games.commands import FRIENDS, choices
from dominoes_bot.games.war.view import Options, WarView
from dominoes_bot.model.kind import (
    DEFAULT_LEVEL,
    Bests,
    Command,
    Computer,
    Json,
    Kind,
    Request,
    Score,
    register,
)
from dominoes_bot.ui.language import N_, ngettext
from dominoes_engine.pastimes import war

_PRESETS: dict[str, Json] = {
    N_("Play the computer"): {"short": True},
    N_("A full war"): {},
    N_("Play friends"): {"against": "friends", "short": True},
}


@app_commands.describe(
    against="Who to play (default: the computer)",
    players="Seats at the table",
    sets="How many sets of tiles (default: one)",
    short="Stop after 30 tricks",
)
@app_commands.choices(against=choices({"computer": N_("The computer")} | FRIENDS))
def _request(
    now: float,
    against: str = "computer",
    players: Range[int, 2, 8] | None = None,
    sets: Range[int, 1, 3] = 1,
    short: bool = False,
) -> Request[Options]:
    if against in FRIENDS:
        return Request(Options(sets, short), players)
    return Request(Options(sets, short), players or 2, level=DEFAULT_LEVEL)


def _score(options: Options, public: war.PublicView, seat: int, seconds: float) -> Score | None:
    """A score is a cost, where less is better, so a count of tiles is negated."""
    if options.short:
        held = public.row_sizes[seat]
        return Score("tiles", -held) if held else None
    has_won = public.winners is not None and seat in public.winners
    return Score("tricks", public.tricks) if has_won else None


def _worded(unit: str, cost: int) -> str:
    if unit == "tiles":
        return ngettext("{n} tile", "{n} tiles", -cost)
    return ngettext("won in {n} trick", "won in {n} tricks", cost)


KIND = register(
    Kind(
        key="war",
        players=war.PLAYERS,
        standard=Options(),
        start=lambda options, players: war.War(players, options.sets, options.short),
        view=WarView(),
        load=Options,
        clocked=False,  # anyone seated can turn the tiles, so nobody can hold the others up
        command=Command(
            "Turn up tiles and take tricks: all luck, for two to eight", _request, _PRESETS
        ),
        computer=Computer(war.choose, stand_in=lambda view, rng: war.Move.PLAY_OUT),
        bests=Bests(_score, _worded),
    )
)
