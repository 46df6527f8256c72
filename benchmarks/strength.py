"""How often each level wins: the tables of docs/computer.md, a row as each is finished.

python -m benchmarks.strength [ROW ...]
"""

import sys

from dominoes_bot.cli.arena import Contest, Tally
from dominoes_engine.line import GAMES, Match

SEED = 2026  # never used for tuning
OUTSIDE = "benchmarks.outsiders:"

# A, B, game, matches
ROWS = [
    ("expert", "habits", "draw", 400),
    ("expert", "habits", "block", 400),
    ("expert", "heaviest", "draw", 400),
    ("expert", "heaviest", "block", 400),
    ("expert", "random", "draw", 400),
    ("expert", "random", "block", 400),
    ("expert", "habits", "all-fives", 38),
    ("expert", "habits", "partners", 36),
    ("medium", "easy", "draw", 400),
    ("medium", "easy", "block", 400),
    ("hard", "medium", "draw", 400),
    ("hard", "medium", "block", 400),
    ("hard", "medium", "all-fives", 100),
    ("expert", "hard", "draw", 200),
    ("expert", "hard", "block", 200),
    ("expert", OUTSIDE + "bota_gorda", "puerto-rican", 22),
    ("expert", OUTSIDE + "double", "puerto-rican", 12),
    ("expert", OUTSIDE + "alphabeta", "puerto-rican", 12),
]


def main() -> None:
    for number in map(int, sys.argv[1:]) if sys.argv[1:] else range(len(ROWS)):
        a, b, game, matches = ROWS[number]
        start = Match(GAMES[game], GAMES[game].players[0])
        tally = Tally.of(Contest(a, b, start, SEED).outcomes(matches))
        low, high = tally.interval
        print(
            f"| `{a}` | `{b.removeprefix(OUTSIDE)}` | `{game}` | {matches} "
            f"| {100 * tally.win_rate:.1f} ({100 * low:.1f} to {100 * high:.1f}) "
            f"| {tally.ms_per_move:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
