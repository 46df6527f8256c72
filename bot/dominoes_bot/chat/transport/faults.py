"""What Discord's errors mean for a table."""

from enum import Enum, auto

import aiohttp
import discord

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
ANSWERED_TWICE = 40060


class Fault(Enum):
    CHANNEL_GONE = auto()
    MESSAGE_GONE = auto()
    MESSAGE_FROZEN = auto()  # too old to edit often, or in an archived thread
    TOO_LATE = auto()  # the click was answered late, or twice
    TOKEN_DEAD = auto()
    NO_ACCESS = auto()
    NOT_IN_CHANNEL = auto()  # as in a private thread, where only tokens work
    NO_UPLOADS = auto()
    REJECTED = auto()  # a bad payload, or AutoMod
    OUTAGE = auto()  # Discord is failing, or a rate limit is too long to wait for


_CODES = {
    10003: Fault.CHANNEL_GONE,
    10004: Fault.CHANNEL_GONE,
    10008: Fault.MESSAGE_GONE,
    30046: Fault.MESSAGE_FROZEN,
    50083: Fault.MESSAGE_FROZEN,
    10062: Fault.TOO_LATE,
    ANSWERED_TWICE: Fault.TOO_LATE,
    10015: Fault.TOKEN_DEAD,
    50027: Fault.TOKEN_DEAD,
    50035: Fault.REJECTED,
    200000: Fault.REJECTED,
    20009: Fault.REJECTED,
    40005: Fault.REJECTED,
    240000: Fault.REJECTED,
    400001: Fault.NO_UPLOADS,
    50001: Fault.NOT_IN_CHANNEL,
    50013: Fault.NO_ACCESS,
    160005: Fault.NO_ACCESS,
}


def fault_of(error: BaseException) -> Fault:
    if not isinstance(error, discord.HTTPException) or error.status >= 500:
        return Fault.OUTAGE
    # An unknown refusal counts as NO_ACCESS, which is not tried again until someone clicks.
    # Discord bans a bot that retries refused calls in a loop.
    return _CODES.get(error.code, Fault.NO_ACCESS)


def is_frozen(error: BaseException) -> bool:
    """Tell whether a message that could not be edited will stay that way for a good while."""
    return isinstance(error, discord.RateLimited) or fault_of(error) is Fault.MESSAGE_FROZEN


def describe(error: BaseException) -> str:
    """Describe an error for the log. A connection error's own text can hold a token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}: {' '.join(error.text.split())[:200]}"
    if isinstance(error, discord.RateLimited):
        return f"rate limited for {error.retry_after:.0f} s"
    return type(error).__name__
