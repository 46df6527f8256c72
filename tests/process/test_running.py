"""A running bot, when Discord or the disk is slow or failing."""

import asyncio
import json
import re
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import aiohttp

from dominoes_engine import Tile
from tests.standin import audit
from tests.standin.audit import Witness
from tests.standin.bot import Bot
from tests.standin.party import TILE, Party
from tests.standin.server import TOKEN, StandIn
from tests.standin.world import PATIENCE

DEFERRED_UPDATE = 6


async def test_a_whole_match_keeps_its_secrets(discord: StandIn, tmp_path: Path):
    party = Witness(discord)
    named, leaked = set(), set()

    def watch(sent):
        """Every tile that a public message names must be on the table or turned over by then."""
        if sent.viewer is None:
            words = json.dumps([sent.content, sent.embeds, sent.components, sent.alts])
            found = set(map(Tile.parse, TILE.findall(words)))
            named.update(found)
            leaked.update(found & audit.hidden(tmp_path / "dominoes.db", sent.text))

    party.channel.watchers.append(watch)
    async with Bot(discord, tmp_path, DOMINOES_TILE_EMOJIS="true") as bot:
        await bot.start()
        await party.sit_down(target=25)
        # A failure is what gets logged, so the log is only worth searching after one.
        edit = discord.hold(lambda call: call.route == "edit_by_token" and call.message.viewer)
        await party.move()
        await edit.sprung()
        edit.fail(403, 50001)
        await party.come_back()
        while len(named) <= 3:  # a busy bot might gather a whole match into a few boards
            before = party.board.picture
            await party.move()
            await party.channel.until(lambda old=before: party.board.picture != old)
        await party.finish()
        (tmp_path / "records").write_text((await bot.run("export")).output)
        replayed = await bot.run("replay", "--json", "records")

    assert max(json.loads(replayed.output)["scores"]) >= 25
    assert audit.discrepancies(bot.database, party) == []
    assert any(each["name"].startswith("tile_") for each in discord.rest.emojis)
    assert not leaked
    assert "a hand was not updated" in bot.log
    assert not re.search(rf"{re.escape(TOKEN)}|interaction-token|\d\|\d|Tile\(", bot.log)

    # The audit that other tests lean on does notice a lost move and an extra one.
    user = party.users[0]
    party.shown[user].append(party.shown[user][0])
    party.clicked[user].clear()
    assert len(audit.discrepancies(bot.database, party)) == 2


async def test_an_older_edit_that_lands_last_is_put_right(discord: StandIn, bot: Bot):
    party = Party(discord)
    await bot.start()
    await party.sit_down()
    mover = await party.channel.until(party.on_turn)
    (hand,) = (hand for user, hand in party.hands.items() if user != mover)

    older = discord.hold(lambda call: call.route == "edit_by_token" and call.message is hand)
    await party.move()
    await older.sprung()
    await party.click(hand, hand.viewer, "Refresh")
    await party.move()
    newest, landed = hand.picture, []
    party.channel.watchers.append(lambda sent: sent is hand and landed.append(sent.picture))
    older.release()

    await party.channel.until(lambda: len(landed) > 1)
    assert landed[0] != newest
    assert hand.picture == newest


async def test_a_click_stuck_on_a_locked_database_is_deferred_in_time(discord: StandIn, bot: Bot):
    party = Party(discord, level="easy")
    await bot.start()
    await party.sit_down()
    user = party.users[0]
    hand = party.hands[user]

    with closing(sqlite3.connect(bot.database, isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        click = await discord.click(hand, user, party.choose(user))
        if await click.answered() and "Back" in hand.enabled:  # that only asked which end
            click = await discord.click(hand, user, party.choose(user))
        assert await click.answered()
        assert click.response == DEFERRED_UPDATE
        messages = party.channel.messages
        await party.channel.until(
            lambda: any("couldn't save" in each.text for each in messages.values())
        )

    before = hand.picture
    await party.move()
    assert hand.picture != before


async def test_metrics_and_health_follow_the_bot(discord: StandIn, tmp_path: Path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    party = Party(discord)
    login = discord.hold(lambda call: call.route == "me")
    async with (
        Bot(discord, tmp_path, DOMINOES_METRICS_PORT=str(port)) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as operator,
    ):

        async def get(path: str) -> tuple[int, str]:
            async with operator.get(path) as response:
                return response.status, await response.text()

        await bot.launch()
        await login.sprung()
        assert await get("/health") == (503, "not connected to Discord\n")

        login.release()
        await discord.gateway.connected(1)
        await party.sit_down()
        async with asyncio.timeout(PATIENCE):
            while await get("/health") != (200, "ok\n"):
                await asyncio.sleep(0.1)
        _, metrics = await get("/metrics")

    assert "dominoes_live_tables 1.0" in metrics
    assert "dominoes_interactions_total 2.0" in metrics
