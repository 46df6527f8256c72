"""The bot's command, with searches that take longer than Discord waits for an answer."""

import time
from functools import partial

from dominoes_bot.cli import app
from dominoes_bot.tables import workers
from dominoes_bot.tables.workers import Workers

SECONDS = 3.5
EFFORT = 0.2


def slowly(search, effort):
    time.sleep(SECONDS)
    return search(effort=min(effort, EFFORT))


if __name__ == "__main__":
    workers.NICENESS = 0  # or a busy machine would starve the searches
    workers.FULL_EFFORT = EFFORT
    think = Workers.think
    Workers.think = lambda pool, search, fallback: think(pool, partial(slowly, search), fallback)
    app()
