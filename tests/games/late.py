"""Starts a match near its end, so that a test need not tap all the way there."""

from random import Random

from dominoes_bot.tables import play
from tests.engine.playing import steps


def first_move(match, seat, rng):
    return match.moves(seat)[0]


def begin_late(club, choices_left=6):
    """Make the next table's first deal a whole match, all but its last few unforced moves."""

    def late_deal(start):
        club.dealer.rigged = None
        log, stops = [], []
        for events, match in steps(start, Random(1), first_move):
            log += events
            if match.to_act and not match.forced:
                stops.append(len(log))
        return tuple(log[: stops[-choices_left:][0]])

    club.dealer.rigged = late_deal


def first_step(table, now):
    """People make the first move on offer, as their taps do, and computers a quick one."""
    if table.game.needs_deal:
        return play.all_ready(table)
    if (seat := table.computer_to_act) is not None:
        move = table.kind.computer.stand_in(table.game.view(seat), Random(table.turn))
        return play.move(table, now, seat, move)
    return play.pick(table, now, table.user_at(table.awaited[0]), table.turn, 0)


def all_but_the_end(table, now, dealer=None):
    """Play a table through its own steps, until one more tap would end it."""
    last = table
    while not table.over:
        if table.awaited and table.computer_to_act is None:
            last = table
        table = play.deal_if_due(first_step(table, now), now, dealer)
    return last


def through_a_hand(table, now):
    """Play a table through its own steps, until its first hand has been scored."""
    while not table.game.results:
        table = first_step(table, now)
    return table
