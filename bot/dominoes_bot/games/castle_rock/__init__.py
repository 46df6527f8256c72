"""Castle Rock."""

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
    return Request(_daily(now) if deal == "daily" else Options(deal == "winnable"))


def _daily(now: float) -> Options:
    return Options(daily=today(now))


def _score(options: Options, public: PublicView, seat: int, seconds: float) -> Score:
    left, helped = len(public.row) + public.stock, bool(public.undos or public.hints)
    return Score("tiles_left", left, helped, seconds)


def _worded(unit: str, n: int) -> str:
    return ngettext("{n} tile left", "{n} tiles left", n) if n else _("cleared")


KIND = register(
    Kind(
        key="castle-rock",
        players=range(1, 2),
        standard=Options(winnable=True),
        start=lambda options, players: CastleRock(players, options.winnable is not False),
        view=CastleRockView(),
        load=Options,
        again=lambda options, now: _daily(now) if options.daily else options,
        clocked=False,
        command=Command("Solitaire: clear a row of all 28 tiles", _request, _PRESETS),
        bests=Bests(_score, _worded),
        daily=Daily(lambda options: options.daily, partial(_request, deal="daily")),
    )
)
