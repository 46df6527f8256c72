"""Going back in time repeats no secret, number or rating, however it was done."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from dominoes_bot.hosting import backups, one_database, restoring
from dominoes_bot.model.seat import Sanction
from dominoes_bot.model.shards import Shards
from dominoes_bot.model.venue import Venue
from dominoes_bot.store import database_at, last_commit, locks
from tests.features.nights.test_nights import calls, entered, night
from tests.hosting.host import RELEASES, execute, postgres_tool, put_release, stamps, zero
from tests.members import text
from tests.postgres import on_both
from tests.standin import audit
from tests.standin.party import Party
from tests.standin.stored import add_matches, member, new_match, opened
from tests.standin.world import DM, eventually

LIVE = Path("dominoes.db")
ANA, BEN, CY, DI = (member(0, number) for number in range(4))


class ByCommand:
    """The database is lost, and `restore` has nothing to compare the backup with."""

    async def save(self, bot):
        await backups.take(database_at(bot.file), bot.file, bot.file.with_name("saved.db"))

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
        self.put_files_back(bot)
        await bot.start()

    def put_files_back(self, bot):
        Path(f"{bot.file}-wal").unlink()
        shutil.copy(self.file, bot.file)


class WholeMachine(Snapshot):
    """The folder of notes goes back too, so that only Discord remembers anything later."""

    async def save(self, bot):
        await super().save(bot)
        shutil.copytree(f"{bot.file}.locks", bot.file.with_name("saved.locks"))

    async def put_back(self, bot):
        ((stamped,),) = audit.ask(self.file, "SELECT stamped FROM provenance")
        await eventually(lambda: any(each.at > stamped for each in stamps(bot.discord)))
        await super().put_back(bot)

    def put_files_back(self, bot):
        shutil.copytree(bot.file.with_name("saved.locks"), f"{bot.file}.locks", dirs_exist_ok=True)
        super().put_files_back(bot)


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
        (WholeMachine, "sqlite"),
        (PgRestore, "postgres"),
    ],
    indirect=["address"],
)
async def test_nothing_is_dealt_numbered_or_won_twice(discord, bot, way):
    def ask(query):
        return [tuple(row) for row in audit.ask(bot.database, query)]

    way = way()
    first = Party(discord, channel=discord.chat(DM))
    second = Party(discord, seed=1)
    await bot.start()
    await first.sit_down(hands=1)
    ask(f"INSERT INTO pledges VALUES ({second.users[0]}, 'pledged')")
    await way.save(bot)
    await first.move()
    await second.sit_down(hands=1)
    used = ask("SELECT id, secret FROM tables ORDER BY id")
    assert used[1] == (2, "pledged")

    await way.put_back(bot)
    await second.sit_down(hands=1)
    await first.come_back()
    await first.finish()
    await first.channel.until(lambda: first.was_told("does not count"))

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
def test_forget_me_bars_and_voids_are_carried_over(cli_on, address):
    async def before():
        await add_matches(address, [(7, ANA, BEN), (7, CY, DI), (-ANA.user_id, ANA, None)], 1)
        async with opened(address) as store:
            await store.players.prefer(99, pings=False)
            await store.sanctions.impose(7, DI, Sanction.BARRED)

    async def since():
        async with opened(address) as store:
            for user_id in (ANA.user_id, 99):
                await store.players.erase(user_id)
            await store.sanctions.impose(7, DI, None)
            for person in (BEN, member(0, 50)):
                await store.sanctions.impose(7, person, Sanction.BARRED)
            await store.sanctions.impose(7, CY, Sanction.BARRED)
            await store.players.erase(CY.user_id)
            await store.sanctions.void(await store.tables.load(2), True, now=1)

    def decided():
        queries = (
            "SELECT user_id, name, sanction FROM players ORDER BY server_id, id",
            "SELECT user_id FROM preferences",
            "SELECT * FROM bars",
            "SELECT table_id, voided FROM results ORDER BY id",
        )
        return [list(map(tuple, audit.ask(address, query))) for query in queries]

    cli = cli_on(address)
    asyncio.run(before())
    cli("backup", "saved.db")
    asyncio.run(since())
    wanted = decided()
    for _ in range(2):  # the second time, from what the first carried over
        said = cli("restore", "saved.db").stdout
        assert "3 Forget me, 3 bars or readmissions, 1 voids" in said
        assert "must be done again" not in said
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


def test_a_restore_over_a_database_made_by_init_says_what_may_be_undone(cli):
    cli("init")
    asyncio.run(add_game_under_way(LIVE))
    assert "must be done again" in cli("restore", RELEASES["1.1.0"]).stdout


async def add_game_under_way(place):
    async with opened(place) as store:
        await store.tables.insert(new_match())


def test_a_second_restore_does_not_take_the_first_ones_change_for_no_change(cli):
    cli("init")
    asyncio.run(add_game_under_way(LIVE))
    for backup in ("first.db", "second.db"):
        cli("backup", backup)
        audit.ask(LIVE, "UPDATE tables SET revision = revision + 1")
    for backup in ("first.db", "second.db"):
        assert "no longer count: 1" in cli("restore", backup).stdout


async def goes_back_at_start(place, home):
    """Begin as a starting bot does, and tell whether it found that it had gone back in time."""
    async with opened(place) as store:
        [(before,)] = audit.ask(place, "SELECT went_back FROM provenance")
        return await one_database.begin_serving(store.database, home, stamps=[]) > before


@on_both
async def test_erasing_the_table_of_the_last_commit_is_not_going_back(address, tmp_path):
    home = tmp_path / "dominoes.db"
    async with opened(address) as store:
        store.tables.after_commit.append(last_commit.note_taker(home, shard=0, went_back=0))
        table = await store.tables.insert(replace(new_match(), venue=Venue(-ANA.user_id, 1)))
        await store.players.erase(ANA.user_id)
        await store.servers.erase_condemned()
        assert not await store.tables.load(table.id)
    assert not await goes_back_at_start(address, home)


async def test_a_note_from_long_ago_does_not_vouch_for_a_backup(tmp_path):
    home, saved = tmp_path / "dominoes.db", tmp_path / "saved.db"
    async with opened(home) as store:
        store.tables.after_commit.append(last_commit.note_taker(home, shard=0, went_back=0))
        await store.tables.insert(new_match())
        await backups.take(store.database, home, saved)  # as if later, on another machine
    shutil.copy(saved, home)
    assert await goes_back_at_start(home, home)
    assert not await goes_back_at_start(home, home)


async def test_the_last_releases_backup_is_noticed_where_a_bot_has_served(tmp_path):
    with locks.claim(home := tmp_path / "dominoes.db", Shards()):
        pass
    await put_release("1.1.0", home)
    assert await goes_back_at_start(home, home)


@pytest.mark.parametrize("served_since", [False, True])
async def test_the_last_releases_dump_is_noticed_unless_it_has_served_since(
    postgres, tmp_path, served_since
):
    old, new, dump = postgres.new_database(), postgres.new_database(), tmp_path / "dump.sql"
    await put_release("1.1.0", old)
    execute(old, "INSERT INTO claims VALUES ('bot', 1, 0, 0, 0)")
    postgres_tool("pg_dump", "-f", dump, old)
    postgres_tool("psql", "-f", dump, new)
    if served_since:
        execute(new, "UPDATE claims SET commits = 1")
    assert await goes_back_at_start(new, tmp_path / "new.db") != served_since
    assert not await goes_back_at_start(old, tmp_path / "old.db")


async def test_a_dump_poured_over_the_database_is_made_safe_and_play_goes_on(postgres, tmp_path):
    url, home, dump = postgres.new_database(), tmp_path / "pg.db", tmp_path / "dump.sql"
    await add_matches(url, [(7, ANA, BEN)], 1)
    execute(url, "INSERT INTO pledges VALUES (1, 'pledged')")
    postgres_tool("pg_dump", "-f", dump, url)
    execute(url, "DELETE FROM pledges")
    await add_matches(url, [(7, CY, DI)], 1)
    postgres_tool("psql", "-f", dump, url)  # which fails in part, but sets the counters back
    assert await goes_back_at_start(url, home)
    await add_matches(url, [(8, ANA, BEN)], 1)
    assert len(audit.ask(url, "SELECT * FROM results")) == 6
    assert not audit.ask(url, "SELECT * FROM pledges")


async def test_a_night_goes_on_without_an_entrant_whose_forget_me_was_carried_over(club, tmp_path):
    leaver, *_ = (await entered(club, 4)).values()
    await save_and_restore(club, tmp_path, lambda: club.run(club.forget(leaver)))
    await club.cy.tap(night(club), "Start")
    assert [len(pinged) for _, pinged in calls(club)] == [2]
