"""Starts a match near its end, so that a test need not tap all the way there."""

from random import Random

from tests.engine.playing import steps


def first_move(match, seat, rng):
    return match.moves(seat)[0]


def begin_late(club, choices_left=6):
    """Make the next table's first deal a whole match, all but its last few unforced moves."""

    def all_but_the_end(start):
        club.dealer.rigged = None
        log, stops = [], []
        for events, match in steps(start, Random(1), first_move):
            log += events
            if match.to_act and not match.forced:
                stops.append(len(log))
        return tuple(log[: stops[-choices_left:][0]])

    club.dealer.rigged = all_but_the_end
