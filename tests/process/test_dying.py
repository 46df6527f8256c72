"""Stopping, killing and restoring the bot in the middle of a match."""

import asyncio
import signal
from contextlib import suppress
from pathlib import Path

import psutil

from tests.postgres import on_both
from tests.standin import audit, kills
from tests.standin.audit import Witness
from tests.standin.bot import Bot
from tests.standin.party import MOST_MOVES, Party
from tests.standin.server import StandIn
from tests.standin.world import eventually


async def test_a_match_carries_on_after_sigterm_and_from_a_backup(
    discord: StandIn, bot: Bot, tmp_path: Path
):
    party = Witness(discord)
    bot.may_fork = False  # so that the interpreter's own start and exit are tried too
    await bot.start()
    bot.may_fork = True
    await party.sit_down(hands=1)
    await party.move()
    assert (await bot.run("backup", "copy.db")).code == 0

    assert await bot.stop(signal.SIGTERM) == 0
    assert "Traceback" not in bot.log
    assert not list(tmp_path.glob("*-wal")), "the database was left open"

    await discord.gateway.connected(0)
    assert (await bot.run("restore", "copy.db")).code == 0
    await bot.start()
    await party.come_back()
    await party.finish()
    assert audit.discrepancies(bot.database, party) == []


async def test_a_move_saved_but_never_shown_appears_and_counts_once(discord: StandIn, bot: Bot):
    party = Witness(discord)
    await bot.start()
    await party.sit_down(hands=1)
    user = await party.channel.until(party.on_turn)
    hand, board = party.hands[user], party.board
    before = hand.picture
    await party.channel.until(lambda: board.picture == before)

    showing = discord.hold(lambda call: call.uploads and "Which end" not in str(call.body))
    moving = asyncio.create_task(party.move())
    await showing.sprung()
    await bot.kill()
    moving.cancel()
    showing.fail()
    await bot.start()

    await party.channel.until(lambda: board.picture != before)  # with no click to prompt it
    saved = board.picture
    await party.click(hand, user, party.choose(user))  # on the hand as it was before the move
    assert hand.picture == saved
    await party.come_back()
    await party.finish()
    assert audit.discrepancies(bot.database, party) == []


async def test_the_computer_moves_though_its_worker_or_the_bot_is_killed(
    discord: StandIn, bot: Bot
):
    party = Party(discord, level="hard")
    await bot.start()
    await party.sit_down(target=500)

    for worker in await stuck_thinking(party, bot):
        worker.kill()
    await party.channel.until(party.on_turn)
    assert "A search worker failed" in bot.log

    workers = await stuck_thinking(party, bot)
    children = psutil.Process(bot.process.pid).children()
    await bot.kill()
    for worker in workers:
        worker.resume()
    await eventually(lambda: not any(map(alive, children)))

    (hand,) = party.hands.values()
    thinking, logged = hand.picture, audit.logged(bot.database)
    await bot.start()
    await eventually(lambda: audit.logged(bot.database) > logged)  # with no click
    await party.come_back()
    await party.channel.until(lambda: party.on_turn() and hand.picture != thinking)
    assert audit.out_of_turn(bot.database) == []


@on_both
async def test_random_kills_lose_and_double_nothing(tmp_path: Path, address):
    outcome = await kills.run(
        tmp_path, kills=3, tables=6, seed=3, url=address, mean_life=0.25, hands=1
    )
    assert outcome.faults == []


async def stuck_thinking(party: Party, bot: Bot) -> list[psutil.Process]:
    """Play on, with the search workers suspended, until the computer is waiting for one."""
    (hand,) = party.hands.values()
    for _ in range(MOST_MOVES):
        await party.channel.until(party.on_turn)
        workers = list(filter(is_worker, psutil.Process(bot.process.pid).children()))
        for worker in workers:
            worker.suspend()
        await party.move()
        if workers and "is thinking" in hand.text:
            return workers
    raise AssertionError("The computer never searched")


def is_worker(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):  # as one that was just killed is
        return "spawn_main" in " ".join(process.cmdline())
    return False


def alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
