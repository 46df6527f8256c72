"""What a host does to a database, by design or by accident."""

import os
import shutil
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psycopg

from dominoes_bot.hosting import copies
from dominoes_bot.store import copying, sqlite
from dominoes_bot.store.postgres import PostgresDb
from dominoes_bot.store.postgres_schema import migrations
from dominoes_bot.store.stamp import Stamp
from tests.postgres import INITDB
from tests.released.files import FOLDER

RELEASES = {folder.name: folder / "club.db" for folder in sorted(FOLDER.parent.glob("*.*.*/"))}
NEEDS_A_PERSON = 78


def refusal(ended):
    """The one line of a command that was refused, whether it ran as a process or in this one."""
    status = ended.code if hasattr(ended, "code") else ended.exit_code
    assert status == NEEDS_A_PERSON, ended.output
    (line,) = ended.output.splitlines()
    return line


def everything_in(folder):
    files = (each for each in Path(folder).rglob("*") if each.suffix != ".log")
    return {each: each.is_file() and each.read_bytes() for each in files}


async def put_release(version, place):
    """Lay a database down as that release had it, on PostgreSQL too."""
    if isinstance(place, Path):
        shutil.copy(RELEASES[version], place)
        return
    target = await PostgresDb.connect(place)
    async with sqlite.connect(RELEASES[version]) as source, target.transaction():
        await target.script(f"{migrations()[10]}; UPDATE schema_version SET version = 10")
        await copying.copy(source, target, await copying.layout(source))
    await target.close()


def let_days_pass(home, days):
    """Make every copy beside the database that much older, in its name and on the disk."""
    for copy in (*copies.automatic(home), *copies.by_hand(home), *copies.left_behind(home)):
        made = copies.made_at(copy)
        earlier = made - timedelta(days=days)
        os.utime(copy, (earlier.timestamp(),) * 2)
        copy.rename(
            copy.with_name(copy.name.replace(f"{made:%Y%m%d-%H%M%S}", f"{earlier:%Y%m%d-%H%M%S}"))
        )


def add_automatic(home, source, count):
    copies.automatic_folder(home).mkdir(exist_ok=True)
    for days in range(1, count + 1):
        made = datetime.now(UTC) - timedelta(days=days)
        shutil.copy(source, copies.automatic_folder(home) / f"{home.name}.{made:%Y%m%d-%H%M%S}")
    return copies.automatic(home)


def overwrite(path, at, damage):
    with Path(path).open("r+b") as file:
        file.seek(at)
        file.write(damage)


def zero(path, at):
    overwrite(path, at, bytes(512))


def fill_up(disk, leaving=0):
    ballast = disk / "ballast"
    ballast.write_bytes(b"x" * (shutil.disk_usage(disk).free - leaving))
    return ballast


def stamps(discord):
    return [stamp for each in discord.rest.emojis if (stamp := Stamp.named(each["name"]))]


def postgres_tool(name, *arguments):
    subprocess.run([Path(INITDB).with_name(name), *arguments], check=True, capture_output=True)


def execute(url, script):
    with psycopg.connect(url, autocommit=True) as db:
        db.execute(script)
