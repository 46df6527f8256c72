"""The application's own tile emojis, for buttons. Everything works without them."""

import asyncio
import logging

import discord

from dominoes_bot.chat.transport.budget import Budget, Urgency
from dominoes_bot.chat.transport.faults import FAILURES, describe
from dominoes_bot.chat.transport.payloads import Emojis
from dominoes_bot.pictures.emoji import draw_emoji
from dominoes_engine import SET

logger = logging.getLogger(__name__)


async def provide(bot: discord.Client, budget: Budget, upload: bool) -> Emojis:
    """Find each tile's emoji by name, and upload those that are missing."""
    names = {tile: f"tile_{tile.high}_{tile.low}" for tile in SET}
    found: dict[str, discord.Emoji] = {}
    try:
        found = {emoji.name: emoji for emoji in await bot.fetch_application_emojis()}
        for tile, name in names.items():
            if upload and name not in found:
                found[name] = await _upload(bot, budget, name, draw_emoji(tile))
    except FAILURES as error:
        logger.warning("Some buttons will have no tile emoji (%s)", describe(error))
    return {
        tile: discord.PartialEmoji(name=name, id=found[name].id)
        for tile, name in names.items()
        if name in found
    }


async def _upload(bot: discord.Client, budget: Budget, name: str, image: bytes) -> discord.Emoji:
    """Upload an emoji, waiting out even a long rate limit, since nobody is waiting for it."""
    while True:
        try:
            async with budget.slot(Urgency.TIDYING):
                return await bot.create_application_emoji(name=name, image=image)
        except discord.RateLimited as limit:
            await asyncio.sleep(limit.retry_after)
