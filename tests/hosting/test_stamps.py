"""Discord's stamp tells a database that has gone back from one that has only moved."""

import asyncio
import shutil

import pytest

from tests.hosting.host import postgres_tool, put_release, stamps
from tests.postgres import on_both
from tests.standin import audit
from tests.standin.bot import Bot, at
from tests.standin.faults import Ban
from tests.standin.party import Party
from tests.standin.world import Refusal, eventually

GONE_BACK = "has gone back"


def games_that_count(bot):
    query = "SELECT id FROM tables WHERE stage = 'playing' AND NOT practice"
    return len(audit.ask(bot.database, query))


async def begin_a_game_and_stop(discord, bot):
    await bot.start()
    await Party(discord).sit_down()
    await bot.stop()
    await discord.gateway.connected(0)


def fail(discord, route):
    discord.rest.bans.append(Ban(lambda call: call.route == route, lambda: Refusal(503, 0)))


@pytest.fixture
def copy_elsewhere(discord, tmp_path, request):
    """Give another machine's bot, on a dump or a backup of this one's database."""

    async def copy(bot):
        folder = tmp_path / "elsewhere"
        folder.mkdir()
        if bot.database == bot.file:
            await bot.run("backup", folder / "dominoes.db")
            return Bot(discord, folder)
        url = request.getfixturevalue("postgres").new_database()
        await asyncio.to_thread(postgres_tool, "pg_dump", "-f", folder / "dump", bot.database)
        await asyncio.to_thread(postgres_tool, "psql", "-f", folder / "dump", url)
        return Bot(discord, folder, **at(url))

    return copy


@on_both
async def test_a_copy_made_after_the_last_stop_is_a_move_but_only_once(
    discord, bot, copy_elsewhere
):
    await begin_a_game_and_stop(discord, bot)
    async with await copy_elsewhere(bot) as moved:
        await moved.start()
        assert games_that_count(moved) == 1 and GONE_BACK not in moved.log
        await eventually(lambda: not stamps(discord)[0].is_final)
        await moved.kill()

    await bot.start()
    assert games_that_count(bot) == 0 and GONE_BACK in bot.log
    await bot.stop()
    await discord.gateway.connected(0)

    async with moved:  # which that start of the old machine has not spoilt
        await moved.start()
        assert games_that_count(moved) == 1


async def test_a_copy_made_before_the_last_stop_has_gone_back(discord, bot, copy_elsewhere):
    await bot.start()
    await Party(discord).sit_down()
    async with await copy_elsewhere(bot) as earlier:
        await bot.stop()
        await discord.gateway.connected(0)
        await earlier.start()
        assert games_that_count(earlier) == 0


async def test_a_snapshot_from_before_the_upgrade_is_known_and_another_database_is_not_mistaken(
    discord, bot
):
    async def has_gone_back(first_played):
        shutil.rmtree(f"{bot.file}.locks", ignore_errors=True)
        await put_release("1.1.0", bot.file)
        audit.ask(bot.file, f"UPDATE tables SET opened = {first_played} WHERE id = 1")
        warnings = bot.log.count(GONE_BACK) if bot.process else 0
        await bot.start()
        await bot.stop()
        await discord.gateway.connected(0)
        return bot.log.count(GONE_BACK) > warnings

    assert not await has_gone_back(first_played=1000)
    assert not await has_gone_back(first_played=2000)
    assert await has_gone_back(first_played=1000)


async def test_restore_spares_a_game_that_has_not_moved_though_the_stamp_has(discord, bot):
    await bot.start()
    await Party(discord).sit_down()
    await bot.run("backup", "saved.db")
    await bot.stop()
    await discord.gateway.connected(0)
    await bot.run("restore", "saved.db")
    await bot.start()
    assert games_that_count(bot) == 1 and GONE_BACK not in bot.log


async def test_a_machine_that_goes_back_with_its_memory_starts_again(discord, bot):
    await bot.start()
    await eventually(lambda: stamps(discord))
    (stamp,) = stamps(discord)
    discord.rest.emojis[0]["name"] = stamp._replace(at=stamp.at + 3600).name
    await Party(discord).sit_down()
    await bot.says("Ready as", times=2)
    assert games_that_count(bot) == 0


async def test_the_bot_plays_and_stops_where_discord_keeps_no_stamp(discord, bot):
    discord.rest.bans.append(Ban(lambda call: "emoji" in call.route, lambda: Refusal(403, 50001)))
    await bot.start()
    await Party(discord).sit_down()
    await bot.says("did not take the database's stamp")
    assert await bot.stop() == 0 and "Traceback" not in bot.log


@on_both
async def test_restore_of_a_backup_made_after_the_last_stop_is_a_move(discord, bot, tmp_path):
    await begin_a_game_and_stop(discord, bot)
    assert "so it can be moved" in bot.log
    await bot.run("backup", tmp_path / "saved.db")

    for folder, counting in (("first", 1), ("second", 0)):
        (tmp_path / folder).mkdir()
        async with Bot(discord, tmp_path / folder) as moved:
            assert "nothing is lost" in (await moved.run("restore", tmp_path / "saved.db")).output
            await moved.start()
            assert games_that_count(moved) == counting
            await moved.stop()
            await discord.gateway.connected(0)


async def test_a_move_waits_for_discord_and_a_failed_last_stamp_is_said(
    discord, bot, copy_elsewhere
):
    await begin_a_game_and_stop(discord, bot)
    async with await copy_elsewhere(bot) as moved:
        fail(discord, "list_emojis")
        assert (await moved.run("run")).code == 1
        discord.rest.bans.clear()
        await moved.start()
        assert games_that_count(moved) == 1

        fail(discord, "rename_emoji")
        assert await moved.stop() == 0
        assert "start and stop again" in moved.log


async def test_a_stamp_that_failed_is_tried_again_soon_and_a_nights_number_is_news(discord, bot):
    party = Party(discord)
    fail(discord, "add_emoji")
    await bot.start()
    await bot.says("did not take the database's stamp")
    discord.rest.bans.clear()
    (first,) = await eventually(lambda: stamps(discord))
    await discord.command(party.channel, party.users[0], "night")
    await eventually(lambda: stamps(discord)[0].at > first.at)


async def test_a_process_starts_again_when_another_has_made_the_database_safe(discord, bot):
    await bot.start()
    await bot.says("Ready as")
    audit.ask(bot.file, "UPDATE provenance SET went_back = 1")
    await bot.says("Another process has found")
    await bot.says("Ready as", times=2)


async def test_forget_me_is_stamped_soon(discord, bot):
    party = Party(discord)
    await bot.start()
    (first,) = await eventually(lambda: stamps(discord))
    asked = await discord.command(party.channel, party.users[0], "me")
    await asked.answered()
    await discord.press(asked.original, party.users[0], "erase")
    await eventually(lambda: stamps(discord)[0].at > first.at)
