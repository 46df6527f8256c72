"""How often each level wins: the tables of docs/computer.md, a row as each is finished.

python -m benchmarks.strength [ROW ...]
"""

import sys
from typing import NamedTuple

from dominoes_bot.cli.arena import Contest, Tally
from dominoes_engine.catalogue import GAMES

SEED = 2026  # never used for tuning
OUTSIDE = "benchmarks.outsiders:"
CLASSIC = "draw", "block"


class Row(NamedTuple):
    a: str
    b: str
    game: str
    matches: int = 200
    players: int = 0  # or the fewest that the game allows
    reset: bool = True  # or first to six, since six-love between equals takes hours

    @property
    def contest(self) -> Contest:
        start, seats, _players = GAMES[self.game]
        house = {} if self.reset else {"reset": False}
        return Contest(self.a, self.b, start(self.game, house, self.players or seats[0]), SEED)


ROWS = [
    *(Row("expert", b, game, 400) for b in ("habits", "heaviest", "random") for game in CLASSIC),
    Row("expert", "habits", "all-fives", 38),
    Row("expert", "habits", "partners", 36),
    *(Row("expert", "habits", game) for game in ("dominican", "cuban")),
    *(Row("expert", "heaviest", game) for game in ("mexican-train", "chicken-foot")),
    *(
        Row(a, b, game, 400)
        for a, b in (("medium", "easy"), ("hard", "medium"))
        for game in CLASSIC
    ),
    Row("hard", "medium", "all-fives", 100),
    *(Row("expert", "hard", game) for game in CLASSIC),
    Row("hard", "medium", "mexican-train", 300),
    Row("expert", "hard", "mexican-train", 40),
    Row("expert", OUTSIDE + "bota_gorda", "puerto-rican", 22),
    Row("expert", OUTSIDE + "double", "puerto-rican", 12),
    Row("expert", OUTSIDE + "alphabeta", "puerto-rican", 12),
]


def main() -> None:
    for row in (ROWS[int(number)] for number in sys.argv[1:]) if sys.argv[1:] else ROWS:
        tally = Tally.of(row.contest.outcomes(row.matches))
        low, high = (f"{100 * each:.1f}" for each in tally.interval)
        won = f"{100 * tally.win_rate:.1f} ({low} to {high})"
        print(*row, won, f"{tally.ms_per_move:.1f} ms", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
