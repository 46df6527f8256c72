"""Whether the coach can be trusted: python -m benchmarks.coach CHECK GAME [COUNT]

accuracy     each level's average accuracy, over that many matches against `medium`
agreement    in how many positions a hint and a review disagree
luck         the play terms of a level against itself, which should add up to nothing
calibration  how often a side went on to win, by the chance that it was given
"""

import sys
from collections import defaultdict
from itertools import count, islice
from random import Random
from statistics import fmean, stdev

from dominoes_bot.games import KINDS
from dominoes_engine.catalogue import GAMES
from dominoes_engine.computer import LEVELS
from dominoes_engine.computer.tips import Point


def played(game, seed, level="medium", against="medium"):
    """Give a match's start and its log. The first side plays at `level`."""
    entry = GAMES[game]
    start = match = entry.start(game, {}, entry.seats[0])
    rng = Random(seed)
    log = []
    while match.winners is None:
        if match.needs_deal:
            events = match.deal(rng)
        else:
            (seat,) = match.to_act
            player = entry.players[against if match.side_of(seat) else level]
            events = match.decide(seat, player(match.view(seat), rng))
        log += events
        match = match.fold(events)
    return start, log


def accuracy(tutor, game, matches):
    for level in LEVELS:
        reports = [tutor.report(*played(game, seed, level), seat=0) for seed in range(matches)]
        figures = [100 * each.accuracy for each in reports if each.accuracy is not None]
        error = stdev(figures) / len(figures) ** 0.5
        print(f"{level}: {fmean(figures):.0f}% ± {error:.0f}, from {len(figures)}", flush=True)


def agreement(tutor, game, positions):
    def compared():
        for seed in count():
            start, log = played(game, seed, "easy")
            slips = {slip.event: slip.tip for slip in tutor.report(start, log, 0).slips}
            for choice in tutor.choices(start, log, [0]):
                yield _agree(tutor.tip(choice.view), choice.played, slips.get(choice.event))

    found = list(islice(compared(), positions))
    print(f"{found.count(False)} disagreements in {len(found)} positions")


def _agree(hint, played, slip):
    is_allowed = played == hint.move or (
        played == hint.rival and hint.contrast.point is Point.EITHER
    )
    if slip:
        return not is_allowed and slip.move == hint.move
    was_warned_of = played == hint.rival and hint.gain > 0
    return not was_warned_of


def luck(tutor, game, matches):
    for level in ("easy", "medium", "hard"):
        splits = [tutor.split(*played(game, seed, level, level), side=0) for seed in range(matches)]
        net = [100 * (each.own + each.others) for each in splits]
        print(f"{level}: {fmean(net):+.1f} ± {stdev(net) / matches**0.5:.1f} points", flush=True)


def calibration(tutor, game, matches):
    by_fifth = defaultdict(list)
    for seed in range(matches):
        start, log = played(game, seed)
        for side in range(len(start.sides)):
            _even, *between, outcome = tutor.course(start, log, side)
            for chance in between:
                by_fifth[min(int(5 * chance), 4)].append((chance, outcome))
    for _fifth, pairs in sorted(by_fifth.items()):
        given, won = map(fmean, zip(*pairs, strict=True))
        print(f"given {given:.1%}, won {won:.1%}, of {len(pairs)}")


if __name__ == "__main__":
    check, game, *size = sys.argv[1:]
    checks = {each.__name__: each for each in (accuracy, agreement, luck, calibration)}
    checks[check](KINDS[game].coach.tutor, game, int(size[0]) if size else 100)
