"""Castle Rock: its command, its best scores and its registration."""

from functools import partial

from discord import app_commands

from dominoes_bot.club.calendar import today
from dominoes_bot.games.castle_rock.view import CastleRockView, Options
from dominoes_bot.games.commands import choices
from dominoes_bot.model.kind import (
    Bests,
    Command,
    Daily,
    Json,
    Kind,
    Request,
    Score,
    register,
)
from dominoes_bot.ui.language import N_, _, ngettext
from dominoes_engine.pastimes.castle_rock import CastleRock, PublicView

_DEALS = {"winnable": N_("Winnable"), "daily": N_("Daily"), "random": N_("Random")}
_PRESETS: dict[str, Json] = {N_("Play"): {}, N_("Today's deal"): {"deal": "daily"}}


@app_commands.describe(deal="Which deal (default: one that can be won)")
@app_commands.choices(deal=choices(_DEALS))
def _request(now: float, deal: str = "winnable") -> Request[Options]:
    if deal == "daily":
        return Request(Options(daily=today(now)))
    return Request(Options(winnable=deal == "winnable"))


def _start(options: Options, players: int) -> CastleRock:
    return CastleRock(players, winnable=options.winnable is not False)


def _score(options: Options, public: PublicView, seat: int, seconds: float) -> Score:
    left = len(public.row) + public.stock
    helped = public.undos > 0 or public.hints > 0
    return Score("tiles_left", left, helped, seconds)


def _worded(unit: str, left: int) -> str:
    return ngettext("{n} tile left", "{n} tiles left", left) if left else _("cleared")


KIND = register(
    Kind(
        key="castle-rock",
        players=range(1, 2),
        standard=Options(winnable=True),
        start=_start,
        view=CastleRockView(),
        load=Options,
        clocked=False,
        command=Command("Solitaire: clear a row of all 28 tiles", _request, _PRESETS),
        bests=Bests(_score, _worded),
        daily=Daily(day=lambda options: options.daily, at=partial(_request, deal="daily")),
    )
)
