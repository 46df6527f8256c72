"""The bot's command, with the same deals each time and light searches."""

from functools import partial
from random import Random

from dominoes_bot import demo
from dominoes_bot.cli import app
from dominoes_bot.tables import workers

SEED = 4  # its first turns need no drawing, and so no explanation
EFFORT = 0.1


def main():
    demo.DemoBot = partial(demo.DemoBot, dealer=lambda table: table.game.deal(Random(SEED)))
    workers.NICENESS = 0  # or a busy machine would starve the searches
    workers.FULL_EFFORT = EFFORT
    app()


if __name__ == "__main__":
    main()
