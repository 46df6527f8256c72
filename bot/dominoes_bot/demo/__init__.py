"""The real bot on SimCord's imitation of Discord, in a browser on this machine."""

import asyncio
import signal
import webbrowser
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from dominoes_bot.app import Bot
from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.demo import page
from dominoes_bot.settings import Settings
from dominoes_bot.ui.language import LANGUAGES, language_for

MODERATOR = "Ana"
MEMBERS = (MODERATOR, "Ben", "Carla", "Dev")
INTRODUCTION = (
    "This is the real bot on a simulated Discord, with its clocks off. You are **Ana**, a"
    " moderator. To answer as Ben, Carla or Dev, switch the viewer at the top."
)


class DemoFailed(Exception):
    """The demo cannot start, and this error's message says why."""


class DemoBot(Bot):
    preview: simcord.Preview | None = None
    locale = discord.Locale.american_english

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if self.preview:
            # The preview works out times such as "5 minutes ago" from this clock.
            self.preview.capture_time = datetime.now(UTC)
        interaction.locale = self.locale  # SimCord's people all read English
        await super().on_interaction(interaction)


async def serve(port: int, browser: bool, language: str) -> None:
    if language not in LANGUAGES:
        raise DemoFailed(f"--language is one of {', '.join(LANGUAGES)}, not {language!r}")
    with TemporaryDirectory(prefix="dominoes-demo-") as folder:
        # Validating would read the operator's own settings, so these are not validated.
        settings = Settings.model_construct(database=Path(folder) / "demo.db", tile_emojis=False)
        # A timer that fires between clicks can freeze the preview, so there are no clocks.
        bot = DemoBot(settings, clocks=False)
        bot.locale = next(each for each in discord.Locale if language_for(each.value) == language)
        page.amend(Path(folder))
        try:
            async with simcord.run(bot, shard_count=1, settle_timeout=60) as env:
                await _show(env, bot, port, browser)
        finally:
            await bot.close()


async def _show(env: simcord.Env, bot: DemoBot, port: int, browser: bool) -> None:
    # The simulator's date follows the real one, for stopwatches and the like. No timer runs.
    env.backend.clock.now = lambda: datetime.now(UTC)  # type: ignore[method-assign]
    assert bot.user
    await bot.user.edit(username="Dominoes")
    server = env.create_guild("Domino Club")
    # The preview shows one channel, so a night's tables must stay in it.
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    channel = server.create_text_channel("dominoes", overwrites={server.default_role: no_threads})
    moderators = server.create_role("Moderator", permissions=discord.Permissions(manage_guild=True))
    members = [
        server.add_member(env.create_user(name), roles=[moderators] if name == MODERATOR else [])
        for name in MEMBERS
    ]
    await env.settle()
    await bot.store.servers.change_settings(server.id, lambda _: ServerSettings(clock=0))
    await bot.get_partial_messageable(channel.id).send(INTRODUCTION)
    await bot.welcome(bot.get_partial_messageable(channel.id), language_for(bot.locale.value))
    preview = env.preview(channel, viewers=members, layout="channel", port=port or None)
    bot.preview = preview
    try:
        async with preview:
            print(f"The demo is at {preview.url}\nPress Ctrl-C to stop.", flush=True)
            if browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            closed = asyncio.create_task(preview.wait_closed())
            with suppress(NotImplementedError):  # Windows has no SIGTERM to handle
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
            with suppress(asyncio.CancelledError):
                await closed
    except (OSError, simcord.SetupError) as error:
        raise DemoFailed(f"The demo cannot start: {error}") from None
