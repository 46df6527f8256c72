"""Today's expert against version 1.1's: python -m benchmarks.yardstick GAME [MATCHES [HANDS]]

The old engine is taken from git, and installed under another name in a temporary folder. Each deal
is played from both sides. With HANDS, matches are capped, and the margin says more than the wins.
"""

import subprocess
import sys
import tarfile
import time
from collections import defaultdict
from importlib import import_module
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

from dominoes_bot.cli.arena import wilson
from dominoes_engine import catalogue

COMMIT = "537e4f8"


def install(folder):
    archive = subprocess.check_output(["git", "archive", f"{COMMIT}:engine/dominoes_engine"])
    package = Path(folder, "yardstick")
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(package, filter="data")
    for path in package.rglob("*.py"):
        path.write_text(path.read_text().replace("dominoes_engine", "yardstick"))
    sys.path.insert(0, folder)
    return import_module("yardstick.catalogue")


def play(entries, game, house, number, seconds):
    """Each engine keeps its own copy of the match. Returns today's, and the side that it played."""
    seats = entries[0].seats[0]
    matches = [entry.start(game, house, seats) for entry in entries]
    deals_number, new_side = divmod(number, 2)
    while matches[0].winners is None:
        if matches[0].needs_deal:
            seed = f"{deals_number} {matches[0].hand_number}"
            matches = [each.fold(each.deal(Random(seed))) for each in matches]
            continue
        (seat,) = matches[0].to_act
        mover = 0 if matches[0].side_of(seat) == new_side else 1
        view = matches[mover].view(seat)
        began = time.process_time()
        move = entries[mover].players["expert"](view, Random(number))
        if len(view.moves) > 1:
            seconds[mover].append(time.process_time() - began)
        matches = [each.play(seat, each.parse(str(move))) for each in matches]
    return matches[0], new_side


def main(game, count=400, hands=None):
    house = {"hands": int(hands)} if hands else {}
    if "reset" in catalogue.GAMES[game].start(game, {}, 4).rules.takes:
        house["reset"] = False  # six-love between equals takes hours
    seconds = defaultdict(list)
    with TemporaryDirectory() as folder:
        entries = catalogue.GAMES[game], install(folder).GAMES[game]
        played = [play(entries, game, house, number, seconds) for number in range(int(count))]
    wins = len([match for match, side in played if side in match.winners])
    margins = [match.scores[side] - match.scores[1 - side] for match, side in played]
    by_deal = list(map(fmean, zip(margins[::2], margins[1::2], strict=True)))
    print(f"won {wins / len(played):.1%} of {len(played)}, {wilson(wins, len(played))}")
    print(f"margin {fmean(by_deal):+.1f} ± {stdev(by_deal) / len(by_deal) ** 0.5:.1f} points")
    print(f"ms a move: {1000 * fmean(seconds[0]):.0f} against {1000 * fmean(seconds[1]):.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
