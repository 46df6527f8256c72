"""The wall clock, for dates. It is discord.py's, which a simulated Discord can set."""

import discord


def now() -> float:
    return discord.utils.utcnow().timestamp()
