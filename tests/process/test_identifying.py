"""Discord takes one identify in five seconds, and a thousand in a day."""

import asyncio
import time

from dominoes_bot.games import KINDS
from dominoes_bot.store import Store
from tests.postgres import on_both
from tests.standin.party import Party


async def test_a_shard_waits_out_the_gap_before_it_connects_again(discord, bot):
    party, gateway = Party(discord), discord.gateway
    await bot.launch()
    await bot.says("Ready as")
    await bot.kill()
    await bot.launch()
    await bot.says("Ready as", times=2)
    await gateway.end_sessions()
    await bot.says("Ready as", times=3)

    # With no connection open meanwhile, discord.py's limit on reconnecting is not running.
    for identified, opened in zip(gateway.identified_at[:2], gateway.opened_at[1:], strict=True):
        assert opened - identified > 5
    await party.sit_down()
    assert await party.move()


async def test_the_last_of_the_days_identifies_are_spread_over_the_day(discord, bot):
    await bot.launch()
    await bot.says("Ready as")
    discord.rest.identifies_left = 150
    await discord.gateway.end_sessions()
    await bot.says("only 150 more connections today; waiting 864 seconds")
    assert len(discord.gateway.opened_at) == 1


@on_both
async def test_turns_follow_each_other_even_when_the_clock_is_set_back(address):
    store, now = Store(address, KINDS), float(int(time.time()))
    await store.open()
    try:
        book = store.upkeep.book_identify
        waits = await asyncio.gather(*(book(shard, 3, now) for shard in (0, 0, 1)))
        assert sorted(waits) == [0, 5.5, 11]
        assert await book(2, 3, now - 3600) == 16.5
    finally:
        await store.close()
