"""`/dominoes night`, and choosing a night's date."""

from dataclasses import replace
from functools import partial

from discord import app_commands
from discord.app_commands import Choice, Range

from dominoes_bot.chat import options
from dominoes_bot.chat.context import Context
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.views.names import tidy
from dominoes_bot.club.settings import DEFAULT_GAME
from dominoes_bot.features.nights import actions, announcements, dates, panels, planning, views
from dominoes_bot.features.nights.model import Format, Night, Phase
from dominoes_bot.features.nights.names import FORMAT_NAMES
from dominoes_bot.features.nights.organising import theirs
from dominoes_bot.features.nights.service import Nights
from dominoes_bot.games import KINDS, RANKED
from dominoes_bot.games.commands import choices
from dominoes_bot.model.kind import AnyKind, HouseRules
from dominoes_bot.model.table import LONG_CLOCK
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui.language import N_, _

HANDS = 4  # unless the organiser or the server's house rules say otherwise
CLOCK = 60  # unless the organiser says otherwise
LONGEST_NAME = 40
_TWO_SIDED = {
    key: kind
    for key, kind in RANKED.items()
    if len(kind.start(kind.standard, kind.players[0]).sides) == 2
}
_FOR_PAIRS = {key: kind for key, kind in _TWO_SIDED.items() if kind.players[0] == 4}
_DAYS = {
    "today": N_("Today"),
    "tomorrow": N_("Tomorrow"),
    "0": N_("Monday"),
    "1": N_("Tuesday"),
    "2": N_("Wednesday"),
    "3": N_("Thursday"),
    "4": N_("Friday"),
    "5": N_("Saturday"),
    "6": N_("Sunday"),
}
_ROUNDS = {1: N_("A day"), 3: N_("Three days"), 7: N_("A week"), 14: N_("Two weeks")}
_DESCRIPTION = "Run a tournament in this channel, or bring its message down"

routes = Routes()


@routes.command("night", _DESCRIPTION, Right.START_HERE)
@app_commands.rename(format_="format", round_="round")
@app_commands.describe(
    format_="Default: a knockout",
    game=options.GAME,
    hands="Hands in each match (default: the server's house rule, or 4)",
    clock=options.CLOCK,
    name="What to call it",
    start="Plan it; you pick the date and time next",
    round_="Make it a league, with this long for each round",
    length="How many rounds",
)
@app_commands.choices(
    format_=choices({str(key): name for key, name in FORMAT_NAMES.items()}),
    game=choices({key: kind.view.name for key, kind in _TWO_SIDED.items()}),
    start=choices(_DAYS),
)
@app_commands.choices(
    clock=[each for each in options.CLOCK_CHOICES if 0 < each.value < LONG_CLOCK],
    round_=[Choice(name=name, value=days) for days, name in _ROUNDS.items()],
)
async def night_command(
    context: Context,
    format_: str | None = None,
    game: str | None = None,
    hands: options.Hands | None = None,
    clock: int | None = None,
    name: Range[str, 1, 40] | None = None,
    start: str | None = None,
    round_: int | None = None,
    length: Range[int, 1, 30] | None = None,
) -> None:
    is_bare = not any([format_, game, hands, clock, name, start, round_, length])
    usual_format = Format.ROUND_ROBIN if round_ or length else Format.KNOCKOUT
    chosen = Format(format_ or usual_format)
    if length and chosen is Format.KNOCKOUT:
        raise Refused(_("A knockout takes as many rounds as it needs."))

    settings = context.settings
    kind = _game(game, settings.game, chosen)
    house = HouseRules(hands=hands or settings.house_for(kind).hands or HANDS)
    zone = settings.zone or "UTC"
    asked = Night(
        context.venue,
        settings.setup(kind, clock or CLOCK, house),
        context.person,
        chosen,
        touched=now(),
        phase=Phase.DRAFT if start else Phase.ENTRIES,
        name=tidy(name or "", LONGEST_NAME) or None,
        zone=zone,
        schedule=planning.first_guess(start, dates.local_time(now(), zone)) if start else None,
        asked_length=length,
        round_days=round_ or 0,
    )

    nights = context.feature(Nights)
    announced = await nights.announce(context, asked, is_bare)
    night = announced.night
    if night.schedule and night.phase is Phase.DRAFT:
        await pick_date(context, actions.PickDate.of(night.id, night.schedule))
        return
    await nights.boards.post(night.id, context.reply)
    if not announced.is_new:
        await context.reply.send_private(views.brought_down, night, announced.others)


def _game(asked: str | None, servers: str, format_: Format) -> AnyKind:
    if format_ is not Format.MIXER:
        return KINDS[asked or (servers if servers in _TWO_SIDED else DEFAULT_GAME)]
    if asked and asked not in _FOR_PAIRS:
        raise Refused(_("That game has no partners. Try Partners, or a Caribbean game."))
    return _FOR_PAIRS.get(asked or servers) or next(iter(_FOR_PAIRS.values()))


@routes.button(actions.BringDown, Right.START_HERE)
async def bring_down(context: Context, action: actions.BringDown) -> None:
    night = await context.feature(Nights).find(context, action.night)
    await context.reply.dismiss()
    await context.feature(Nights).boards.post(night.id, context.reply)


@routes.button(actions.PickDate)
async def pick_date(context: Context, action: actions.PickDate) -> None:
    night = replace(await theirs(context, action), zone=context.settings.zone or "UTC")
    await context.reply.show(panels.date, night, action, now())


@routes.button(actions.SetDate, Right.START_HERE)
async def set_date(context: Context, action: actions.SetDate) -> None:
    nights = context.feature(Nights)
    before = await theirs(context, action)
    night = await nights.set_date(context, before, action.schedule)
    if before.phase is Phase.DRAFT:
        try:
            await bring_down(context, actions.BringDown(night.id))
        finally:
            nights.schedule_advance(night.id)
    else:
        await context.post(partial(announcements.moved, context.person, night))
