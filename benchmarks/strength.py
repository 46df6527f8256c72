"""How often each level wins: the tables of docs/computer.md, a row as each is finished.

python -m benchmarks.strength [ROW ...]
"""

import sys

from dominoes_bot.cli.arena import Contest, Tally
from dominoes_engine.line import GAMES, Match

SEED = 2026  # never used for tuning
OUTSIDE = "benchmarks.outsiders:"

# A, B, game, seats, matches
ROWS = [
    *(
        ("expert", baseline, game, 2, 400)
        for baseline in ("habits", "heaviest", "random")
        for game in ("draw", "block")
    ),
    ("medium", "easy", "draw", 2, 400),
    ("medium", "easy", "block", 2, 400),
    ("hard", "medium", "draw", 2, 400),
    ("hard", "medium", "block", 2, 400),
    ("expert", "habits", "all-fives", 2, 60),
    ("expert", "habits", "partners", 4, 60),
    ("expert", "hard", "draw", 2, 200),
    ("expert", "hard", "block", 2, 200),
    ("expert", OUTSIDE + "bota_gorda", "puerto-rican", 4, 60),
    ("expert", OUTSIDE + "alphabeta", "puerto-rican", 4, 40),
    ("expert", OUTSIDE + "double", "puerto-rican", 4, 60),
    ("medium", "easy", "all-fives", 2, 400),
    ("hard", "medium", "all-fives", 2, 400),
    ("medium", "easy", "partners", 4, 400),
    ("hard", "medium", "partners", 4, 400),
    ("expert", "hard", "all-fives", 2, 100),
    ("expert", "hard", "partners", 4, 60),
    ("expert", "habits", "jamaican", 4, 20),
    ("expert", "habits", "draw", 4, 60),
]


def main() -> None:
    for number in map(int, sys.argv[1:]) if sys.argv[1:] else range(len(ROWS)):
        a, b, game, seats, matches = ROWS[number]
        tally = Tally.of(Contest(a, b, Match(GAMES[game], seats), SEED).outcomes(matches))
        low, high = tally.interval
        print(
            f"| `{a}` | `{b.removeprefix(OUTSIDE)}` | `{game}` | {seats} | {matches} "
            f"| {100 * tally.win_rate:.1f} ({100 * low:.1f} to {100 * high:.1f}) "
            f"| {tally.ms_per_move:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
