"""The bot's command, with the same deals each time and light searches."""

import random

from dominoes_bot.cli import app
from dominoes_bot.tables import workers

SEED = 7  # its first turns need no drawing, and so no explanation
EFFORT = 0.1


def main():
    random._urandom = random.Random(SEED).randbytes  # where the shuffles' secrets come from
    workers.NICENESS = 0  # or a busy machine would starve the searches
    workers.FULL_EFFORT = EFFORT
    app()


if __name__ == "__main__":
    main()
