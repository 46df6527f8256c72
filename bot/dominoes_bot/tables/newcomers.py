"""A newcomer takes a computer's seat between hands, if everyone at the table agrees.

Until then they are in the table's queue, so whatever takes someone from a queue takes them too.
"""

from dataclasses import replace

from dominoes_bot.model.seat import Person, Seat, Waiter
from dominoes_bot.model.table import Stage, Table
from dominoes_bot.tables import queue
from dominoes_bot.tables.refusals import Refused, seated, too_late
from dominoes_bot.ui.language import _


def seats_on_offer(table: Table) -> list[int]:
    """List the computers' seats that could be asked for."""
    is_casual = table.kind.standings and not table.ticket and not table.venue.tokens_only
    if table.stage is not Stage.PLAYING or not (is_casual and table.venue.in_server):
        return []
    return [number for number, seat in enumerate(table.seats) if seat.level]


def asking(table: Table) -> Waiter | None:
    """Give whoever has asked for a seat. A table considers one at a time."""
    return next((each for each in table.queue if each.asks_for is not None), None)


def undecided(table: Table) -> list[int]:
    """List the seats that have yet to answer."""
    newcomer = asking(table)
    return [seat for seat in table.present if seat not in newcomer.agreed] if newcomer else []


def require_may_ask(table: Table, user_id: int) -> None:
    if any(seat.user_id == user_id for seat in table.seats):
        raise Refused(_("You have had a seat in this match already."))
    newcomer = asking(table)
    if newcomer and newcomer.person.user_id != user_id:
        raise Refused(_("Someone else has asked first. Try again once they have their answer."))
    if not seats_on_offer(table):
        raise too_late()


def ask(table: Table, now: float, person: Person, seat: int) -> Table:
    assert person.user_id
    require_may_ask(table, person.user_id)
    if seat not in seats_on_offer(table):
        raise too_late()
    if table.place_in_queue(person.user_id) is not None:
        table = queue.leave(table, now, person.user_id)
    return replace(table, queue=(*table.queue, Waiter(person, asks_for=seat)))


def answer(table: Table, now: float, user_id: int, newcomer_id: int, agrees: bool) -> Table:
    seat = seated(table, user_id)
    newcomer = asking(table)
    if not newcomer or newcomer.person.user_id != newcomer_id or seat not in undecided(table):
        raise too_late()
    if not agrees:
        return queue.leave(table, now, newcomer_id)
    agreed = replace(newcomer, agreed=(*newcomer.agreed, seat))
    return replace(table, queue=tuple(agreed if each is newcomer else each for each in table.queue))


def seat_if_agreed(table: Table) -> Table:
    """Make the change. This is only for between hands, so that nobody sees two hands of a deal."""
    newcomer = asking(table)
    if newcomer is None or newcomer.asks_for is None or undecided(table):
        return table
    seats = list(table.seats)
    computer = seats[newcomer.asks_for]
    seats[newcomer.asks_for] = Seat(
        newcomer.person,
        ready=True,
        moved=computer.moved,
        came_at=table.events,
        took_from=computer.level,
    )
    others = tuple(each for each in table.queue if each is not newcomer)
    return replace(table, seats=tuple(seats), queue=others, undo_points=())


def would_give_back(table: Table, seat: int) -> bool:
    """Tell whether a seat goes back to its computer if its person leaves."""
    others_play_on = any(each != seat for each in table.present)
    return table.seats[seat].took_from is not None and others_play_on


def give_back(table: Table, seat: int) -> Table:
    """Someone who is left alone has had help, or a friend could sit down to throw the match."""
    left = table.seats[seat]
    seats = list(table.seats)
    seats[seat] = Seat(level=left.took_from, moved=left.moved, lent=True)
    table = replace(table, seats=tuple(seats))
    return replace(table, assisted=True) if len(table.people) == 1 else table
