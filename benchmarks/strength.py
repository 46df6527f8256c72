"""How often each level wins: the tables of docs/computer.md, a row as each is finished.

python -m benchmarks.strength [ROW ...]
"""

import sys
from typing import NamedTuple

from dominoes_bot.cli.arena import Contest, Tally
from dominoes_engine.catalogue import GAMES

SEED = 2026  # never used for tuning
OUTSIDE = "benchmarks.outsiders:"
LADDERS = (
    *("draw", "block", "mexican-train", "chicken-foot"),
    *("puerto-rican-500", "cuban", "dominican", "cut-throat"),
)


class Row(NamedTuple):
    a: str
    b: str
    game: str
    matches: int = 200
    players: int = 0  # by default, the fewest

    @property
    def contest(self) -> Contest:
        start, seats, _players = GAMES[self.game]
        return Contest(self.a, self.b, start(self.game, {}, self.players or seats[0]), SEED)


def baseline(game: str) -> str:
    return "habits" if "habits" in GAMES[game].players else "heaviest"


ROWS = [
    *(Row("expert", baseline(game), game, 201 if game == "cut-throat" else 200) for game in GAMES),
    Row("expert", "habits", "draw", players=4),
    *(Row("medium", "easy", game, 300) for game in LADDERS),
    *(Row("hard", "medium", game, 300) for game in LADDERS),
    *(Row("expert", "hard", game, 201 if game == "cut-throat" else 200) for game in LADDERS),
    Row("expert", OUTSIDE + "bota_gorda", "puerto-rican", 22),
    Row("expert", OUTSIDE + "double", "puerto-rican", 12),
    Row("expert", OUTSIDE + "alphabeta", "puerto-rican", 12),
]


def main() -> None:
    for row in (ROWS[int(number)] for number in sys.argv[1:]) if sys.argv[1:] else ROWS:
        tally = Tally.of(row.contest.outcomes(row.matches))
        low, high = (f"{100 * each:.0f}" for each in tally.interval)
        won = f"{100 * tally.win_rate:.1f} ({low} to {high})"
        print(*row, won, f"{tally.ms_per_move:.1f} ms", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
