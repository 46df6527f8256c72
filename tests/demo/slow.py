"""The seeded command, with searches that take longer than Discord waits for an answer."""

import time
from functools import partial

from dominoes_bot.tables.workers import Workers
from tests.demo import seeded

SECONDS = 3.5


def slowly(search, effort):
    time.sleep(SECONDS)
    return search(effort=min(effort, seeded.EFFORT))


if __name__ == "__main__":
    think = Workers.think
    Workers.think = lambda pool, search, fallback: think(pool, partial(slowly, search), fallback)
    seeded.main()
