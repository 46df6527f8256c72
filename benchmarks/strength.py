"""How often each level wins: the tables of docs/computer.md, a row as each is finished.

python -m benchmarks.strength [ROW ...]
"""

import sys
from itertools import pairwise
from typing import NamedTuple

from dominoes_bot.cli.arena import Contest, Tally
from dominoes_engine.catalogue import GAMES
from dominoes_engine.computer import LEVELS

SEED = 2026  # never used for tuning
OUTSIDE = "benchmarks.outsiders:"
BASELINES = {
    "draw": "habits",
    "block": "habits",
    "all-fives": "habits",
    "partners": "habits",
    "cuban": "habits",
    "mexican-train": "heaviest",
    "chicken-foot": "heaviest",
}
LADDERS = "draw", "partners"  # where each level plays the one below it


class Row(NamedTuple):
    a: str
    b: str
    game: str
    matches: int

    @property
    def contest(self) -> Contest:
        start, seats, _players = GAMES[self.game]
        return Contest(self.a, self.b, start(self.game, {}, seats[0]), SEED)


ROWS = [
    *(Row("expert", baseline, game, 100) for game, baseline in BASELINES.items()),
    *(Row(a, b, game, 100) for game in LADDERS for b, a in pairwise(LEVELS)),
    Row("expert", OUTSIDE + "bota_gorda", "puerto-rican", 22),
    Row("expert", OUTSIDE + "double", "puerto-rican", 12),
    Row("expert", OUTSIDE + "alphabeta", "puerto-rican", 12),
]


def main() -> None:
    chosen = [ROWS[int(number)] for number in sys.argv[1:]]
    for row in chosen or ROWS:
        tally = Tally.of(row.contest.outcomes(row.matches))
        low, high = (f"{100 * each:.1f}" for each in tally.interval)
        won = f"{100 * tally.win_rate:.1f} ({low} to {high})"
        print(*row, won, f"{tally.ms_per_move:.1f} ms", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
