"""Help, the rules, a server's settings and a person's own."""

from dataclasses import replace
from typing import cast

from discord import app_commands

from dominoes_bot.chat.handlers import options
from dominoes_bot.chat.handlers.context import Context
from dominoes_bot.chat.handlers.routes import Routes
from dominoes_bot.club.settings import NO_HOUSE_RULES, ServerSettings
from dominoes_bot.games import KINDS
from dominoes_bot.model.kind import EVERY_RULE, HouseRules
from dominoes_bot.store.servers import Change
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.views import guide
from dominoes_bot.views import settings as views

routes = Routes()


@routes.button(actions.AllCommands, Right.ANYONE)
async def all_commands(context: Context, action: actions.AllCommands) -> None:
    command_id, company = action.command_id, context.venue.has_company
    await context.reply.show(guide.help_screen, command_id, company, context.links, every=True)


@routes.button(actions.ShowRules, Right.ANYONE)
async def rules(context: Context, action: actions.ShowRules) -> None:
    await context.reply.show(guide.rules_screen, context.settings.setup(KINDS[action.game]))


@routes.button(actions.ShowSettings, Right.MODERATE)
async def show_settings(context: Context, action: actions.ShowSettings) -> None:
    await context.reply.show(views.server, context.settings)


@routes.button(actions.ShowHouseRules, Right.MODERATE)
async def show_house_rules(context: Context, action: actions.ShowHouseRules) -> None:
    await context.reply.show(views.house_rules, context.settings)


@routes.button(actions.Set, Right.MODERATE)
async def set_one(context: Context, action: actions.Set) -> None:
    note = ""
    if action.field == "clock":
        await _change(context, lambda old: replace(old, clock=int(action.value)))
    elif action.field == "language":
        await _change(context, lambda old: replace(old, language=action.value or None))
    elif "values" not in (context.interaction.data or {}):  # the first release's Clear button
        await _change(context, lambda old: replace(old, house=NO_HOUSE_RULES))
    elif action.value != context.settings.game:
        if context.settings.house != NO_HOUSE_RULES:
            note = _("The house rules were for the other game, so I have cleared them.")
        await _change(context, lambda old: replace(old, game=action.value, house=NO_HOUSE_RULES))
    await context.reply.show(views.server, context.settings, note)


@routes.button(actions.SetHouseRule, Right.MODERATE)
async def set_house_rule(context: Context, action: actions.SetHouseRule) -> None:
    def change(old: ServerSettings) -> ServerSettings:
        if action.game != old.game and action.rule != EVERY_RULE:
            raise Refused(_("The default game has changed since. Open `/dominoes settings` again."))
        return replace(old, house=old.house.changed(action.rule, action.value))

    await _change(context, change)
    await context.reply.show(views.house_rules, context.settings)


@routes.button(actions.Channels, Right.MODERATE)
async def channels(context: Context, action: actions.Channels) -> None:
    await _change(context, lambda old: replace(old, channels=action.entered))
    await context.reply.show(views.server, context.settings)


async def _change(context: Context, change: Change) -> None:
    def checked(old: ServerSettings) -> ServerSettings:
        chosen = change(old)
        chosen.setup(KINDS[chosen.game])  # refuses house rules that could never be dealt
        return chosen

    await context.store.servers.change_settings(context.club_id, checked)


@routes.button(actions.Me, Right.ANYONE)
async def me(context: Context, action: actions.Me) -> None:
    await context.reply.show(views.me, await context.store.players.preferences(context.user_id))


@routes.button(actions.Prefer, Right.ANYONE)
async def prefer(context: Context, action: actions.Prefer) -> None:
    await context.store.players.prefer(context.user_id, **{action.field: action.on})
    await me(context, actions.Me())


@routes.button(actions.Forget, Right.ANYONE)
async def forget(context: Context, action: actions.Forget) -> None:
    await context.reply.show(views.confirm_forgetting)


@routes.button(actions.Erase, Right.ANYONE)
async def erase(context: Context, action: actions.Erase) -> None:
    if not await context.tables.forget(context.user_id, context.nights.withdraw):
        raise Refused(
            _("You still have a game going in another server. Finish or resign it first.")
        )
    await context.reply.say(_("Done: I have forgotten you."))


@routes.command("rules", "The rules of a game, with tips", Right.ANYONE)
@app_commands.describe(game="Which game (default: the one you are playing)")
@app_commands.choices(game=options.ALL_GAMES)
async def rules_command(context: Context, game: str | None = None) -> None:
    own = await context.tables_here()
    if in_hand := next((table for table in own if game in (None, table.kind.key)), None):
        await context.reply.show(guide.rules_screen, in_hand.setup)
    else:
        await rules(context, actions.ShowRules(game or context.settings.game))


@routes.command("help", "How to play here", Right.ANYONE)
async def help_command(context: Context) -> None:
    command_id = int(cast(dict[str, str], context.interaction.data)["id"])
    company = context.venue.has_company
    await context.reply.show(guide.help_screen, command_id, company, context.links, every=False)


@routes.command("me", "Text mode, pings, forced moves and privacy", Right.ANYONE)
async def me_command(context: Context) -> None:
    await me(context, actions.Me())


@routes.command(
    "settings",
    "Moderators: the default game, clock, language and channels",
    Right.MODERATE,
)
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
    asked = HouseRules(target, hand_size, spinner, hands)
    await _change(context, lambda old: replace(old, house=old.house | asked))
    await context.reply.show(views.server, context.settings)
