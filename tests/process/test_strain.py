"""A bot that is stalled, cut off, swamped or told the wrong time: nobody pays for it."""

import asyncio
import signal
import sys
import time
from pathlib import Path

import pytest

from dominoes_bot.chat.transport.admission import MOST_AT_ONCE
from tests.process.test_dying import alive, stuck_thinking
from tests.standin import audit, troubled
from tests.standin.bot import Bot
from tests.standin.party import Party, new_user
from tests.standin.server import StandIn
from tests.standin.world import PATIENCE, eventually

CLOCK = 3  # Discord would offer nothing so short, but the stand-in lets it through


@pytest.fixture
async def bot(discord: StandIn, tmp_path: Path):
    async with Bot(discord, tmp_path, (sys.executable, troubled.__file__)) as process:
        yield process


async def on_the_clock(discord: StandIn, bot: Bot) -> tuple[Party, int]:
    party = Party(discord)
    await bot.start()
    await party.sit_down(clock=0)
    await party.channel.until(party.on_turn)
    await bot.stop()
    audit.ask(bot.database, f"UPDATE tables SET clock = {CLOCK}, seen = NULL, due = 0")
    await discord.gateway.connected(0)
    await bot.start()
    await party.channel.until(
        lambda: any("your turn" in m.text for m in party.channel.messages.values())
    )
    return party, party.on_turn()


async def test_a_stopped_process_gives_the_time_back_and_drops_the_dead_click(discord, bot):
    party, user = await on_the_clock(discord, bot)
    await party.come_back()
    logged = audit.logged(bot.database)
    bot.process.send_signal(signal.SIGSTOP)
    await party.click(party.hands[user], user, party.choose(user))
    await asyncio.sleep(1)
    bot.process.send_signal(signal.SIGCONT)

    await asyncio.sleep(CLOCK + 2)
    assert audit.logged(bot.database) == logged
    await party.move()
    assert audit.logged(bot.database) > logged
    assert not audit.timed_out(bot.database)


async def test_nobody_is_timed_out_while_the_gateway_is_silent(discord, bot):
    party, _ = await on_the_clock(discord, bot)
    discord.gateway.silent = True
    await asyncio.sleep(CLOCK + 5)
    discord.gateway.silent = False
    await asyncio.sleep(2)
    assert not audit.timed_out(bot.database)
    await party.move()


@pytest.mark.parametrize("step", [3600, -3600])
async def test_a_turn_lasts_as_long_when_the_wall_clock_is_set(discord, bot, tmp_path, step):
    party, _ = await on_the_clock(discord, bot)
    await party.come_back()
    (tmp_path / "wall").write_text(str(step))
    began = time.monotonic()
    await party.move()
    await eventually(lambda: audit.timed_out(bot.database))
    assert time.monotonic() - began > CLOCK
    await party.channel.until(lambda: "missed 1" in party.board.text)


async def test_a_slow_commit_does_not_use_up_the_next_turn(discord, bot, tmp_path):
    party, _ = await on_the_clock(discord, bot)
    await party.come_back()
    logged = audit.logged(bot.database)
    (tmp_path / "commit").write_text(str(CLOCK + 1))
    await party.move()
    saved = time.monotonic()
    assert audit.logged(bot.database) > logged and not (tmp_path / "commit").exists()
    await eventually(lambda: audit.timed_out(bot.database))
    assert time.monotonic() - saved > CLOCK / 2


async def test_an_accept_whose_answer_comes_too_late_starts_nothing(discord, bot):
    party = Party(discord)
    host, guest = party.users
    await bot.start()
    await discord.command(party.channel, host, "challenge", opponent=guest)
    await party.channel.until(lambda: party.board)
    answer = discord.hold(lambda call: call.route == "respond")
    assert not await (await discord.click(party.board, guest, "Accept")).answered()
    answer.release()
    await bot.says("could not be acknowledged")
    assert not audit.logged(bot.database)

    await party.click(party.board, guest, "Accept")
    await party.channel.until(lambda: len(party.hands) == 2)


async def fill_every_place(discord, lounge, side):
    """Keep the bot busy with commands whose answers hang. Releasing the trap frees one place."""
    discord.hold(lambda call: call.channel is lounge)
    last_place = discord.hold(lambda call: call.channel is side)
    for channel in (*[lounge] * (MOST_AT_ONCE - 1), side):
        await discord.command(channel, new_user(), "me")
    await last_place.sprung()
    return last_place


async def test_a_burst_is_acknowledged_and_then_served_in_order_with_moves_first(discord, bot):
    party, lounge, side = Party(discord), discord.channel(), discord.channel()
    channels = [discord.channel() for _ in range(5)]
    await bot.start()
    await party.sit_down()
    user = await party.channel.until(party.on_turn)
    last_place = await fill_every_place(discord, lounge, side)

    served = []
    waiting = []
    for channel in channels:
        waiting.append(await discord.command(channel, new_user(), "me"))
        await asyncio.sleep(0.002)  # so that each has an id of its own millisecond
    waiting.append(await discord.click(party.hands[user], user, party.choose(user)))
    for channel in (*channels, party.channel):
        channel.watchers.append(lambda message: served.append(message.channel))
    assert all([await event.answered() for event in waiting]) and not served

    last_place.release()
    await eventually(lambda: channels[-1] in served)
    assert list(dict.fromkeys(served)) == [party.channel, *channels]


async def test_a_click_that_finds_the_queue_full_is_told_so_and_changes_nothing(discord, bot):
    lounge, side, porch = (discord.channel() for _ in range(3))
    await bot.start()
    await fill_every_place(discord, lounge, side)
    for _ in range(troubled.MOST_WAITING):
        await discord.command(porch, new_user(), "me")
    await discord.gateway.all_heard()
    late = await discord.command(porch, new_user(), "vs-bot")
    assert await late.answered() and "swamped" in late.original.text
    assert not audit.ask(bot.database, "SELECT 1 FROM tables")


async def test_after_a_kill_no_current_board_is_sent_again(discord, bot):
    idle, busy = Party(discord, level="easy"), Party(discord)
    await bot.start()
    for party in (idle, busy):
        await party.sit_down()
    await eventually(lambda: not audit.ask(bot.database, "SELECT 1 FROM tables WHERE NOT shown"))
    await bot.kill()
    discord.rest.served.clear()

    await bot.start()
    await busy.channel.until(lambda: discord.rest.served["send", 200])
    await bot.stop()  # which lets whatever it has begun finish
    assert discord.rest.served["send", 200] == 1  # the ping
    assert not discord.rest.served["edit", 200]


async def test_a_stuck_worker_does_not_keep_the_bot_from_stopping(discord, bot):
    party = Party(discord, level="hard")
    await bot.start()
    await party.sit_down(target=500)
    workers = await stuck_thinking(party, bot)
    assert await bot.stop() == 0
    assert not any(map(alive, workers))


async def test_an_interrupted_backup_leaves_nothing_behind(discord, bot, tmp_path):
    await bot.start()
    killed = tmp_path / "dominoes.db.20260101-000000.partial"
    killed.write_text("left by a backup that was killed")
    audit.ask(bot.database, "CREATE TABLE ballast AS SELECT zeroblob(60000000)")
    backup = await bot.begin(["backup"])
    async with asyncio.timeout(PATIENCE):
        while killed.exists() or not list(tmp_path.glob("*.partial")):
            await asyncio.sleep(0.005)
    backup.terminate()
    assert await backup.wait()
    assert not list(tmp_path.glob("dominoes.db.2*"))
