"""Asking Discord about the application, and saying plainly why it cannot be reached."""

import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from dominoes_bot.chat.transport.faults import FAILURES, describe
from dominoes_bot.settings import Settings, no_token

_REJECTED = "Discord rejected DISCORD_TOKEN. Reset the token on the developer portal's Bot page."

# The gateway gives these codes as it closes a connection.
_BAD_TOKEN = 4004
_TOO_FEW_SHARDS = 4011


class CannotConnect(Exception):
    """The message says what the host should do."""


class Rejected(CannotConnect):
    """Trying again would not help."""


class NeedsMoreShards(Exception):
    """Starting again will help, since Discord then chooses the number of shards afresh."""


def prepare(settings: Settings) -> str:
    """Point discord.py at any other addresses given, and return the token."""
    if not settings.token:
        raise Rejected(f"{no_token()} To play without one: dominoes-bot demo")
    if settings.api_url:
        Route.BASE = str(settings.api_url).rstrip("/")
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(settings.gateway_url))
    return settings.token.get_secret_value()


async def application(settings: Settings) -> dict[str, Any]:
    """Give the application as the developer portal has it."""
    async with logged_in(settings) as client:
        return dict(await client.http.application_info())


async def has_served(settings: Settings) -> bool:
    """Tell whether the application has run this bot before: Discord keeps its commands."""
    async with logged_in(settings) as client:
        commands = await client.http.get_global_commands(client.application_id or 0)
    return any(command["name"] == "dominoes" for command in commands)


@asynccontextmanager
async def logged_in(settings: Settings) -> AsyncIterator[discord.Client]:
    """Give a client that can make requests, and is not connected to the gateway."""
    token = prepare(settings)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with explained():
            await client.login(token)
            yield client


@contextmanager
def explained(can_reshard: bool = False) -> Iterator[None]:
    """Turn discord.py's failures to connect into errors that say what the host should do."""
    try:
        yield
    except discord.LoginFailure:
        raise Rejected(_REJECTED) from None
    except discord.PrivilegedIntentsRequired:
        raise Rejected("Discord refused the bot's intents (close code 4014).") from None
    except discord.ConnectionClosed as closed:
        if closed.code == _TOO_FEW_SHARDS and can_reshard:
            raise NeedsMoreShards from None
        if closed.code == _TOO_FEW_SHARDS:
            raise Rejected(
                "Discord wants more shards: raise DOMINOES_SHARD_COUNT (close code 4011)."
            ) from None
        why = _REJECTED if closed.code == _BAD_TOKEN else "Discord closed the connection for good."
        raise Rejected(f"{why} (close code {closed.code})") from None
    except ssl.SSLCertVerificationError:
        raise CannotConnect(
            "Discord's certificate cannot be checked. Install your system's root certificates (the"
            " ca-certificates package; on macOS, run Python's Install Certificates.command), or"
            " name a file of them in SSL_CERT_FILE."
        ) from None
    except (*FAILURES, discord.GatewayNotFound) as error:
        raise CannotConnect(f"Cannot reach Discord at {Route.BASE} ({describe(error)})") from None
