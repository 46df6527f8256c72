"""The panel for a server's seasons and time zone."""

from collections.abc import Sequence

from dominoes_bot.club.calendar import Season
from dominoes_bot.club.results import PEOPLE
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Button, Card, Form, Private, Style, lines, paragraphs, when
from dominoes_bot.views.names import escaped

_LISTED = 10


def panel(seasons: Sequence[Season], zone: str | None) -> Private:
    running = bool(seasons) and seasons[0].ended is None
    listed = lines(*map(_line, seasons[:_LISTED])) or _(
        "A season has a leaderboard of its own, which is kept when it ends. Ratings carry on."
    )
    buttons = [Button(_("Start a season"), actions.SetCalendar("season"), Style.GO)]
    if running:
        buttons.append(Button(_("End the season"), actions.EndSeason(), Style.DANGER))
    if seasons:
        table = actions.Leaderboard(0, "wins", "", seasons[0].period, PEOPLE)
        buttons.append(Button(_("Leaderboard"), table))
    others = [
        Button(_("Time zone"), actions.SetCalendar("zone")),
        Button(_("Back"), actions.ShowSettings()),
    ]
    months = _("Months turn at midnight in `{zone}`.", zone=zone or "UTC")
    return Private(cards=[Card(paragraphs(listed, months), _("Seasons"))], rows=[buttons, others])


def form(action: actions.SetCalendar) -> Form:
    if action.field == "zone":
        return Form(_("Time zone"), _("A zone, or its city"), "America/Puerto_Rico", action)
    return Form(_("Start a season"), _("Its name; any season under way ends"), "", action)


def _line(season: Season) -> str:
    until = when(season.ended, "d") if season.ended else _("under way")
    return f"**{escaped(season.name)}** · {when(season.began, 'd')} – {until}"
