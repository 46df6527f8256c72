"""A backup is one that restores. It is as private as its source, and it expires."""

import asyncio
import os
import re
import shutil
import socket
from pathlib import Path
from random import Random

import aiohttp
import pytest

from dominoes_bot.hosting import backups, copies, standby
from dominoes_bot.settings import Settings
from dominoes_bot.store import database_at, locks
from dominoes_bot.store.errors import NoRoom, StoreError
from dominoes_bot.store.sqlite_database import SqliteDatabase
from dominoes_bot.store.tables import Tables
from tests.hosting.host import (
    RELEASES,
    add_automatic,
    everything_in,
    fill_up,
    let_days_pass,
    overwrite,
    put_release,
    refusal,
    zero,
)
from tests.postgres import on_both
from tests.standin import audit
from tests.standin.bot import Bot
from tests.standin.stored import add_matches, member
from tests.standin.world import PATIENCE

LIVE = Path("dominoes.db")
SERVICE = 4242  # the user id of a service account


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A database of this version, with twelve finished matches."""
    path = tmp_path_factory.mktemp("club") / "club.db"
    asyncio.run(add_matches(path, [(7, member(0, n), member(0, n + 1)) for n in range(12)], 3))
    audit.ask(path, "UPDATE provenance SET served = TRUE")
    return path


def look_after(path, kept=7):
    """What a running bot does each day."""
    asyncio.run(backups.look_after(SqliteDatabase(path), path, kept))


def history_in(path):
    names = "tables", "seats", "logs", "events", "players", "results", "standings", "ratings"
    return [list(map(tuple, audit.ask(path, f"SELECT * FROM {name}"))) for name in names]


def mode(path):
    return path.stat().st_mode & 0o777


def page_of(path, table):
    [(root,)] = audit.ask(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    return (root - 1) * 4096


class Health:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = str(free.getsockname()[1])

    async def becomes(self, status):
        async with asyncio.timeout(PATIENCE), aiohttp.ClientSession() as session:
            while True:
                async with session.get(f"http://127.0.0.1:{self.port}/health") as answer:
                    said = await answer.text()
                if answer.status == status and "not connected" not in said:
                    return said
                await asyncio.sleep(0.05)


def test_wherever_the_database_is_damaged_a_backup_still_restores_it_whole(cli, club):
    shutil.copy(club, LIVE)
    whole = history_in(LIVE)
    rng = Random(21)
    noticed = 0
    look_after(LIVE, kept=1)
    sound = LIVE.read_bytes()
    in_use = [at for at in range(0, len(sound), 256) if sum(map(bool, sound[at : at + 256])) > 8]
    for at in rng.sample(in_use, 30):
        LIVE.write_bytes(sound)
        overwrite(LIVE, at, rng.choice([bytes(512), rng.randbytes(512)]))
        let_days_pass(LIVE, 1)
        try:
            look_after(LIVE, kept=1)
        except StoreError:
            noticed += 1
        (backup,) = copies.automatic(LIVE)
        assert cli("restore", backup).exit_code == 0, at
        assert history_in(LIVE) == whole, at
        for replaced in copies.left_behind(LIVE):
            replaced.unlink()
    assert noticed > 20


async def test_damage_fails_health_and_displaces_no_backup(discord, tmp_path, club):
    health = Health()
    async with Bot(
        discord, tmp_path, DOMINOES_BACKUPS="7", DOMINOES_METRICS_PORT=health.port
    ) as bot:
        shutil.copy(club, bot.file)
        good = add_automatic(bot.file, club, 7)
        zero(bot.file, page_of(bot.file, "standings"))
        await bot.start()
        assert "is damaged" in await health.becomes(503)
    assert copies.automatic(bot.file) == good


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        (b"card_id INTEGER", b"card_id (\xff\xfe\n   "),  # SQLite's complaint is not UTF-8
        (b"card_id INTEGER", b"card_id ('\n\n'  "),  # its complaint has several lines
        (b"card_id", b"curd_id"),  # it has none
    ],
)
def test_a_damaged_schema_is_refused_in_one_line_and_can_be_restored_over(
    cli, club, sound, damaged
):
    LIVE.write_bytes(club.read_bytes().replace(sound, damaged))
    assert "dominoes-bot restore" in refusal(cli("backup")) and not copies.by_hand(LIVE)
    assert "FAIL  database" in cli("doctor").stdout
    assert cli("restore", club).exit_code == cli("backup").exit_code == 0


async def test_a_match_that_cannot_be_read_is_damage_though_sqlite_sees_none(bot, club):
    shutil.copy(club, bot.file)
    audit.ask(bot.file, "UPDATE logs SET packed = zeroblob(length(packed)) WHERE table_id = 5")
    # As a process, since here pytest would catch any line that was logged above the refusal.
    assert "these tables cannot be read: 5)" in refusal(await bot.run("backup"))


def test_doctor_does_not_take_a_game_that_is_erased_meanwhile_for_damage(cli, club, monkeypatch):
    async def erasing_first(tables, ids):
        audit.ask(LIVE, "DELETE FROM tables WHERE id = 5")
        return await outlines(tables, ids)

    shutil.copy(club, LIVE)
    outlines = Tables.outlines
    monkeypatch.setattr(Tables, "outlines", erasing_first)
    assert "is sound" in cli("doctor").stdout


def test_doctor_notices_that_backups_have_stopped(cli, club):
    shutil.copy(club, LIVE)
    add_automatic(LIVE, club, 1)
    assert "has made none" not in cli("doctor").stdout
    let_days_pass(LIVE, 9)
    assert "has made none for 10 days" in cli("doctor").stdout


@pytest.mark.parametrize("holding", [b"", b"PGDMP" * 300])
def test_a_file_that_is_no_backup_is_refused_with_its_own_remedy(cli, holding):
    Path("saved").write_bytes(holding)
    assert "saved is not one of the bot's backups" in refusal(cli("restore", "saved"))
    assert list(everything_in(".")) == [Path("saved")]


def test_another_programs_database_is_neither_restored_nor_replaced(cli, club, monkeypatch):
    audit.ask(LIVE, "CREATE TABLE recipes (name)")
    before = everything_in(".")
    assert "another program's database" in refusal(cli("restore", club))
    monkeypatch.setenv("DOMINOES_DATABASE", "club.db")
    assert "another program's database. Name a backup" in refusal(cli("restore", LIVE))
    assert everything_in(".") == before


@pytest.mark.parametrize("cut", [1, 200, 4096])
def test_a_backup_that_was_cut_short_is_refused(cli, club, cut):
    shutil.copy(club, LIVE)
    assert cli("backup", "backup.db").exit_code == 0
    os.truncate("backup.db", Path("backup.db").stat().st_size - cut)
    before = everything_in(".")
    assert "backup.db is damaged" in refusal(cli("restore", "backup.db"))
    assert everything_in(".") == before


@pytest.mark.parametrize(("copies_that_fit", "left"), [(7, 7), (2, 2), (1, 1)])
def test_automatic_backups_go_on_in_what_room_there_is(small_disk, club, copies_that_fit, left):
    live = Path(shutil.copy(club, small_disk / "dominoes.db"))
    old = add_automatic(live, club, copies_that_fit)
    fill_up(small_disk, leaving=100_000)
    if left > 1:
        look_after(live)
        assert copies.automatic(live)[:-1] == old[1:]
    else:
        with pytest.raises(NoRoom):
            look_after(live)
        assert copies.automatic(live) == old
    assert len(copies.automatic(live)) == left


def test_making_room_spares_the_last_good_backup_though_it_is_the_oldest(small_disk, club):
    live = Path(shutil.copy(club, small_disk / "dominoes.db"))
    good, bad = add_automatic(live, club, 2)
    zero(bad, page_of(club, "standings"))
    fill_up(small_disk, leaving=100_000)
    look_after(live)
    assert good.exists() and not bad.exists() and len(copies.automatic(live)) == 2


async def test_a_full_disk_fails_health_and_doctor_until_there_is_room(
    discord, tmp_path, small_disk
):
    health = Health()
    settings = {"DOMINOES_DATABASE": f"{small_disk}/club.db", "DOMINOES_METRICS_PORT": health.port}
    async with Bot(discord, tmp_path, **settings) as bot:
        await bot.start()
        await health.becomes(200)
        ballast = fill_up(small_disk)
        assert "No space left" in await health.becomes(503)
        doctor = await bot.run("doctor")
        assert doctor.code and "FAIL  database" in doctor.output
        ballast.unlink()
        await health.becomes(200)
        (small_disk / "club.db").unlink()
        await health.becomes(503)


def test_a_postgres_that_takes_no_writes_fails_doctor(cli_on, postgres):
    cli = cli_on(url := postgres.new_database())
    cli("init")
    name = url.rpartition("/")[2]
    audit.ask(url, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    assert re.search("FAIL +database.*read-only", cli("doctor").stdout)


@pytest.mark.parametrize(("was", "becomes"), [(0o600, 0o600), (0o640, 0o640), (0o644, 0o600)])
def test_no_copy_is_more_readable_than_its_source(cli, club, was, becomes):
    shutil.copy(club, LIVE)
    LIVE.chmod(was)
    look_after(LIVE)
    assert cli("backup").exit_code == 0
    assert cli("restore", copies.latest(LIVE)).exit_code == 0
    made = [*copies.automatic(LIVE), *copies.by_hand(LIVE), *copies.left_behind(LIVE)]
    assert list(map(mode, made)) == [0o600] * 3 and mode(LIVE) == becomes


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_what_root_makes_belongs_to_the_service_and_a_link_stays_a_link(cli, club):
    Path("data").mkdir()
    LIVE.symlink_to(shutil.copy(RELEASES["1.0.0"], "data/real.db"))
    os.chown(LIVE, SERVICE, SERVICE)
    for command in (["backup"], ["status"], ["restore", club], ["recount"]):
        assert cli(*command).exit_code == 0
    assert LIVE.is_symlink() and len(audit.ask(Path("data/real.db"), "SELECT 1 FROM tables")) == 12
    made = [*Path().rglob("*.db*"), *Path().rglob("*.db*/*")]
    assert len(made) > 8
    assert {(each.stat().st_uid, each.stat().st_gid) for each in made} == {(SERVICE, SERVICE)}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_the_folders_that_root_makes_for_a_database_belong_to_the_service(cli, monkeypatch):
    os.chown(".", SERVICE, SERVICE)
    monkeypatch.setenv("DOMINOES_DATABASE", "data/club/games.db")
    assert cli("init").exit_code == 0
    assert {each.stat().st_uid for each in Path().rglob("*")} == {SERVICE}


def test_a_copy_that_the_host_has_named_is_never_deleted(cli, club):
    shutil.copy(club, LIVE)
    own = [Path(f"{LIVE}.{name}") for name in ("before-2.0", "before-2026", "scratch-pad")]
    for copy in own:
        copy.touch()
        os.utime(copy, (0, 0))
    look_after(LIVE, kept=0)
    assert all(copy.exists() for copy in own)


def test_what_upgrades_and_restores_leave_is_listed_and_then_deleted(cli, club):
    shutil.copy(RELEASES["1.0.0"], LIVE)
    assert cli("recount").exit_code == cli("backup").exit_code == 0
    assert cli("restore", club).exit_code == 0
    listed = [line for line in cli("status").stdout.splitlines() if "Other copy" in line]
    assert len(listed) == 3 and ".before-3, until 20" in listed[0] and ".replaced" in listed[1]

    let_days_pass(LIVE, 29)
    look_after(LIVE)
    assert len(copies.left_behind(LIVE)) == 2
    let_days_pass(LIVE, 31)
    look_after(LIVE, kept=0)
    assert not copies.left_behind(LIVE) and not copies.automatic(LIVE)
    assert len(copies.by_hand(LIVE)) == 1 and "Forget me; delete it" in cli("doctor").stdout


def test_an_automatic_backup_does_not_wait_for_one_made_by_hand(cli, club):
    shutil.copy(club, LIVE)
    with locks.holding(LIVE, "backup"), pytest.raises(StoreError):
        look_after(LIVE)
    assert not copies.automatic(LIVE)


def test_only_so_many_automatic_backups_are_kept(cli, club):
    shutil.copy(club, LIVE)
    *_, newest = add_automatic(LIVE, club, 3)
    for _ in range(2):
        look_after(LIVE, kept=2)
    older, fresh = copies.automatic(LIVE)
    assert older == newest and str(fresh) in cli("status").stdout


@on_both
def test_a_backup_of_either_database_restores_to_either(cli_on, monkeypatch, address):
    asyncio.run(put_release("1.1.0", address))
    cli = cli_on(address)
    assert cli("backup", "backup.db").exit_code == 0
    for _ in range(2):  # over the older version, and then over this one
        assert cli("restore", "backup.db").exit_code == 0
    exported = cli("export").stdout
    monkeypatch.setenv("DOMINOES_DATABASE_URL", "")
    monkeypatch.setenv("DOMINOES_DATABASE", "elsewhere/club.db")
    assert cli("restore", "backup.db").exit_code == 0
    assert cli("export").stdout == exported and exported.count("\n") == 16


@pytest.mark.parametrize("shard", ["0", "1"])
async def test_copies_expire_on_a_machine_that_only_stands_by(
    postgres, tmp_path, monkeypatch, shard
):
    monkeypatch.setattr(backups, "LOOK_EVERY", 0.01)
    url = postgres.new_database()
    settings = Settings(
        _env_file=None, database_url=url, database=tmp_path / LIVE, shard_count=2, shards=shard
    )
    (old := Path(f"{settings.home}.before-11")).touch()
    os.utime(old, (0, 0))
    holder, waiter = database_at(url), database_at(url)
    async with asyncio.timeout(PATIENCE):
        assert await holder.claim(settings.own_shards())
        waiting = asyncio.create_task(standby.wait_for_claim(waiter, settings, waiter.version))
        while old.exists():
            await asyncio.sleep(0.01)
        waiting.cancel()
        await asyncio.wait([waiting])
    await asyncio.gather(holder.close(), waiter.close())
    assert bool(copies.automatic(settings.home)) == (shard == "0")
