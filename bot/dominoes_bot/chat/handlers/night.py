"""`/dominoes night`, and the buttons of those who play in one."""

from functools import partial

from discord import app_commands

from dominoes_bot.chat.handlers import options
from dominoes_bot.chat.handlers.context import Context
from dominoes_bot.chat.handlers.routes import Routes
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.club.settings import DEFAULT_GAME
from dominoes_bot.games import KINDS, RANKED
from dominoes_bot.games.commands import choices
from dominoes_bot.model.kind import HouseRules
from dominoes_bot.model.night import Format, Night, Phase
from dominoes_bot.nights import entries
from dominoes_bot.tables import rights
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Private
from dominoes_bot.views import guide
from dominoes_bot.views import night as views
from dominoes_bot.views.entrants import FORMAT_NAMES

HANDS, CLOCK = 4, 60  # unless the organiser says otherwise
FORGOTTEN = 86400  # seconds after which a night that never began gives way to another
_TWO_SIDED = {
    key: kind.view.name
    for key, kind in RANKED.items()
    if len(kind.start(kind.standard, kind.players[0]).sides) == 2
}

routes = Routes()


async def find(context: Context, action: actions.AtNight) -> Night:
    night = await context.store.nights.load(action.night)
    if not night or night.venue.club_id != context.club_id:
        raise Refused(_("I have no record of that night any more."))
    await context.night_boards.keep(night, context.reply)
    return night


@routes.button(actions.Enter)
async def enter(context: Context, action: actions.Enter) -> None:
    night = await context.nights.change(
        (await find(context, action)).id, entries.enter, context.person
    )
    if night.phase is not Phase.ENTRIES:
        whole = night.seed_of(context.user_id) in night.field
        said = _("You are in. I'll ping you for your next match.")
        await context.reply.send_private(
            Private,
            said if whole else _("You are in as soon as someone else enters to partner you."),
        )


@routes.button(actions.PickPartner)
async def pick_partner(context: Context, action: actions.PickPartner) -> None:
    await context.reply.show(views.pick_partner, await find(context, action))


@routes.button(actions.AskPartner)
async def ask_partner(context: Context, action: actions.AskPartner) -> None:
    night, (partner_id,) = await find(context, action), action.entered
    await context.nights.change(
        night.id, entries.ask, context.person, await context.picked(partner_id)
    )
    ping = (await context.store.players.preferences(partner_id)).pings
    await context.post(partial(views.asking, night, context.person, partner_id, ping))


@routes.button(actions.Agree)
async def agree(context: Context, action: actions.Agree) -> None:
    if action.partner != context.user_id:
        raise Refused(_("That question is for someone else."))
    night = await find(context, action)
    night = await context.nights.change(night.id, entries.agree, action.asker, context.person)
    await context.reply.update(partial(views.agreed, night, context.user_id), context.public_reader)


@routes.button(actions.LeaveNight, Right.ANYONE)
async def leave(context: Context, action: actions.LeaveNight) -> None:
    await context.nights.change((await find(context, action)).id, entries.leave, context.user_id)
    if context.reply.on_private:
        await context.reply.say(
            _("You have withdrawn. A match under way is still yours to finish.")
        )


@routes.button(actions.NightStandings, Right.ANYONE)
async def standings(context: Context, action: actions.NightStandings) -> None:
    await context.reply.show(
        views.standings, await find(context, action), context.user_id, action.page
    )


@routes.button(actions.NightRules, Right.ANYONE)
async def rules(context: Context, action: actions.NightRules) -> None:
    await context.reply.show(guide.rules_screen, (await find(context, action)).setup)


@routes.command("night", "Run a tournament in this channel, or bring its message down")
@app_commands.rename(format_="format")
@app_commands.describe(
    format_="Default: a knockout",
    game=options.GAME,
    hands="Hands in each match (default: 4)",
    clock=options.CLOCK,
)
@app_commands.choices(
    format_=choices({str(key): name for key, name in FORMAT_NAMES.items()}),
    game=choices(_TWO_SIDED),
)
@app_commands.choices(clock=[each for each in options.CLOCK_CHOICES if 0 < each.value < 3600])
async def night_command(
    context: Context,
    format_: str = Format.KNOCKOUT,
    game: str | None = None,
    hands: options.Hands = HANDS,
    clock: int = CLOCK,
) -> None:
    rights.require_server(context)
    if context.tokens_only:
        raise Refused(
            _("A night needs me in the server, to call each round. A moderator can add me.")
        )
    rights.require(context, Right.START_HERE)
    settings, stored = context.settings, context.store.nights
    game = game or (settings.game if settings.game in _TWO_SIDED else DEFAULT_GAME)
    setup = settings.setup(KINDS[game], clock, HouseRules(hands=hands))
    async with context.tables.one_at_a_time("night in", context.venue.channel_id):
        here = await stored.in_channel(context.venue.channel_id)
        running = await stored.load(here[0]) if here else None
        if running and not running.rounds and running.touched < now() - FORGOTTEN:
            await context.nights.cancel(running.id)
            running = None
        asked = Night(context.venue, setup, context.person, Format(format_), now())
        await context.night_boards.post(running or await stored.insert(asked), context.reply)
    if running:
        said = _("This channel has a night already, so I have brought it down.")
        await context.reply.send_private(Private, said)
