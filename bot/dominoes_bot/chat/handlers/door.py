"""The front door, which remembers each person's last choices."""

from dominoes_bot.chat import guests
from dominoes_bot.chat.context import Context
from dominoes_bot.chat.handlers import opening
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.views import choosing
from dominoes_bot.chat.views import door as views
from dominoes_bot.games import KINDS
from dominoes_bot.tables import seating
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.ui.game_view import Group

routes = Routes()


@routes.command("play", "Your games, and a new one in a tap", Right.ANYONE)
async def play_command(context: Context) -> None:
    await front_door(context, actions.FrontDoor())


@routes.button(actions.FrontDoor, Right.ANYONE)
async def front_door(context: Context, action: actions.FrontDoor) -> None:
    chosen = context.preferences
    setup = chosen.setup(KINDS[chosen.game or context.settings.game], context.settings)
    own = await context.tables.open_for(context)
    free = await context.tables.open_to(context)
    await context.reply.show(views.door, setup, chosen, own, free, context.user_id, context.venue)


@routes.button(actions.ShowFamily, Right.ANYONE)
async def show_family(context: Context, action: actions.ShowFamily) -> None:
    await context.reply.show(choosing.family, action.purpose, Group[action.family])


@routes.button(actions.OnYourOwn, Right.ANYONE)
async def on_your_own(context: Context, action: actions.OnYourOwn) -> None:
    await context.reply.show(views.on_your_own)


@routes.button(actions.DoorOptions, Right.ANYONE)
async def door_options(context: Context, action: actions.DoorOptions) -> None:
    setup = opening.ranked_setup(context)
    await context.reply.show(views.options, setup, context.preferences, context.venue)


@routes.button(actions.Choose, Right.ANYONE)
async def choose(context: Context, action: actions.Choose) -> None:
    if action.field != "game":
        await _prefer(context, **{action.field: action.value})
        await door_options(context, actions.DoorOptions())
        return
    if action.value != context.preferences.game:
        await _prefer(context, game=action.value)
    await front_door(context, actions.FrontDoor())


@routes.button(actions.OwnRules, Right.ANYONE)
async def own_rules(context: Context, action: actions.OwnRules) -> None:
    setup = opening.ranked_setup(context)
    own = context.preferences.house_for(setup.kind)
    await context.reply.show(views.house_rules, setup, own, context.settings.house_for(setup.kind))


@routes.button(actions.ChooseRule, Right.ANYONE)
async def choose_rule(context: Context, action: actions.ChooseRule) -> None:
    kind = KINDS[action.game]
    house = context.preferences.house_for(kind).changed(action.rule, action.value)
    context.settings.setup(kind, asked=house)  # refuses what could never be played
    await _prefer(context, game=kind.key, houses=context.preferences.houses | {kind.key: house})
    await own_rules(context, actions.OwnRules())


@routes.button(actions.Deal)
async def deal(context: Context, action: actions.Deal) -> None:
    setup = opening.ranked_setup(context, action.game)
    if action.against == "friend":
        others = [opening.seat_for(context, guests.picked(context.interaction, *action.entered))]
    elif action.against == "anyone":
        others = seating.free_seats(setup)
    else:
        others = opening.computers(context, setup)
    await opening.start(context, setup, others)


@routes.button(actions.Preset)
async def preset(context: Context, action: actions.Preset) -> None:
    kind = KINDS[action.game]
    assert kind.command
    given = list(kind.command.presets.values())[action.number]
    await opening.start_pastime(context, kind, **given)


async def _prefer(context: Context, **changes: object) -> None:
    context.preferences = await context.members.prefer(context.user_id, **changes)
