"""The command line on a machine in trouble: `wall` and `commit`, in its folder, hold seconds."""

import asyncio
import datetime
import time
from pathlib import Path

import discord

from dominoes_bot.chat.transport import admission
from dominoes_bot.cli import app
from dominoes_bot.store.sqlite import SqliteDb as Db

MOST_WAITING = 10  # clicks, so that a test can fill the queue


def seconds(name: str) -> float:
    return float(Path(name).read_text() or 0) if Path(name).exists() else 0


def wrong_time() -> datetime.datetime:
    return datetime.datetime.fromtimestamp(time.time() + seconds("wall"), datetime.UTC)


async def slowly(db: Db, sql: str, rows: object, run_each=Db.run_each) -> None:
    """Hold up the transaction of the next move, and no other."""
    if "INTO events" in sql and (wait := seconds("commit")):
        Path("commit").unlink()
        await asyncio.sleep(wait)
    await run_each(db, sql, rows)


if __name__ == "__main__":
    discord.utils.utcnow = wrong_time
    Db.run_each = slowly
    admission.MOST_WAITING = MOST_WAITING
    app()
