"""Going back in time repeats no secret, number or rating, however it was done."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from dominoes_bot.club.standings import Sanction
from dominoes_bot.hosting import backups, restoring
from dominoes_bot.store import database_at
from tests.hosting.host import RELEASES, postgres_tool, zero
from tests.members import text
from tests.nights.test_nights import calls, entered, night
from tests.postgres import on_both
from tests.standin import audit
from tests.standin.party import Party
from tests.standin.stored import add_matches, member, opened
from tests.standin.world import DM

LIVE = Path("dominoes.db")
ANA, BEN, CY, DI = (member(0, number) for number in range(4))


class ByCommand:
    """The database is lost, and `restore` has nothing to compare the backup with."""

    async def save(self, bot):
        assert (await bot.run("backup", "saved.db")).code == 0

    async def put_back(self, bot):
        await bot.kill()
        shutil.rmtree(f"{bot.file}.locks")
        zero(bot.file, 0)
        Path(f"{bot.file}-wal").unlink()
        assert "must be done again" in (await bot.run("restore", "saved.db")).output
        await bot.start()


class BackupCopiedByHand(ByCommand):
    """On another machine, where nothing else remembers."""

    async def put_back(self, bot):
        await bot.stop()
        shutil.rmtree(f"{bot.file}.locks")
        shutil.copy(bot.file.with_name("saved.db"), bot.file)
        await bot.start()
        await bot.says("must be done again")


class Snapshot:
    """The very pages of the live file, with nothing in them to tell a copy by."""

    async def save(self, bot):
        self.file = bot.file.with_name("saved.db")
        with closing(sqlite3.connect(bot.file)) as live, closing(sqlite3.connect(self.file)) as to:
            live.backup(to)

    async def put_back(self, bot):
        await bot.kill()
        Path(f"{bot.file}-wal").unlink()
        shutil.copy(self.file, bot.file)
        await bot.start()


class PgRestore:
    """Under the running bot, which has no notes to go by."""

    async def save(self, bot):
        self.file = bot.file.with_name("saved.dump")
        await asyncio.to_thread(postgres_tool, "pg_dump", "-Fc", "-f", self.file, bot.database)

    async def put_back(self, bot):
        for note in self.file.parent.glob("*.locks/last-commit-*"):
            note.unlink()
        await asyncio.to_thread(postgres_tool, "pg_restore", "-c", "-d", bot.database, self.file)
        await bot.says("Ready as", times=2)


@pytest.mark.parametrize(
    ("way", "address"),
    [
        (ByCommand, "sqlite"),
        (BackupCopiedByHand, "sqlite"),
        (Snapshot, "sqlite"),
        (PgRestore, "postgres"),
    ],
    indirect=["address"],
)
async def test_nothing_is_dealt_numbered_or_won_twice(discord, bot, way):
    def ask(query):
        return [tuple(row) for row in audit.ask(bot.database, query)]

    way, first, second = way(), Party(discord, channel=discord.chat(DM)), Party(discord, seed=1)
    await bot.start()
    await first.sit_down(target=25)
    ask(f"INSERT INTO pledges VALUES ({second.users[0]}, 'pledged')")
    await way.save(bot)
    await first.move()
    await second.sit_down(target=25)
    used = ask("SELECT id, secret FROM tables ORDER BY id")
    assert used[1] == (2, "pledged")

    await way.put_back(bot)
    await second.sit_down(target=25)
    await first.come_back()
    await first.finish()
    assert any("does not count" in each.text for each in first.channel.messages.values())

    reopened, fresh = ask("SELECT id, secret, stage FROM tables ORDER BY id")
    assert reopened == (1, None, "finished")
    assert fresh[0] > 2 and fresh[1] not in (None, "pledged", used[0][1])
    assert not ask("SELECT * FROM results") and not ask("SELECT * FROM ratings")
    assert "Traceback" not in bot.log


async def save_and_restore(club, folder, meanwhile):
    home = folder / "dominoes.db"
    await backups.take(club.bot.store.database, home, saved := home.with_name("saved.db"))
    await meanwhile()
    await club.run(club.bot.close())
    database = database_at(club.database)
    restored = await restoring.restore(database, home, saved)
    await database.close()
    await club.restart()
    return restored


@on_both
async def test_restore_closes_what_ended_and_spares_what_has_not_moved(club, tmp_path):
    await club.shuffle_for_real()
    await club.cy.slash("vs-bot", level="easy")
    await club.di.slash("daily")
    await club.mod.slash("challenge", opponent=club.di)
    invitation = club.board
    await club.duel()
    secrets = club.sql("SELECT secret FROM tables ORDER BY id")

    async def meanwhile():
        await club.concede(club.ben, [club.ana, club.ben], rated=True)
        await club.di.tap(invitation, "Accept")
        await club.ana.slash("daily")

    await save_and_restore(club, tmp_path, meanwhile)
    now = club.sql("SELECT stage, practice, secret FROM tables ORDER BY id")
    assert now[:2] == [("playing", False, *secrets[0]), ("playing", False, *secrets[1])]
    assert now[2][:2] == ("inviting", False) and now[2][2] not in (None, *secrets[2])
    assert now[3][0] == "closed" and not club.sql("SELECT * FROM results")
    assert any("go back to a backup" in text(each) for each in club.public())
    await club.ana.slash("daily")
    assert "This is practice" in text(club.ana.hand)


async def test_a_nights_match_that_has_moved_since_is_dealt_again(club, tmp_path):
    entrants = await entered(club, 3)
    await club.cy.tap(night(club), "Start")
    ((call, pinged),) = calls(club)
    people = [entrants[each] for each in pinged]
    for each in people:
        await each.tap(each.again(call), "Accept")
    table = club.table

    await save_and_restore(club, tmp_path, lambda: club.step(people))
    assert (await club.stored(table.id)).ending == "restored"
    assert club.table.id > table.id and all(club.table.includes(each.id) for each in people)


@on_both
def test_forget_me_bars_and_voids_are_carried_over(cli, monkeypatch, address):
    async def before():
        await add_matches(address, [(7, ANA, BEN), (7, CY, DI), (-ANA.user_id, ANA, None)], 1)
        async with opened(address) as store:
            await store.players.prefer(99, pings=False)
            await store.moderation.sanction(7, DI, Sanction.BARRED)

    async def since():
        async with opened(address) as store:
            for user_id in (ANA.user_id, 99):
                await store.players.erase(user_id)
            await store.moderation.sanction(7, DI, None)
            for person in (BEN, member(0, 50)):
                await store.moderation.sanction(7, person, Sanction.BARRED)
            await store.moderation.void(await store.tables.load(2), True)

    def decided():
        queries = (
            "SELECT user_id, name, sanction FROM players ORDER BY server_id, id",
            "SELECT user_id FROM preferences",
            "SELECT table_id, voided FROM results ORDER BY id",
        )
        return [list(map(tuple, audit.ask(address, query))) for query in queries]

    if isinstance(address, str):
        monkeypatch.setenv("DOMINOES_DATABASE_URL", address)
    asyncio.run(before())
    cli("backup", "saved.db")
    asyncio.run(since())
    wanted = decided()
    for _ in range(2):  # the second time, from what the first carried over
        said = cli("restore", "saved.db").stdout
        assert "2 Forget me, 3 bars or readmissions, 1 voids" in said
        assert decided() == wanted
    assert isinstance(address, str) or ANA.name.encode() not in address.read_bytes()


def test_someone_who_came_back_after_forget_me_is_not_erased_again(cli):
    async def leave_and_come_back():
        async with opened(LIVE) as store:
            await store.players.erase(ANA.user_id)
        await add_matches(LIVE, [(7, ANA, BEN)], 1)

    asyncio.run(leave_and_come_back())
    cli("backup", "saved.db")
    assert "0 Forget me" in cli("restore", "saved.db").stdout


def test_what_was_decided_under_the_last_release_is_carried_over_too(cli):
    for copy in (LIVE, "saved.db"):
        shutil.copy(RELEASES["1.1.0"], copy)
    audit.ask(LIVE, "UPDATE players SET user_id = NULL, name = NULL WHERE name = 'Ana'")
    audit.ask(LIVE, "UPDATE players SET sanction = 'barred' WHERE name = 'Ben'")
    assert "1 Forget me, 1 bars" in cli("restore", "saved.db").stdout
    people = dict(map(tuple, audit.ask(LIVE, "SELECT name, sanction FROM players")))
    assert "Ana" not in people and people["Ben"] == "barred"
