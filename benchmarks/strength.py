"""How often each level wins: the tables of docs/computer.md, a row as each is finished.

python -m benchmarks.strength [ROW ...]
"""

import sys
from itertools import pairwise
from typing import NamedTuple

from dominoes_bot.cli.arena import Contest, Tally
from dominoes_engine import hub, line
from dominoes_engine.catalogue import GAMES
from dominoes_engine.computer import LEVELS

SEED = 2026  # never used for tuning
OUTSIDE = "benchmarks.outsiders:"
MATCHES = {"draw": 400, "block": 400, "cut-throat": 201}


class Row(NamedTuple):
    a: str
    b: str
    game: str
    matches: int = 200
    players: int = 0  # 0 means the fewest that the game allows
    reset: bool = True  # False plays first to six, since six-love between equals takes hours

    @property
    def contest(self) -> Contest:
        start, seats, _players = GAMES[self.game]
        house = {} if self.reset else {"reset": False}
        return Contest(self.a, self.b, start(self.game, house, self.players or seats[0]), SEED)


# How many matches each level plays against the one below it, from medium up to expert.
LADDERS = {
    "draw": (400, 400, 200),
    "block": (400, 400, 200),
    "puerto-rican-500": (400, 200, 100),
    "dominican": (400, 200, 100),
    "cuban": (400, 600, 400),
    "cut-throat": (402, 201, 99),
    "mexican-train": (400, 300, 40),
    "chicken-foot": (400, 200, 100),
}
ROWS = [
    *(Row("expert", "habits", game, MATCHES.get(game, 200)) for game in line.GAMES),
    Row("expert", "habits", "draw", players=4),
    *(Row("expert", "heaviest", game) for game in hub.GAMES),
    *(
        Row(a, b, game, matches, reset=(a, game) != ("expert", "cut-throat"))
        for game, counts in LADDERS.items()
        for (b, a), matches in zip(pairwise(LEVELS), counts, strict=True)
    ),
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
