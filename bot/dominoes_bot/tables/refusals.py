"""Saying no."""

from dominoes_bot.model.table import Table
from dominoes_bot.ui.language import _


class Refused(Exception):
    """Nothing has changed. The message tells whoever asked why not, and what to do instead."""


class Stale(Refused):
    """The button was out of date, so its hand is shown afresh under the message."""


def too_late() -> Stale:
    return Stale(_("The game has moved on since that button, so it did nothing."))


def game_over() -> Stale:
    return Stale(_("That game is over."))


def seated(table: Table, user_id: int) -> int:
    seat = table.seat_of(user_id)
    if seat is None:
        raise Refused(_("You don't have a seat at this table. Start a game with `/dominoes play`."))
    return seat


def no_record() -> Refused:
    return Refused(_("I have no record of that game any more."))


def finished_by(table: Table, user_id: int) -> Table:
    """Give the table back if it was dealt and is over, and the person had a seat at it."""
    seated(table, user_id)
    if not (table.over and table.turn):
        raise too_late()
    return table


def barred_guest() -> Refused:
    return Refused(_("They are barred from dominoes in this server."))
