"""The floor: a bare discord.py bot that makes a move's three calls, with no game behind them."""

import asyncio
import io
import os
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from random import Random

import discord
import yarl

PICTURE = Random(0).randbytes(10_000)


@dataclass
class Table:
    board: discord.Interaction
    hands: dict[int, Callable[..., Awaitable[object]]]  # the call that edits each user's hand


client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
challenges: dict[int, discord.Interaction] = {}
tables: dict[int, Table] = {}


def message(label: str, files: str = "attachments") -> dict:
    view = discord.ui.View().add_item(discord.ui.Button(label=label, custom_id=label))
    view.stop()
    embed = discord.Embed(description="Ann played 6|5").set_image(url="attachment://table.png")
    return {"embed": embed, "view": view, files: [discord.File(io.BytesIO(PICTURE), "table.png")]}


@client.event
async def on_interaction(click: discord.Interaction) -> None:
    if click.type is discord.InteractionType.application_command:
        challenges[click.channel_id] = click
        await click.response.send_message(**message("Accept", files="files"))
    elif click.data["custom_id"] == "Accept":
        await deal(click, challenges.pop(click.channel_id))
    else:
        await move(click, tables[click.channel_id])


async def deal(accept: discord.Interaction, challenge: discord.Interaction) -> None:
    await accept.response.defer()
    table = Table(accept, {})
    tables[accept.channel_id] = table
    for each in (accept, challenge):
        hand = message("6|5" if each is accept else "Refresh", files="files")
        table.hands[each.user.id] = (await each.followup.send(**hand, ephemeral=True)).edit


async def move(click: discord.Interaction, table: Table) -> None:
    table.hands[click.user.id] = click.edit_original_response
    (other,) = (edit for user, edit in table.hands.items() if user != click.user.id)
    await asyncio.gather(
        click.response.edit_message(**message("Refresh")),
        other(**message("6|5")),
        table.board.edit_original_response(**message("My hand")),
    )


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["DOMINOES_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DOMINOES_GATEWAY_URL"])
    client.run(os.environ["DISCORD_TOKEN"])
