"""Connecting to Discord, staying up until told to stop, and saying plainly why not."""

import asyncio
import gc
import logging
import signal
import ssl
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from functools import partial
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route

from dominoes_bot import duties, metrics
from dominoes_bot.app import Bot
from dominoes_bot.chat.transport.faults import FAILURES, describe
from dominoes_bot.settings import Settings, no_token
from dominoes_bot.store import StoreError

logger = logging.getLogger(__name__)

_REJECTED = "Discord rejected DISCORD_TOKEN. Reset the token on the developer portal's Bot page."


class CannotConnect(Exception):
    """The message says what the operator should do."""


class Rejected(CannotConnect):
    """Trying again would not help."""


class _NeedsMoreShards(Exception):
    pass


async def serve(settings: Settings) -> None:
    """Until told to stop. A new bot is built whenever the old one's connections are of no use."""
    token = _prepare(settings)
    _calm_collector()
    sys.setswitchinterval(0.001)  # so that a thread replaying a match never holds up the loop
    running = asyncio.create_task(_keep_serving(settings, token))
    with suppress(NotImplementedError):  # Windows has no SIGTERM to handle
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, _cancel_once, running)
    with suppress(asyncio.CancelledError):
        await running


def _cancel_once(task: asyncio.Task[None]) -> None:
    if not task.cancelling():
        task.cancel()


async def _keep_serving(settings: Settings, token: str) -> None:
    pause = 1
    while True:
        try:
            await _serve_once(settings, token)
        except duties.StepDown as why:
            logger.warning("%s; standing by", why)
        except _NeedsMoreShards:
            logger.warning("Discord wants more shards (close code 4011); starting again")
            await asyncio.sleep(pause)
            pause = min(10 * pause, 900)  # it is not expected twice
        else:
            return


async def _serve_once(settings: Settings, token: str) -> None:
    async with AsyncExitStack() as stack:
        bot = await stack.enter_async_context(Bot(settings))
        duty = await stack.enter_async_context(duties.claim(bot, settings))
        stack.push_async_callback(bot.close)
        await bot.store.open()
        if port := settings.metrics_port:
            server = metrics.serve(bot.metrics, partial(_problem, bot), settings.metrics_host, port)
            try:
                await stack.enter_async_context(server)
            except OSError as error:
                raise CannotConnect(
                    f"Cannot serve metrics on port {port}: {error.strerror}"
                ) from None
        tasks = asyncio.create_task(bot.start(token)), asyncio.create_task(duty())
        try:
            with explained(can_reshard=settings.shard_count is None):
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


async def ask_portal(settings: Settings) -> dict[str, Any]:
    """The application, as the developer portal has it."""
    token = _prepare(settings)
    http = HTTPClient(asyncio.get_running_loop())
    try:
        with explained():
            await http.static_login(token)
            return dict(await http.application_info())
    finally:
        await http.close()


def _calm_collector() -> None:
    """By default it takes a sixth of a busy bot's time, in pauses of up to half a second."""
    gc.collect()
    gc.freeze()  # what has been imported is never garbage
    gc.set_threshold(10_000)  # so that a click is over before its objects count as long-lived


def _prepare(settings: Settings) -> str:
    """Point discord.py at any other addresses given, and return the token."""
    if not settings.token:
        raise Rejected(f"{no_token()} To play without one: dominoes-bot demo")
    if settings.api_url:
        Route.BASE = str(settings.api_url).rstrip("/")
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(settings.gateway_url))
    return settings.token.get_secret_value()


@contextmanager
def explained(can_reshard: bool = False) -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Rejected(_REJECTED) from None
    except discord.PrivilegedIntentsRequired:
        raise Rejected("Discord refused the bot's intents (close code 4014).") from None
    except discord.ConnectionClosed as closed:
        if closed.code == 4011 and can_reshard:
            raise _NeedsMoreShards from None
        if closed.code == 4011:
            raise Rejected(
                "Discord wants more shards: raise DOMINOES_SHARD_COUNT (close code 4011)."
            ) from None
        why = _REJECTED if closed.code == 4004 else "Discord closed the connection for good."
        raise Rejected(f"{why} (close code {closed.code})") from None
    except ssl.SSLCertVerificationError:
        raise CannotConnect(
            "Discord's certificate cannot be checked. Install your system's root certificates (the"
            " ca-certificates package; on macOS, run Python's Install Certificates.command), or"
            " name a file of them in SSL_CERT_FILE."
        ) from None
    except (*FAILURES, discord.GatewayNotFound) as error:
        raise CannotConnect(f"Cannot reach Discord at {Route.BASE} ({describe(error)})") from None


async def _problem(bot: Bot) -> str | None:
    if not bot.is_ready() or any(shard.is_closed() for shard in bot.shards.values()):
        return "not connected to Discord"
    try:
        await bot.store.upkeep.try_writing()
    except StoreError as error:
        return str(error)
    return None
