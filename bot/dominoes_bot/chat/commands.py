"""The `/dominoes` command, its translations, and registering it with Discord."""

import hashlib
import json
import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import wraps
from typing import Any

import discord
from discord import app_commands

from dominoes_bot.chat.handlers import opening
from dominoes_bot.chat.routes import Route, Subcommand
from dominoes_bot.store.servers import Servers
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui.language import catalogue, language_for

logger = logging.getLogger(__name__)

Answer = Callable[..., Awaitable[None]]  # takes an interaction, its route, and then its options


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_for(locale.value)
        return None if language == "en" else catalogue(language).gettext(string.message)


class Tree(app_commands.CommandTree[discord.Client]):
    def __init__(
        self, client: discord.Client, subcommands: Sequence[Subcommand], answer: Answer
    ) -> None:
        super().__init__(client)
        self._answer = answer
        self._installs = app_commands.AppInstallationType(guild=True, user=True)
        self.add_command(self._dominoes(subcommands))
        self.add_command(self._challenge_from_a_profile())

    async def command_id(self) -> int | None:
        """Give the id of `/dominoes`, which makes a mention of it tappable."""
        registered = await self.fetch_commands()
        return next((each.id for each in registered if each.name == "dominoes"), None)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Explain what discord.py has refused in the same way as any other error."""

        async def fail(context: object) -> None:
            raise error

        await self._answer(interaction, Route(fail, Right.ANYONE))

    async def register(self, servers: Servers, application_id: int) -> None:
        """Give Discord the commands, unless it has them: it allows only so many changes a day."""
        app = self.client.application
        if app and app.guild_integration_config and not app.user_integration_config:
            logger.warning("User Install is off on the portal's Installation page, so no DM games")
            self._installs.user = False
        translator = Translator()
        await self.set_translator(translator)
        payload = [
            await each.get_translated_payload(self, translator) for each in self.get_commands()
        ]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        if (
            await servers.commands_are_current(application_id, digest)
            and await self.fetch_commands()
        ):
            return
        await self.sync()
        await servers.note_commands(application_id, digest)
        logger.info("Registered the /dominoes commands")

    def _dominoes(self, subcommands: Sequence[Subcommand]) -> app_commands.Group:
        anywhere = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
        group = app_commands.Group(
            name=app_commands.locale_str("dominoes"),
            description="Play dominoes",
            allowed_contexts=anywhere,
            allowed_installs=self._installs,
        )
        for subcommand in subcommands:
            group.add_command(self._command(subcommand))
        return group

    def _command(self, declared: Subcommand) -> app_commands.Command[Any, ..., None]:
        @wraps(declared.route.handle)  # so that discord.py reads the options from its signature
        async def callback(interaction: discord.Interaction, **options: Any) -> None:
            await self._answer(interaction, declared.route, **options)

        return app_commands.Command(
            name=declared.name, description=declared.description, callback=callback
        )

    def _challenge_from_a_profile(self) -> app_commands.ContextMenu:
        async def challenge(interaction: discord.Interaction, opponent: discord.User) -> None:
            await self._answer(interaction, Route(opening.challenge), opponent=opponent)

        return app_commands.ContextMenu(
            name="Challenge to dominoes",
            callback=challenge,
            allowed_contexts=app_commands.AppCommandContext(guild=True, private_channel=True),
            allowed_installs=self._installs,
        )
