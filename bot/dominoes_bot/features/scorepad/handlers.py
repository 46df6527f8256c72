"""`/dominoes score`, and the buttons of a scorepad."""

from functools import partial

from discord import app_commands

from dominoes_bot.chat import options
from dominoes_bot.chat.context import Context
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.views import settings
from dominoes_bot.chat.views.names import tidy
from dominoes_bot.features.scorepad import actions, forms, views
from dominoes_bot.features.scorepad import pad as steps
from dominoes_bot.features.scorepad.pad import Pad
from dominoes_bot.features.scorepad.service import Scorepads
from dominoes_bot.games import RANKED
from dominoes_bot.model.kind import HouseRules
from dominoes_bot.model.seat import Person
from dominoes_bot.model.table import Ticket
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui.actions import KeepScore, RateRealTables
from dominoes_bot.ui.language import _
from dominoes_engine.errors import IllegalMove
from dominoes_engine.scoresheet import Slip

routes = Routes()


@routes.command("score", "Keep the score at a real table", Right.START_HERE)
@app_commands.describe(game="Which game", target="Points to win", hands=options.HANDS)
@app_commands.choices(game=options.GAMES)
async def score_command(
    context: Context,
    game: str | None = None,
    target: options.Target | None = None,
    hands: options.Hands | None = None,
) -> None:
    asked = HouseRules(target=target, hands=hands)
    setup = context.settings.setup(RANKED[game or context.settings.game], asked=asked)
    await _set_up(context, await context.feature(Scorepads).open(context, setup))


@routes.button(KeepScore, Right.START_HERE)
async def keep_score(context: Context, action: KeepScore) -> None:
    ticket = Ticket(action.tournament, action.number)
    pad = await context.feature(Scorepads).open_for(context, ticket)
    await context.post(partial(views.running, pad))


@routes.button(actions.PickGame)
async def pick_game(context: Context, action: actions.PickGame) -> None:
    setup = context.settings.setup(RANKED[action.game])
    pads = context.feature(Scorepads)
    await _set_up(context, await pads.change(context, action.pad, steps.with_game, setup))


@routes.button(actions.AddMembers)
async def add_members(context: Context, action: actions.AddMembers) -> None:
    people = [await context.picked(user_id) for user_id in action.entered]
    pads = context.feature(Scorepads)
    await _set_up(context, await pads.change(context, action.pad, steps.add, action.group, people))


@routes.button(actions.AddGuests)
async def add_guests(context: Context, action: actions.AddGuests) -> None:
    if not action.entered:
        await context.reply.ask(views.guests(action))
        return
    (typed,) = action.entered
    guests = [Person(None, name) for name in map(tidy, typed.split(",")) if name]
    if not guests:
        raise Refused(_("A guest needs a name."))
    pads = context.feature(Scorepads)
    await _set_up(context, await pads.change(context, action.pad, steps.add, action.group, guests))


@routes.button(actions.ClearPlayers)
async def clear_players(context: Context, action: actions.ClearPlayers) -> None:
    pads = context.feature(Scorepads)
    await _set_up(context, await pads.change(context, action.pad, steps.clear))


@routes.button(actions.Begin, Right.START_HERE)
async def begin(context: Context, action: actions.Begin) -> None:
    pad = await context.feature(Scorepads).change(context, action.pad, steps.begin)
    await context.post(partial(views.running, pad))


@routes.button(actions.ScoreHand)
async def score_hand(context: Context, action: actions.ScoreHand) -> None:
    pad = await _as_shown(context, action)
    if form := forms.form(pad.sheet, views.side_names(pad), action):
        await context.reply.ask(form)
    else:
        await hand_typed(context, actions.HandTyped(action.pad, action.version, action.winner))


@routes.button(actions.HandTyped)
async def hand_typed(context: Context, action: actions.HandTyped) -> None:
    tally = forms.tally((await _as_shown(context, action)).sheet, action)
    pads = context.feature(Scorepads)
    try:
        pad = await pads.change(context, action.pad, steps.score, action.version, tally)
    except IllegalMove as error:
        assert isinstance(error.reason, Slip)
        raise Refused(_(forms.SLIPS[error.reason])) from None
    await _show(context, pad)


@routes.button(actions.UndoHand)
async def undo(context: Context, action: actions.UndoHand) -> None:
    await _as_shown(context, action)
    pads = context.feature(Scorepads)
    await _show(context, await pads.change(context, action.pad, steps.undo, action.version))


@routes.button(actions.Confirm)
async def confirm(context: Context, action: actions.Confirm) -> None:
    await _as_shown(context, action)
    pad, table = await context.feature(Scorepads).confirm(context, action.pad, action.version)
    await context.reply.update(partial(views.confirmed, pad, table), context.public_reader)


@routes.button(RateRealTables, Right.MODERATE)
async def rate_real_tables(context: Context, action: RateRealTables) -> None:
    await context.feature(Scorepads).rate(context.club_id, action.on)
    await context.reply.show(settings.server, context.settings)


async def _as_shown(context: Context, action: actions.AsShown) -> Pad:
    """Find a button's pad. If its message is behind, bring that up to date and refuse the tap."""
    pad = await context.feature(Scorepads).find(context, action.pad)
    if pad.version != action.version:
        await _show(context, pad)
    steps.require_as_shown(pad, action.version)
    return pad


async def _set_up(context: Context, pad: Pad) -> None:
    league_matches = await context.feature(Scorepads).league_matches(context)
    await context.reply.show(views.setting_up, pad, league_matches)


async def _show(context: Context, pad: Pad) -> None:
    await context.reply.update(partial(views.running, pad), context.public_reader)
