"""The `/dominoes` command, its translations, and registering it with Discord."""

import hashlib
import json
import logging
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

import discord
from discord import app_commands

from dominoes_bot.chat.handlers import (
    opening,
)
from dominoes_bot.chat.handlers.router import ROUTES
from dominoes_bot.chat.handlers.routes import Route, Subcommand
from dominoes_bot.store.servers import Servers
from dominoes_bot.tables.rights import Right
from dominoes_bot.ui.language import catalogue, language_for

logger = logging.getLogger(__name__)

Answer = Callable[..., Awaitable[None]]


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
    def __init__(self, client: discord.Client, answer: Answer) -> None:
        super().__init__(client)
        self._answer = answer
        self._installs = app_commands.AppInstallationType(guild=True, user=True)
        dominoes = app_commands.Group(
            name=app_commands.locale_str("dominoes"),
            description="Play dominoes",
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=self._installs,
        )
        for subcommand in ROUTES.commands:
            dominoes.add_command(self._command(subcommand))
        self.add_command(dominoes)

        async def challenge(interaction: discord.Interaction, opponent: discord.User) -> None:
            await answer(interaction, Route(opening.challenge), opponent=opponent)

        self.add_command(
            app_commands.ContextMenu(
                name="Challenge to dominoes",
                callback=challenge,
                allowed_contexts=app_commands.AppCommandContext(guild=True, private_channel=True),
                allowed_installs=self._installs,
            )
        )

    async def command_id(self) -> int | None:
        """Of `/dominoes`, which makes a mention of it tappable."""
        return next(
            (each.id for each in await self.fetch_commands() if each.name == "dominoes"), None
        )

    def _command(self, declared: Subcommand) -> app_commands.Command[Any, ..., None]:
        @wraps(declared.route.handle)
        async def callback(interaction: discord.Interaction, **given: Any) -> None:
            await self._answer(interaction, declared.route, **given)

        return app_commands.Command(
            name=declared.name, description=declared.description, callback=callback
        )

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        async def fail(context: object) -> None:
            raise error

        await self._answer(interaction, Route(fail, Right.ANYONE))

    async def register(self, servers: Servers, application_id: int) -> None:
        """Give Discord the commands, unless it has them already: it limits how often."""
        app, translator = self.client.application, Translator()
        if app and app.guild_integration_config and not app.user_integration_config:
            logger.warning("User Install is off on the portal's Installation page, so no DM games")
            self._installs.user = False
        await self.set_translator(translator)
        payload = [
            await each.get_translated_payload(self, translator) for each in self.get_commands()
        ]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        if await servers.registered(application_id, digest) and await self.fetch_commands():
            return
        await self.sync()
        await servers.save_registered(application_id, digest)
        logger.info("Registered the /dominoes commands")
