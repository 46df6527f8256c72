"""A moderator's panel for the server's seasons and time zone."""

from collections.abc import Sequence

from dominoes_bot.chat.context import Context
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.transport.server import RoleTrouble
from dominoes_bot.chat.views.names import escaped, tidy
from dominoes_bot.club.calendar import zone_name
from dominoes_bot.club.results import PEOPLE
from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.features.standings.actions import (
    EndSeason,
    Leaderboard,
    PickRole,
    PickZone,
    SetCalendar,
)
from dominoes_bot.features.standings.model import Season
from dominoes_bot.features.standings.service import Standings
from dominoes_bot.features.standings.zones import time_in
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui.actions import ShowCalendar, ShowSettings
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import (
    Box,
    Button,
    Card,
    Form,
    Private,
    RoleMenu,
    Style,
    dotted,
    lines,
    paragraphs,
    when,
)

_MOST_LISTED = 10
_MOST_ZONES = 4
_ROLE_TROUBLES = {
    RoleTrouble.NO_PERMISSION: N_("⚠️ To move the champion's role, I need **Manage Roles**."),
    RoleTrouble.TOO_HIGH: N_("⚠️ To move the champion's role, I need my own role to be above it."),
    RoleTrouble.GONE: N_("⚠️ The champion's role has been deleted. Pick another."),
}

routes = Routes()


@routes.button(ShowCalendar, Right.MODERATE)
async def show(context: Context, action: ShowCalendar) -> None:
    seasons = await context.feature(Standings).seasons(context.club_id)
    trouble = context.feature(Standings).finales.trouble_with_role(context.club_id)
    await context.reply.show(panel, seasons, context.settings, trouble, now())


@routes.button(PickRole, Right.MODERATE)
async def pick_role(context: Context, action: PickRole) -> None:
    await context.feature(Standings).set_champion_role(context, next(iter(action.entered), None))
    await show(context, ShowCalendar())


@routes.button(SetCalendar, Right.MODERATE)
async def set_one(context: Context, action: SetCalendar) -> None:
    standings = context.feature(Standings)
    if not action.entered:
        await context.reply.ask(form(action, await standings.season_under_way(context.club_id)))
        return
    (typed,) = action.entered
    if action.field == "zone":
        await _find_zone(context, typed)
        return
    await standings.start_season(context, tidy(typed, longest=len(typed)), action.ending)
    await show(context, ShowCalendar())


@routes.button(PickZone, Right.MODERATE)
async def pick_zone(context: Context, action: PickZone) -> None:
    await context.feature(Standings).set_zone(context.club_id, action.zone)
    await show(context, ShowCalendar())


@routes.button(EndSeason, Right.MODERATE)
async def end_season(context: Context, action: EndSeason) -> None:
    standings = context.feature(Standings)
    if action.season:
        await standings.end_season(context, action.season)
    elif under_way := await standings.season_under_way(context.club_id):
        await context.reply.show(ending, under_way)
        return
    await show(context, ShowCalendar())


async def _find_zone(context: Context, typed: str) -> None:
    zones = await context.feature(Standings).zones_called(typed)
    if len(zones) == 1:
        await pick_zone(context, PickZone(zones[0]))
    else:
        await context.reply.show(which_zone, zones, now())


def ending(season: Season) -> Private:
    text = _(
        "End **{name}** now? I will post its finale here, and it cannot be reopened.",
        name=escaped(season.name),
    )
    # Neither lands where End the season was, so that a double tap ends nothing.
    end = Button(_("End it"), EndSeason(season.id), Style.DANGER)
    return Private(text, rows=[[end], [Button(_("Cancel"), ShowCalendar())]])


def which_zone(zones: Sequence[str], at: float) -> Private:
    buttons = [
        Button(dotted([zone_name(zone), time_in(zone, at)]), PickZone(zone))
        for zone in zones[:_MOST_ZONES]
    ]
    buttons.append(Button(_("Cancel"), ShowCalendar()))
    return Private(_("Which of these is it?"), rows=[[button] for button in buttons])


def panel(
    seasons: Sequence[Season], settings: ServerSettings, trouble: RoleTrouble | None, at: float
) -> Private:
    zone = settings.zone
    listed = lines(*map(_entry, seasons[:_MOST_LISTED])) or _(
        "A season has a leaderboard of its own, which is kept when it ends. Ratings carry on."
    )
    buttons = [Button(_("Start a season"), SetCalendar("season"), Style.GO)]
    if seasons and seasons[0].ended is None:
        buttons.append(Button(_("End the season"), EndSeason(), Style.DANGER))
    if seasons:
        latest = Leaderboard(0, "wins", "", seasons[0].period, PEOPLE)
        buttons.append(Button(_("Leaderboard"), latest))
    others = [Button(_("Time zone"), SetCalendar("zone")), Button(_("Back"), ShowSettings())]
    months = _(
        "Months turn at midnight in `{zone}`, where it is now {time}.",
        zone=zone_name(zone or "UTC"),
        time=time_in(zone or "UTC", at),
    )
    role = RoleMenu(_("A role for the reigning champion"), PickRole(), settings.champion_role)
    text = paragraphs(listed, months, _(_ROLE_TROUBLES[trouble]) if trouble else None)
    return Private(cards=[Card(text, _("Seasons"))], rows=[buttons, others, role])


def form(action: SetCalendar, under_way: Season | None) -> Form:
    if action.field == "zone":
        return Form(_("Time zone"), action, [Box(_("A zone, or its city"), "America/Puerto_Rico")])
    if under_way is None:
        return Form(_("Start a season"), SetCalendar("season"), [Box(_("Its name"))])
    label = _("Its name; the season under way ends for good")
    return Form(_("Start a season"), SetCalendar("season", ending=under_way.id), [Box(label)])


def _entry(season: Season) -> str:
    until = when(season.ended, "d") if season.ended else _("under way")
    return f"**{escaped(season.name)}** · {when(season.began, 'd')} – {until}"
