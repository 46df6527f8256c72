"""Hints, which only someone who plays computers alone may have."""

from dataclasses import replace

from dominoes_bot.model.table import Table
from dominoes_bot.tables.play import on_turn
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import _


def seat_to_advise(table: Table, user_id: int, turn: int) -> int:
    seat = on_turn(table, user_id, turn)
    if not table.may_have_help:
        raise Refused(_("Hints are only for games against the computer."))
    return seat


def take_hint(table: Table, now: float, user_id: int, turn: int, is_hurried: bool = False) -> Table:
    """A review leaves a hurried hint's move alone, so that it never blames what a hint advised."""
    seat = seat_to_advise(table, user_id, turn)
    hurried = table.seats[seat].hurried_hints
    if is_hurried and table.events not in hurried:
        table = table.with_seat(seat, hurried_hints=(*hurried, table.events))
    return table if table.assisted else replace(table, assisted=True).touched_at(now)


def withdraw_hint(table: Table, now: float, turn: int) -> Table:
    """The match's first hint never arrived, so it is unhelped after all."""
    return replace(table, assisted=False) if table.turn == turn and not table.over else table
