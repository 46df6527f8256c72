"""A backup is one that restores. It is as private as its source, and it expires."""

import asyncio
import os
import shutil
import socket
from pathlib import Path
from random import Random

import aiohttp
import pytest

from dominoes_bot.hosting import backups, copies
from dominoes_bot.store import locks
from dominoes_bot.store.errors import NoRoom, StoreError
from dominoes_bot.store.sqlite_database import SqliteDatabase
from tests.hosting.host import (
    RELEASES,
    add_dailies,
    everything_in,
    fill_up,
    let_days_pass,
    put_release,
    refusal,
    zero,
)
from tests.postgres import on_both
from tests.standin import audit
from tests.standin.bot import Bot
from tests.standin.stored import add_matches, member, opened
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


def daily_round(path, kept=7):
    """What a running bot does each day."""
    asyncio.run(backups.look_after(SqliteDatabase(path), path, kept))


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
    whole, rng, noticed = cli("export").stdout, Random(21), 0
    daily_round(LIVE, kept=1)
    sound = LIVE.read_bytes()
    in_use = [at for at in range(0, len(sound), 256) if sum(map(bool, sound[at : at + 256])) > 8]
    for at in rng.sample(in_use, 30):
        LIVE.write_bytes(sound)
        zero(LIVE, at)
        let_days_pass(LIVE, 1)
        try:
            daily_round(LIVE, kept=1)
        except StoreError:
            noticed += 1
        (backup,) = copies.dailies(LIVE)
        assert cli("restore", backup).exit_code == 0, at
        assert cli("export").stdout == whole, at
    assert noticed > 20


async def test_damage_fails_health_and_displaces_no_backup(discord, tmp_path, club):
    health = Health()
    async with Bot(
        discord, tmp_path, DOMINOES_BACKUPS="7", DOMINOES_METRICS_PORT=health.port
    ) as bot:
        shutil.copy(club, bot.file)
        good = add_dailies(bot.file, club, 7)
        zero(bot.file, page_of(bot.file, "standings"))
        await bot.start()
        assert "is damaged" in await health.becomes(503)
        doctor, by_hand = await asyncio.gather(bot.run("doctor"), bot.run("backup"))
    assert "FAIL  database" in doctor.output and "dominoes-bot restore" in refusal(by_hand)
    assert copies.dailies(bot.file) == good and not copies.by_hand(bot.file)


def test_a_match_that_cannot_be_read_is_damage_though_sqlite_sees_none(cli, club):
    shutil.copy(club, LIVE)
    audit.ask(LIVE, "UPDATE logs SET packed = zeroblob(length(packed)) WHERE table_id = 5")
    assert "these tables cannot be read: 5)" in refusal(cli("backup"))


@pytest.mark.parametrize("cut", [1, 200, 4096])
def test_a_backup_that_was_cut_short_is_refused(cli, club, cut):
    shutil.copy(club, LIVE)
    assert cli("backup", "backup.db").exit_code == 0
    os.truncate("backup.db", Path("backup.db").stat().st_size - cut)
    before = everything_in(".")
    assert "backup.db is damaged" in refusal(cli("restore", "backup.db"))
    assert everything_in(".") == before


@pytest.mark.parametrize(("copies_that_fit", "left"), [(7, 7), (2, 2), (1, 1)])
def test_dailies_go_on_in_what_room_there_is(small_disk, club, copies_that_fit, left):
    live = Path(shutil.copy(club, small_disk / "dominoes.db"))
    old = add_dailies(live, club, copies_that_fit)
    fill_up(small_disk, leaving=100_000)
    if left > 1:
        daily_round(live)
        assert copies.dailies(live)[:-1] == old[1:]
    else:
        with pytest.raises(NoRoom):
            daily_round(live)
        assert copies.dailies(live) == old
    assert len(copies.dailies(live)) == left


def test_making_room_spares_the_last_good_backup_though_it_is_the_oldest(small_disk, club):
    live = Path(shutil.copy(club, small_disk / "dominoes.db"))
    good, bad = add_dailies(live, club, 2)
    zero(bad, page_of(club, "standings"))
    fill_up(small_disk, leaving=100_000)
    daily_round(live)
    assert good.exists() and not bad.exists() and len(copies.dailies(live)) == 2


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


async def test_a_postgres_that_takes_no_writes_fails_doctor(discord, tmp_path, postgres):
    async with opened(url := postgres.new_database()):
        name = url.rpartition("/")[2]
    audit.ask(url, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    doctor = await Bot(discord, tmp_path, DOMINOES_DATABASE_URL=url).run("doctor")
    assert doctor.code and "read-only" in doctor.output


@pytest.mark.parametrize("was", [0o600, 0o640])
def test_no_copy_is_more_readable_than_its_source(cli, club, was):
    shutil.copy(club, LIVE)
    LIVE.chmod(was)
    daily_round(LIVE)
    assert cli("backup").exit_code == 0
    assert cli("restore", copies.latest(LIVE)).exit_code == 0
    made = [*copies.dailies(LIVE), *copies.by_hand(LIVE), *copies.left_behind(LIVE)]
    assert list(map(mode, made)) == [0o600] * 3 and mode(LIVE) == was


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


def test_what_upgrades_and_restores_leave_is_listed_and_then_deleted(cli, club):
    shutil.copy(RELEASES["1.0.0"], LIVE)
    assert cli("recount").exit_code == cli("backup").exit_code == 0
    assert cli("restore", club).exit_code == 0
    listed = [line for line in cli("status").stdout.splitlines() if "Other copy" in line]
    assert len(listed) == 3 and ".before-3, until 20" in listed[0] and ".replaced" in listed[1]

    let_days_pass(LIVE, 29)
    daily_round(LIVE)
    assert len(copies.left_behind(LIVE)) == 2
    let_days_pass(LIVE, 31)
    daily_round(LIVE, kept=0)
    assert not copies.left_behind(LIVE) and not copies.dailies(LIVE)
    assert len(copies.by_hand(LIVE)) == 1 and "Forget me; delete it" in cli("doctor").stdout


def test_the_daily_backup_does_not_wait_for_one_made_by_hand(cli, club):
    shutil.copy(club, LIVE)
    with locks.holding(LIVE, "backup"), pytest.raises(StoreError):
        daily_round(LIVE)
    assert not copies.dailies(LIVE)


def test_only_so_many_dailies_are_kept(cli, club):
    shutil.copy(club, LIVE)
    *_, newest = add_dailies(LIVE, club, 3)
    for _ in range(2):
        daily_round(LIVE, kept=2)
    older, fresh = copies.dailies(LIVE)
    assert older == newest and str(fresh) in cli("status").stdout


@on_both
def test_a_backup_of_either_database_restores_to_either(cli, monkeypatch, address):
    asyncio.run(put_release("1.1.0", address))
    if isinstance(address, str):
        monkeypatch.setenv("DOMINOES_DATABASE_URL", address)
    assert cli("backup", "backup.db").exit_code == 0
    for _ in range(2):  # over the older version, and then over this one
        assert cli("restore", "backup.db").exit_code == 0
    exported = cli("export").stdout
    monkeypatch.setenv("DOMINOES_DATABASE_URL", "")
    monkeypatch.setenv("DOMINOES_DATABASE", "elsewhere/club.db")
    assert cli("restore", "backup.db").exit_code == 0
    assert cli("export").stdout == exported and exported.count("\n") == 16
