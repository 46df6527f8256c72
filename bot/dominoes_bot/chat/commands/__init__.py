"""The `/dominoes` command, its translations, and registering it with Discord."""

import hashlib
import json
import logging
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from dominoes_bot.chat.commands import club, pastimes, playing
from dominoes_bot.chat.reply import Interaction, Reply
from dominoes_bot.chat.router import handle_error
from dominoes_bot.store import servers
from dominoes_bot.views.language import catalogue, language_for

if TYPE_CHECKING:
    from dominoes_bot.chat.bot import Bot

logger = logging.getLogger(__name__)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_for(locale.value)
        return None if language == "en" else catalogue(language).gettext(string.message)


class Tree(app_commands.CommandTree["Bot"]):
    def __init__(self, bot: "Bot") -> None:
        super().__init__(bot)
        dominoes = app_commands.Group(
            name=app_commands.locale_str("dominoes"),
            description="Play dominoes",
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in (*playing.COMMANDS, *pastimes.COMMANDS, *club.COMMANDS):
            dominoes.add_command(command)
        self.add_command(dominoes)

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await handle_error(Reply(interaction), error.__cause__ or error)

    async def register(self) -> None:
        """Give Discord the commands, unless it has them already: it limits how often."""
        bot, translator = self.client, Translator()
        assert bot.application_id
        await self.set_translator(translator)
        payload = [
            await each.get_translated_payload(self, translator) for each in self.get_commands()
        ]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        unchanged = digest == await bot.store.read(servers.registered, bot.application_id)
        if unchanged and await self.fetch_commands():
            return
        await self.sync()
        await bot.store.write(servers.save_registered, bot.application_id, digest)
        logger.info("Registered the /dominoes commands")
