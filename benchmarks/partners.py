"""How often each level respects its partner's lead: python -m benchmarks.partners [CASES]

A case is a hand of Partners in which a double was led and answered, and the leader's partner can
either leave that number open or cover it.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from random import Random

from dominoes_engine.computer import LEVELS, choose
from dominoes_engine.line import GAMES, Match, Play
from dominoes_engine.line.views import SeatView


def cases() -> Iterator[tuple[SeatView, int]]:
    """Yield the partner's view, and the number that was led."""
    for seed in count():
        rng = Random(seed)
        start = Match(GAMES["partners"], 4)
        # A forced lead is always the double six, so the leader is given a free one.
        (dealt,) = start.deal(rng)
        match = start.apply(replace(dealt, forced_lead=None, leader=seed % 4))
        for _ in range(2):
            (seat,) = match.to_act
            match = match.play(seat, choose(match.view(seat), "medium", rng))
        lead, reply = (turn.move for turn in match.public().turns)
        view = match.view(*match.to_act)
        if lead.tile.is_double and isinstance(reply, Play):
            number = lead.tile.high
            if len({number in view.line_after(play).numbers for play in view.plays}) == 2:
                yield view, number


def main() -> None:
    chosen = list(islice(cases(), int(sys.argv[1]) if sys.argv[1:] else 400))
    for level in LEVELS:
        rng = Random(0)
        kept = [n in view.line_after(choose(view, level, rng)).numbers for view, n in chosen]
        print(f"{level}: {kept.count(True) / len(kept):.1%} of {len(kept)}", flush=True)


if __name__ == "__main__":
    main()
