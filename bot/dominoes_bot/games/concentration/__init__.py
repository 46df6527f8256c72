"""Concentration: its command, its best scores and its registration."""

from discord import app_commands

from dominoes_bot.games.commands import FRIENDS, choices
from dominoes_bot.games.concentration.view import PAIRING_NAMES, ConcentrationView, Options
from dominoes_bot.model.kind import Bests, Command, Computer, Json, Kind, Request, Score, register
from dominoes_bot.ui.language import N_, ngettext
from dominoes_engine.pastimes.concentration import PLAYERS, Concentration, PublicView, choose

_COMPUTERS = {
    "easy": N_("An easy computer"),
    "medium": N_("A medium computer"),
    "hard": N_("A hard computer"),
    "expert": N_("An expert computer"),
}
_PRESETS: dict[str, Json] = {
    N_("Play"): {},
    N_("Twelves"): {"pairing": "twelves"},
    N_("Play the computer"): {"against": "medium"},
    N_("Play friends"): {"against": "friends"},
}


@app_commands.describe(
    against="Who to play (default: nobody)", pairing="What makes a pair (default: equal totals)"
)
@app_commands.choices(against=choices(FRIENDS | _COMPUTERS), pairing=choices(PAIRING_NAMES))
def _request(now: float, against: str | None = None, pairing: str = "equal") -> Request[Options]:
    if against in _COMPUTERS:
        return Request(Options(pairing), players=2, level=against)
    if against in FRIENDS:
        return Request(Options(pairing), players=None)
    return Request(Options(pairing), players=1)


def _score(options: Options, public: PublicView, seat: int, seconds: float) -> Score | None:
    """A score is a cost, where less is better, so a count of pairs is negated."""
    if len(public.scores) == 1:
        return Score("turns", public.turns, seconds=seconds)
    return Score("pairs", -public.scores[seat]) if public.scores[seat] else None


def _worded(unit: str, cost: int) -> str:
    if unit == "turns":
        return ngettext("{n} turn", "{n} turns", cost)
    return ngettext("{n} pair", "{n} pairs", -cost)


KIND = register(
    Kind(
        key="concentration",
        players=PLAYERS,
        standard=Options(),
        start=lambda options, players: Concentration(players, options.pairing),
        view=ConcentrationView(),
        load=Options,
        command=Command(
            "Find the pairs among face-down tiles, alone or in turns", _request, _PRESETS
        ),
        computer=Computer(choose, stand_in=lambda view, rng: choose(view, "easy", rng)),
        bests=Bests(_score, _worded),
    )
)
