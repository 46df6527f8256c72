"""The panel for going away."""

from datetime import datetime
from zoneinfo import ZoneInfo

from dominoes_bot.chat.context import Context
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.features.away.service import DAYS_A_YEAR, Allowance, Away
from dominoes_bot.tables.clocks import DAY
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui.actions import Action, ShowAway
from dominoes_bot.ui.language import _, day_name, ngettext
from dominoes_bot.ui.screen import Button, Menu, Option, Private, Style, lines, when

routes = Routes()


class GoAway(Action, verb="goaway"):
    days: int


class EndHoliday(Action, verb="unaway"): ...


@routes.button(ShowAway, Right.ANYONE)
async def show(context: Context, action: ShowAway) -> None:
    allowance = await context.feature(Away).allowance(context.user_id)
    await context.reply.show(panel, allowance, now(), context.settings.zone)


@routes.button(GoAway, Right.ANYONE)
async def go(context: Context, action: GoAway) -> None:
    await context.feature(Away).go(context.user_id, action.days)
    await show(context, ShowAway())


@routes.button(EndHoliday, Right.ANYONE)
async def come_back(context: Context, action: EndHoliday) -> None:
    await context.feature(Away).come_back(context.user_id)
    await show(context, ShowAway())


def panel(allowance: Allowance, at: float, zone: str | None) -> Private:
    left = _("Days left: {left} of {all} a year.", left=allowance.days_left, all=DAYS_A_YEAR)
    if allowance.away_until:
        text = _(
            "🏖 You are away until {when}. Your tables have been told, and wait for you.",
            when=when(allowance.away_until, "F"),
        )
        return Private(lines(text, left), rows=[[Button(_("I'm back"), EndHoliday(), Style.GO)]])
    text = _("While you are away, your clock stops in every game that is played over days.")
    dates = [
        Option(
            day_name(datetime.fromtimestamp(at + days * DAY, ZoneInfo(zone or "UTC"))),
            GoAway(days),
            note=ngettext("{n} day", "{n} days", days),
        )
        for days in range(1, allowance.longest + 1)
    ]
    return Private(lines(text, left), rows=[Menu(_("Away until…"), dates)] if dates else [])
