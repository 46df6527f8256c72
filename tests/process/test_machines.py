"""Processes that share a PostgreSQL."""

import asyncio
import shutil
import signal

from tests.postgres import PASSWORD, running
from tests.released.files import FOLDER
from tests.standin import audit
from tests.standin.audit import Witness
from tests.standin.bot import Bot, at
from tests.standin.world import PATIENCE


async def test_a_standby_takes_over_from_one_that_froze_and_then_from_one_that_died(
    discord, tmp_path, postgres
):
    url, party = postgres.new_database(), Witness(discord, seed=1)
    async with Bot(discord, tmp_path, **at(url)) as one, Bot(discord, tmp_path, **at(url)) as two:
        await one.start()
        await two.launch()
        await party.sit_down(hands=1)
        await party.move()
        await two.says("Another process serves")
        assert discord.gateway.identifies == 1

        one.process.send_signal(signal.SIGSTOP)
        await discord.gateway.connected(2)
        one.process.send_signal(signal.SIGCONT)
        await one.says("Another process serves")
        await discord.gateway.connected(1)
        await party.come_back()
        await party.move()

        await two.stop(signal.SIGKILL)
        await one.says("Ready as", times=2)
        await party.come_back()
        await party.finish()
        assert await one.stop() == 0
    assert audit.discrepancies(url, party) == []
    assert "Table 1 finished: draw" in one.log
    assert not any(each in one.log + two.log for each in (PASSWORD, "Traceback"))


async def test_a_database_restart_stops_the_clocks_and_loses_nothing(discord, tmp_path, postgres):
    with running() as server:
        url, party = server.new_database(), Witness(discord, seed=2)
        async with Bot(discord, tmp_path, **at(url)) as bot:
            await bot.start()
            await party.sit_down(hands=1, clock=30)
            await party.move()
            await asyncio.to_thread(server.kill)
            user = await party.channel.until(party.on_turn)
            await party.click(party.hands[user], user, party.choose(user))
            await party.channel.until(lambda: party.was_told("nothing changed"))
            await asyncio.sleep(3)
            await asyncio.to_thread(server.start)
            logged = audit.logged(url)
            async with asyncio.timeout(PATIENCE):
                while audit.logged(url) == logged:  # it is refused until the bot is back
                    await party.move()
                    await asyncio.sleep(0.25)
            [(lost,)] = audit.ask(url, "SELECT lost FROM tables")
            assert lost > 3
            await party.finish()
        assert audit.discrepancies(url, party) == []
    assert discord.gateway.identifies == 1 and "Traceback" not in bot.log


async def test_a_released_database_is_copied_and_every_command_works_on_it(
    discord, tmp_path, postgres
):
    url = postgres.new_database()
    file, server = Bot(discord, tmp_path), Bot(discord, tmp_path, **at(url))
    shutil.copy(FOLDER / "club.db", file.database)
    copied = await server.run("copy")
    assert copied.code == 0 and "100%" in copied.output, copied.output
    names = "export", "status", "doctor", "backup", "copy"
    ran = dict(zip(names, await asyncio.gather(*map(server.run, names)), strict=True))
    assert ran["export"] == await file.run("export")
    assert ran["status"].code == ran["backup"].code == 0 and "is sound" in ran["doctor"].output
    assert ran["copy"].code == 78 and "in use already" in ran["copy"].output
    assert (await server.run("recount")).code == 0 == (await file.run("recount")).code
    assert audit.standings(url) == audit.standings(file.database)
    assert not any(PASSWORD in each.output for each in (copied, *ran.values()))
    [(following,)] = audit.ask(url, "SELECT nextval('tables_id_seq')")
    assert following > audit.ask(file.database, "SELECT max(id) FROM tables")[0][0]
