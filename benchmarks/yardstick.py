"""Today's expert against version 1.1's: python -m benchmarks.yardstick GAME [MATCHES]

The old engine is taken from git, and installed under another name in a temporary folder. Each deal
is played from every side.
"""

import subprocess
import sys
import tarfile
import time
from importlib import import_module
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from tempfile import TemporaryDirectory
from typing import NamedTuple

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


class Result(NamedTuple):
    has_won: bool
    margin: float  # today's score, less the others' average
    seconds: tuple[list[float], list[float]]  # for each choice of today's, and of the yardstick's


def play(entries, game, number):
    """Today's expert takes one side. Each engine keeps its own copy of the match."""
    seats = entries[0].seats[0]
    has_resets = "reset" in entries[0].start(game, {}, seats).rules.takes
    house = {"reset": False} if has_resets else {}  # six-love between equals takes hours
    matches = [entry.start(game, house, seats) for entry in entries]
    deals_number, side = divmod(number, len(matches[0].sides))
    seconds = [], []
    while matches[0].winners is None:
        if matches[0].needs_deal:
            seed = f"{deals_number} {matches[0].hand_number}"
            matches = [each.fold(each.deal(Random(seed))) for each in matches]
            continue
        (seat,) = matches[0].to_act
        mover = 0 if matches[0].side_of(seat) == side else 1
        view = matches[mover].view(seat)
        began = time.process_time()
        move = entries[mover].players["expert"](view, Random(number))
        if len(view.moves) > 1:
            seconds[mover].append(time.process_time() - began)
        matches = [each.play(seat, each.parse(str(move))) for each in matches]
    others = list(matches[0].scores)
    own = others.pop(side)
    return Result(side in matches[0].winners, own - fmean(others), seconds)


def report(results):
    wins = len([result for result in results if result.has_won])
    print(f"won {wins / len(results):.1%} of {len(results)}, {wilson(wins, len(results))}")
    margins = [result.margin for result in results]
    print(f"margin {fmean(margins):+.1f} ± {stdev(margins) / len(margins) ** 0.5:.1f} points")
    for mover, name in enumerate(("today", "1.1")):
        seconds = [each for result in results for each in result.seconds[mover]]
        print(f"{name}: {1000 * fmean(seconds):.0f} ms a move")


def main(game, count=400):
    with TemporaryDirectory() as folder:
        entries = catalogue.GAMES[game], install(folder).GAMES[game]
        report([play(entries, game, number) for number in range(int(count))])


if __name__ == "__main__":
    main(*sys.argv[1:])
