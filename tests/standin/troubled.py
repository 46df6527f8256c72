"""The command line on a machine in trouble: `wall` and `commit`, in its folder, hold seconds."""

import asyncio
import datetime
import time
from pathlib import Path

import discord

from dominoes_bot.cli import app
from dominoes_bot.store.sqlite import SqliteDb as Db


def seconds(name: str) -> float:
    return float(Path(name).read_text() or 0) if Path(name).exists() else 0


def wrong_time() -> datetime.datetime:
    return datetime.datetime.fromtimestamp(time.time() + seconds("wall"), datetime.UTC)


async def slowly(db: Db, sql: str, run=Db.run, /, **values: object):
    if sql == "COMMIT" and (wait := seconds("commit")):
        await asyncio.sleep(wait)
    return await run(db, sql, **values)


if __name__ == "__main__":
    discord.utils.utcnow, Db.run = wrong_time, slowly
    app()
