"""`/dominoes night`, and the buttons of those who play in one."""

from functools import partial

from discord import app_commands

from dominoes_bot.chat import options
from dominoes_bot.chat.context import Context
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.views import guide
from dominoes_bot.club.settings import DEFAULT_GAME
from dominoes_bot.features.nights import actions, entries, questions, views
from dominoes_bot.features.nights.asking import once_agreed
from dominoes_bot.features.nights.model import Format, Night, Phase
from dominoes_bot.features.nights.names import FORMAT_NAMES
from dominoes_bot.features.nights.service import Nights
from dominoes_bot.games import KINDS, RANKED
from dominoes_bot.games.commands import choices
from dominoes_bot.model.kind import HouseRules
from dominoes_bot.model.table import LONG_CLOCK
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Private

HANDS = 4  # unless the organiser or the server's house rules say otherwise
CLOCK = 60  # unless the organiser says otherwise

_TWO_SIDED = {
    key: kind.view.name
    for key, kind in RANKED.items()
    if len(kind.start(kind.standard, kind.players[0]).sides) == 2
}
_DESCRIPTION = "Run a tournament in this channel, or bring its message down"

routes = Routes()


@routes.command("night", _DESCRIPTION, Right.START_HERE)
@app_commands.rename(format_="format")
@app_commands.describe(
    format_="Default: a knockout",
    game=options.GAME,
    hands="Hands in each match (default: the server's house rule, or 4)",
    clock=options.CLOCK,
)
@app_commands.choices(
    format_=choices({str(key): name for key, name in FORMAT_NAMES.items()}),
    game=choices(_TWO_SIDED),
)
@app_commands.choices(clock=[each for each in options.CLOCK_CHOICES if 0 < each.value < LONG_CLOCK])
async def night_command(
    context: Context,
    format_: str = Format.KNOCKOUT,
    game: str | None = None,
    hands: options.Hands | None = None,
    clock: int = CLOCK,
) -> None:
    settings = context.settings
    usual = settings.game if settings.game in _TWO_SIDED else DEFAULT_GAME
    kind = KINDS[game or usual]
    asked = HouseRules(hands=hands or settings.house_for(kind).hands or HANDS)
    setup = settings.setup(kind, clock, asked)
    nights = context.feature(Nights)
    night, is_new = await nights.announce(context, setup, Format(format_))
    await nights.boards.post(night.id, context.reply)
    if not is_new:
        said = _("This channel has a night already, so I have brought it down.")
        await context.reply.send_private(Private, said)


@routes.button(actions.Enter)
async def enter(context: Context, action: actions.Enter) -> None:
    night = await find(context, action)
    night = await context.feature(Nights).change(night.id, entries.enter, context.person)
    if night.phase is Phase.ENTRIES:  # when the night's message shows their name
        return
    if night.seed_of(context.user_id) in night.field:
        said = _("You are in. I'll ping you for your next match.")
    else:
        said = _("You are in as soon as someone else enters to partner you.")
    await context.reply.send_private(Private, said)


@routes.button(actions.PickPartner)
async def pick_partner(context: Context, action: actions.PickPartner) -> None:
    await context.reply.show(views.pick_partner, await find(context, action))


@routes.button(actions.AskPartner)
async def ask_partner(context: Context, action: actions.AskPartner) -> None:
    night = await find(context, action)
    (partner_id,) = action.entered
    partner = await context.picked(partner_id)
    await context.feature(Nights).change(night.id, entries.ask, context.person, partner)
    ping = (await context.members.preferences(partner_id)).pings
    await context.post(partial(views.asking, night, context.person, partner_id, ping))


@routes.button(actions.Agree)
async def agree(context: Context, action: actions.Agree) -> None:
    if action.partner != context.user_id:
        raise Refused(_("That question is for someone else."))
    night = await find(context, action)
    nights = context.feature(Nights)
    night = await nights.change(night.id, entries.agree, action.asker, context.person)
    await context.reply.update(partial(views.agreed, night, context.user_id), context.public_reader)


@routes.button(actions.LeaveNight, Right.ANYONE)
async def leave(context: Context, action: actions.LeaveNight) -> None:
    night = await find(context, action)
    step = partial(entries.leave, user_id=context.user_id)
    ask = partial(questions.withdrawing, user_id=context.user_id)
    back = actions.NightStandings(night.id)
    if await once_agreed(context, action, step, ask, back) and context.reply.on_private:
        await context.reply.say(
            _("You have withdrawn. A match under way is still yours to finish.")
        )


@routes.button(actions.NightStandings, Right.ANYONE)
async def standings(context: Context, action: actions.NightStandings) -> None:
    night = await find(context, action)
    await context.reply.show(views.standings, night, context.user_id, action.page)


@routes.button(actions.NightRules, Right.ANYONE)
async def rules(context: Context, action: actions.NightRules) -> None:
    await context.reply.show(guide.terms, (await find(context, action)).setup)


async def find(context: Context, action: actions.AtNight) -> Night:
    """Find a button's night, and keep the click's token if it came from the night's message."""
    nights = context.feature(Nights)
    night = await nights.find(context, action.night)
    if not night.over:
        await nights.boards.of(night).keep_token(context.reply)
    return night
