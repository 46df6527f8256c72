"""The front door, which remembers each person's last choices."""

from dominoes_bot.chat.handlers import guests, opening
from dominoes_bot.chat.handlers.context import Context
from dominoes_bot.chat.handlers.routes import Routes
from dominoes_bot.club.settings import NO_HOUSE_RULES
from dominoes_bot.games import KINDS
from dominoes_bot.model.kind import DEFAULT_LEVEL, HouseRules
from dominoes_bot.model.table import Seat, Setup
from dominoes_bot.tables import seating
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.views import door as views
from dominoes_engine import BadRules

routes = Routes()


@routes.button(actions.FrontDoor, Right.ANYONE)
async def front_door(context: Context, action: actions.FrontDoor) -> None:
    own = await context.tables.of(context.club_id, context.user_id)
    shown = _setup(context), context.preferences, own, context.user_id, context.venue
    await context.reply.show(views.door, *shown)


@routes.button(actions.DoorOptions, Right.ANYONE)
async def door_options(context: Context, action: actions.DoorOptions) -> None:
    setup = _setup(context, ranked=True)
    await context.reply.show(views.options, setup, context.preferences, context.venue)


@routes.button(actions.Choose, Right.ANYONE)
async def choose(context: Context, action: actions.Choose) -> None:
    if action.field == "game":
        kept = context.preferences.house if action.value == context.preferences.game else None
        await _prefer(context, game=action.value, house=kept or NO_HOUSE_RULES)
        await front_door(context, actions.FrontDoor())
    else:
        await _prefer(context, **{action.field: action.value})
        await door_options(context, actions.DoorOptions())


@routes.button(actions.OwnRules, Right.ANYONE)
async def own_rules(context: Context, action: actions.OwnRules) -> None:
    setup = _setup(context, ranked=True)
    rules = context.preferences.house_for(setup.kind), context.settings.house_for(setup.kind)
    await context.reply.show(views.house_rules, setup, *rules)


@routes.button(actions.ChooseRule, Right.ANYONE)
async def choose_rule(context: Context, action: actions.ChooseRule) -> None:
    kind = KINDS[action.game]
    house = context.preferences.house_for(kind).changed(action.rule, action.value)
    context.settings.setup(kind, asked=house)  # refuses what could never be played
    await _prefer(context, game=kind.key, house=house)
    await own_rules(context, actions.OwnRules())


async def _prefer(context: Context, **changes: object) -> None:
    await context.store.players.prefer(context.user_id, **changes)
    context.preferences = await context.store.players.preferences(context.user_id)


@routes.button(actions.Deal)
async def deal(context: Context, action: actions.Deal) -> None:
    setup, chosen = _setup(context, action.game, ranked=True), context.preferences
    if action.against == "friend":
        others = [opening.seat_for(context, guests.picked(context.interaction, *action.entered))]
    elif action.against == "anyone":
        others = seating.free_seats(setup)
    else:
        others = [Seat(level=chosen.level or DEFAULT_LEVEL)] * (
            views.seats_for(setup.kind, chosen) - 1
        )
    await opening.start(context, setup, others)


@routes.button(actions.Preset)
async def preset(context: Context, action: actions.Preset) -> None:
    kind = KINDS[action.game]
    assert kind.command
    await opening.start_pastime(context, kind, **list(kind.command.presets.values())[action.number])


@routes.command("play", "Your games, and a new one in a tap", Right.ANYONE)
async def play_command(context: Context) -> None:
    await front_door(context, actions.FrontDoor())


def _setup(context: Context, game: str | None = None, ranked: bool = False) -> Setup:
    chosen, settings = context.preferences, context.settings
    kind = KINDS[game or chosen.game or settings.game]
    if ranked and not kind.standings:
        kind = KINDS[settings.game]
    asked = chosen.house_for(kind) | HouseRules(hands=chosen.hands)
    try:
        return settings.setup(kind, chosen.clock, asked)
    except BadRules:  # the server's rules have changed under theirs, and the door must still open
        return settings.setup(kind, chosen.clock)
