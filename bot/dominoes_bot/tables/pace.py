"""Live, or over days: choosing the pace, coming back to an adjourned table, and being away."""

from collections.abc import Mapping
from dataclasses import replace

from dominoes_bot.model.table import Stage, Table
from dominoes_bot.tables import play
from dominoes_bot.tables.refusals import Refused, seated, too_late
from dominoes_bot.ui.language import _

OVER_DAYS = 86400  # seconds a turn
STILL_BACK = 15 * 60  # seconds for which someone who has come back is taken to be there


def may_be_chosen(table: Table) -> bool:
    """A clock needs other people, and a place where the bot can warn them."""
    venue = table.venue
    is_waiting = table.stage in (Stage.LOBBY, Stage.INVITING) and not (table.called or table.ticket)
    return is_waiting and table.kind.clocked and venue.has_company and not venue.tokens_only


def choose(table: Table, now: float, user_id: int, clock: int) -> Table:
    if not may_be_chosen(table):
        raise too_late()
    if table.seat_of(user_id) != table.host:
        raise Refused(_("Only the table's host can change its pace."))
    return replace(table, setup=replace(table.setup, clock=clock)).touched_at(now)


def who_is_back(table: Table, now: float) -> list[int]:
    backs = ((seat, table.seats[seat].back_at) for seat in table.present)
    return [seat for seat, back_at in backs if back_at and now < back_at + STILL_BACK]


def come_back(table: Table, now: float, user_id: int) -> Table:
    """It resumes only when all are there together, so nobody wins while the others sleep."""
    table = table.with_seat(_adjourned_seat(table, user_id), back_at=now).touched_at(now)
    return _resume(table, now) if len(who_is_back(table, now)) == len(table.present) else table


def carry_on_over_days(table: Table, now: float, user_id: int) -> Table:
    _adjourned_seat(table, user_id)
    clock = max(table.setup.clock or 0, OVER_DAYS)
    return _resume(replace(table, setup=replace(table.setup, clock=clock)).touched_at(now), now)


def with_holidays(table: Table, now: float, ends: Mapping[int, float]) -> Table:
    """Tell a table until when its people are away, or were. `ends` is by user."""
    for number in table.present:
        seat = table.seats[number]
        until = ends.get(seat.user_id or 0, seat.away_until)
        is_news = until != seat.away_until and until > table.times.opened
        if is_news and table.setup.is_slow and table.stage is Stage.PLAYING:
            table = table.with_seat(number, away_until=until)
    return table


def _adjourned_seat(table: Table, user_id: int) -> int:
    seat = seated(table, user_id)
    if not table.adjourned or seat not in table.present:
        raise too_late()
    return seat


def _resume(table: Table, now: float) -> Table:
    seats = tuple(replace(seat, back_at=None) for seat in table.seats)
    return play.carry_on(replace(table, seats=seats, adjourned=False), now)
