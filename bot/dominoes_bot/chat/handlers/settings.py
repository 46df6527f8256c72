"""Help, the rules, a server's settings and a person's own."""

from dataclasses import replace
from typing import Any

from discord import app_commands

from dominoes_bot.chat.handlers import options
from dominoes_bot.chat.handlers.context import Context
from dominoes_bot.club.settings import NO_HOUSE_RULES, ServerSettings
from dominoes_bot.games import KINDS
from dominoes_bot.model.kind import HouseRules
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.views import guide
from dominoes_bot.views import settings as views


async def rules(context: Context, action: actions.ShowRules) -> None:
    await context.reply.show(guide.rules_screen, context.settings.setup(KINDS[action.game]))


async def set_one(context: Context, action: actions.Set) -> None:
    if action.field == "game":
        await _change(context, game=action.value, house=NO_HOUSE_RULES)
    elif action.field == "clock":
        await _change(context, clock=int(action.value))
    else:
        await _change(context, language=action.value or None)


async def channels(context: Context, action: actions.Channels) -> None:
    await _change(context, channels=action.entered)


async def _change(context: Context, **changes: Any) -> None:
    def change(old: ServerSettings) -> ServerSettings:
        chosen = replace(old, **changes)
        kind = KINDS[chosen.game]
        chosen.setup(kind).start(kind.players[0])  # refuses house rules that could never be dealt
        return chosen

    context.check_moderator()
    chosen = await context.store.servers.change_settings(context.club_id, change)
    await context.reply.show(views.server, chosen)


async def me(context: Context, action: actions.Me) -> None:
    await context.reply.show(views.me, await context.store.players.preferences(context.user_id))


async def prefer(context: Context, action: actions.Prefer) -> None:
    players = context.store.players
    chosen = replace(await players.preferences(context.user_id), **{str(action.field): action.on})
    await players.save_preferences(context.user_id, chosen)
    await context.reply.show(views.me, chosen)


async def forget(context: Context, action: actions.Forget) -> None:
    await context.reply.show(views.confirm_forgetting)


async def erase(context: Context, action: actions.Erase) -> None:
    if not await context.tables.forget(context.user_id):
        raise Refused(
            _("You still have a game going in another server. Finish or resign it first.")
        )
    await context.reply.say(_("Done: I have forgotten you."))


@options.command("rules", "The rules of a game, with tips")
@app_commands.describe(game=options.GAME)
@app_commands.choices(game=options.ALL_GAMES)
async def rules_command(context: Context, game: str | None = None) -> None:
    await rules(context, actions.ShowRules(game or context.settings.game))


@options.command("help", "How to play here")
async def help_command(context: Context) -> None:
    await context.reply.show(guide.help_screen)


@options.command("me", "Text mode, turn pings and privacy")
async def me_command(context: Context) -> None:
    await me(context, actions.Me())


@options.command("settings", "Moderators: the default game, clock, language and channels")
@app_commands.rename(hand_size="hand-size")
@app_commands.describe(target=options.TARGET, hand_size=options.HAND_SIZE, spinner=options.SPINNER)
async def settings_command(
    context: Context,
    target: options.Target | None = None,
    hand_size: options.HandSize | None = None,
    spinner: bool | None = None,
) -> None:
    await _change(context, house=context.settings.house | HouseRules(target, hand_size, spinner))


HANDLERS = rules, set_one, channels, me, prefer, forget, erase
COMMANDS = rules_command, help_command, me_command, settings_command
