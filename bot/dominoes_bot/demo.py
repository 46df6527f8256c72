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
from dominoes_bot.settings import Settings

MEMBERS = ("Ana", "Ben", "Carla", "Dev")
WELCOME = """\
## Welcome to the dominoes demo
This is the real bot on a simulated Discord. You are **Ana**. Type a command in the box below, \
pick it from the list, and press the Send arrow.
- `/dominoes vs-bot` deals you in at once. Tap a blue tile to play it.
- `/dominoes challenge` Ben, then switch the viewer at the top to answer as him.
- `/dominoes help` lists the rest.

Clocks are off in the demo, and Ana is its moderator."""


class DemoFailed(Exception):
    """The message says why the demo cannot start."""


async def serve(port: int, browser: bool) -> None:
    with TemporaryDirectory(prefix="dominoes-demo-") as folder:
        # Not validated, so that nothing comes from the operator's own settings.
        settings = Settings.model_construct(database=Path(folder) / "demo.db", tile_emojis=False)
        # A timer that fires between clicks can freeze the preview, so there are no clocks.
        bot = Bot(settings, clocks=False)
        try:
            async with simcord.run(bot, shard_count=1, settle_timeout=60) as env:
                await _show(env, bot, port, browser)
        finally:
            await bot.close()


async def _show(env: simcord.Env, bot: Bot, port: int, browser: bool) -> None:
    # Only the date follows the wall, for the stopwatch and the daily deal; no timer is driven.
    env.backend.clock.now = lambda: datetime.now(UTC)  # type: ignore[method-assign]
    assert bot.user
    await bot.user.edit(username="Dominoes")
    server = env.create_guild("Domino Club")
    channel = server.create_text_channel("dominoes")
    moderators = server.create_role("Moderator", permissions=discord.Permissions(manage_guild=True))
    members = [
        server.add_member(env.create_user(name), roles=[] if number else [moderators])
        for number, name in enumerate(MEMBERS)
    ]
    await env.settle()
    await bot.store.servers.change_settings(server.id, lambda _: ServerSettings(clock=0))
    await bot.get_partial_messageable(channel.id).send(WELCOME)
    preview = env.preview(channel, viewers=members, layout="channel", port=port or None)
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
