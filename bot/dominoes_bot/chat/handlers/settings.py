"""Help, the rules, a server's settings and a person's own."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from discord import app_commands

from dominoes_bot.chat import options
from dominoes_bot.chat.context import Context
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.views import guide
from dominoes_bot.chat.views import settings as views
from dominoes_bot.club.settings import NO_HOUSE_RULES, ServerSettings
from dominoes_bot.games import KINDS
from dominoes_bot.model.kind import HouseRules
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _

routes = Routes()


@routes.command("rules", "The rules of a game, with tips", Right.ANYONE)
@app_commands.describe(game="Which game (default: the one you are playing)")
@app_commands.choices(game=options.ALL_GAMES)
async def rules_command(context: Context, game: str | None = None) -> None:
    """A game that the person is playing here is explained with its own house rules."""
    playing = [table for table in await context.tables_here() if game in (None, table.kind.key)]
    if playing:
        await context.reply.show(guide.table_rules, playing[0])
    else:
        await rules(context, actions.ShowRules(game or context.settings.game))


@routes.button(actions.ShowRules, Right.ANYONE)
async def rules(context: Context, action: actions.ShowRules) -> None:
    setup = context.settings.setup(KINDS[action.game])
    await context.reply.show(guide.game_rules, setup, action.in_full)


@routes.command("help", "How to play here", Right.ANYONE)
async def help_command(context: Context) -> None:
    command_id = int(cast(dict[str, str], context.interaction.data)["id"])
    company = context.venue.has_company
    await context.reply.show(guide.help_screen, command_id, company, context.links, every=False)


@routes.button(actions.AllCommands, Right.ANYONE)
async def all_commands(context: Context, action: actions.AllCommands) -> None:
    company = context.venue.has_company
    await context.reply.show(
        guide.help_screen, action.command_id, company, context.links, every=True
    )


@routes.command("me", "Text mode, pings, forced moves and privacy", Right.ANYONE)
async def me_command(context: Context) -> None:
    await me(context, actions.Me())


@routes.button(actions.Me, Right.ANYONE)
async def me(context: Context, action: actions.Me) -> None:
    await context.reply.show(views.me, context.preferences, context.in_server)


@routes.button(actions.Prefer, Right.ANYONE)
async def prefer(context: Context, action: actions.Prefer) -> None:
    chosen = await context.members.prefer(context.user_id, **{action.field: action.on})
    await context.reply.show(views.me, chosen, context.in_server)


@routes.button(actions.Forget, Right.ANYONE)
async def forget(context: Context, action: actions.Forget) -> None:
    await context.reply.show(views.confirm_forgetting)


@routes.button(actions.Erase, Right.ANYONE)
async def erase(context: Context, action: actions.Erase) -> None:
    await context.members.forget(context.user_id)
    await context.reply.say(_("Done: I have forgotten you."))


_SETTINGS = "Moderators: the default game, clock, language and channels"


@routes.command("settings", _SETTINGS, Right.MODERATE)
@app_commands.rename(hand_size="hand-size")
@app_commands.describe(
    target=options.TARGET, hand_size=options.HAND_SIZE, spinner=options.SPINNER, hands=options.HANDS
)
async def settings_command(
    context: Context,
    target: options.Target | None = None,
    hand_size: options.HandSize | None = None,
    spinner: bool | None = None,
    hands: options.Hands | None = None,
) -> None:
    asked = HouseRules(target=target, hand_size=hand_size, spinner=spinner, hands=hands)
    await _change(context, lambda old: old.with_house(old.house | asked))
    await context.reply.show(views.server, context.settings)


@routes.button(actions.ShowSettings, Right.MODERATE)
async def show_settings(context: Context, action: actions.ShowSettings) -> None:
    await context.reply.show(views.server, context.settings)


@routes.button(actions.ShowHouseRules, Right.MODERATE)
async def show_house_rules(context: Context, action: actions.ShowHouseRules) -> None:
    await context.reply.show(views.house_rules, context.settings)


@routes.button(actions.Set, Right.MODERATE)
async def set_one(context: Context, action: actions.Set) -> None:
    is_from_a_menu = "values" in (context.interaction.data or {})
    if action.field == "clock":
        await _change(context, lambda old: replace(old, clock=int(action.value)))
    elif action.field == "language":
        await _change(context, lambda old: replace(old, language=action.value or None))
    elif action.field == "game" and not is_from_a_menu:
        # The first release's Clear button has the id of its game.
        await _change(context, lambda old: old.with_house(NO_HOUSE_RULES))
    else:
        await _change(context, lambda old: replace(old, game=action.value))
    await context.reply.show(views.server, context.settings)


@routes.button(actions.SetHouseRule, Right.MODERATE)
async def set_house_rule(context: Context, action: actions.SetHouseRule) -> None:
    def change(old: ServerSettings) -> ServerSettings:
        if action.game != old.game:
            raise Refused(_("The default game has changed since. Open `/dominoes settings` again."))
        return old.with_house(old.house.changed(action.rule, action.value))

    await _change(context, change)
    await context.reply.show(views.house_rules, context.settings)


@routes.button(actions.Channels, Right.MODERATE)
async def channels(context: Context, action: actions.Channels) -> None:
    await _change(context, lambda old: replace(old, channels=action.entered))
    await context.reply.show(views.server, context.settings)


async def _change(context: Context, change: Callable[[ServerSettings], ServerSettings]) -> None:
    await context.clubs.change_settings(context.club_id, change)
