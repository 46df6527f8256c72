"""A moderator's panel for the server's seasons and time zone."""

from collections.abc import Sequence

from dominoes_bot.chat.context import Context
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.views.names import escaped, tidy
from dominoes_bot.club.results import PEOPLE
from dominoes_bot.features.standings.actions import EndSeason, Leaderboard, SetCalendar
from dominoes_bot.features.standings.model import Season
from dominoes_bot.features.standings.service import Standings
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui.actions import ShowCalendar, ShowSettings
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Button, Card, Form, Private, Style, lines, paragraphs, when

_MOST_LISTED = 10

routes = Routes()


@routes.button(ShowCalendar, Right.MODERATE)
async def show(context: Context, action: ShowCalendar) -> None:
    seasons = await context.feature(Standings).seasons(context.club_id)
    await context.reply.show(panel, seasons, context.settings.zone)


@routes.button(SetCalendar, Right.MODERATE)
async def set_one(context: Context, action: SetCalendar) -> None:
    if not action.entered:
        await context.reply.ask(form(action))
        return
    (typed,) = action.entered
    standings = context.feature(Standings)
    if action.field == "season":
        await standings.start_season(context.club_id, tidy(typed, longest=len(typed)))
    else:
        await standings.set_zone(context.club_id, typed)
    await show(context, ShowCalendar())


@routes.button(EndSeason, Right.MODERATE)
async def end_season(context: Context, action: EndSeason) -> None:
    await context.feature(Standings).end_season(context.club_id)
    await show(context, ShowCalendar())


def panel(seasons: Sequence[Season], zone: str | None) -> Private:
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
    months = _("Months turn at midnight in `{zone}`.", zone=zone or "UTC")
    return Private(cards=[Card(paragraphs(listed, months), _("Seasons"))], rows=[buttons, others])


def form(action: SetCalendar) -> Form:
    if action.field == "zone":
        return Form(_("Time zone"), _("A zone, or its city"), "America/Puerto_Rico", action)
    return Form(_("Start a season"), _("Its name; any season under way ends"), "", action)


def _entry(season: Season) -> str:
    until = when(season.ended, "d") if season.ended else _("under way")
    return f"**{escaped(season.name)}** · {when(season.began, 'd')} – {until}"
