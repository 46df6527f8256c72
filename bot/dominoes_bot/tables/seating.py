"""Getting people to a table: challenges, lobbies and rematches."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from dominoes_bot.club.bests import Variant
from dominoes_bot.club.outcome import outcome
from dominoes_bot.model.kind import DEFAULT_LEVEL
from dominoes_bot.model.table import (
    Ending,
    Person,
    Seat,
    Setup,
    Stage,
    Table,
    Venue,
)
from dominoes_bot.tables import play, queue
from dominoes_bot.tables.refusals import Refused, seated, too_late
from dominoes_bot.ui.language import _
from dominoes_engine import BadRules

HOST_HEAD_START = 120  # seconds after opening, when anyone seated may start a lobby


def draft(venue: Venue, setup: Setup, host: Person, others: Sequence[Seat], now: float) -> Table:
    """A table that nobody else has seen yet. Raises `BadRules` if it could never be dealt."""
    seats = (Seat(host, ready=True), *others)
    setup.start(len(seats))
    return held_at(venue, Table(venue, setup, seats, Stage.DRAFT, opened=now, touched=now))


def held_at(venue: Venue, draft: Table) -> Table:
    """Where only tokens work, nobody could be warned that their time was running out."""
    setup = replace(draft.setup, clock=None) if venue.tokens_only else draft.setup
    return replace(draft, venue=venue, setup=setup)


def free_seats(setup: Setup) -> list[Seat]:
    """A lobby's seats besides the host's: as many as the rules can deal to."""
    for players in reversed(setup.kind.players[1:]):
        with suppress(BadRules):
            setup.start(players)
            return [Seat()] * (players - 1)
    return [Seat()] * (setup.kind.players[0] - 1)


def same_game(table: Table, asked: Table) -> bool:
    """Whether a table is what a draft asks for again: that game, with those people."""

    def people(each: Table) -> set[int | None]:
        return {each.seats[seat].user_id for seat in each.present}

    if table.kind is not asked.kind:
        return False
    if table.kind.bests and Variant.of(table) != Variant.of(asked):
        return False
    if any(seat.empty for seat in asked.seats):
        return table.stage is Stage.LOBBY
    return table.stage is not Stage.LOBBY and people(table) == people(asked)


def announce(table: Table, now: float) -> Table:
    """Open a draft: as a lobby if it has free seats, else as a challenge or straight into play."""
    if table.stage is not Stage.DRAFT:
        raise too_late()
    stage = Stage.LOBBY if any(seat.empty for seat in table.seats) else Stage.INVITING
    return _begin_if_accepted(replace(table, stage=stage, opened=now, touched=now), now)


def rematch(table: Table, now: float, host: Person) -> Table:
    """A draft with the same seats and rules, and the tally up to date. Also of a lapsed table."""
    assert host.user_id
    hosting = seated(table, host.user_id)
    if table.queue:
        raise Refused(_("Others have next. To play again, get in line on the new table."))
    if any(table.seats[seat].user_id is None for seat in table.people):
        raise Refused(_("One of those players has left, so start a new game instead."))
    tallies = outcome(table).tally if table.state else [seat.tally for seat in table.seats]
    runs = outcome(table).runs if table.state else [seat.run for seat in table.seats]
    seats = tuple(
        Seat(host if n == hosting else seat.person, seat.level, n == hosting, tally=won, run=run)
        for n, (seat, won, run) in enumerate(zip(table.seats, tallies, runs, strict=True))
    )
    if any(seat.empty for seat in seats):  # in a lobby, people take their own seats
        seats = tuple(seat if seat.ready else Seat(level=seat.level) for seat in seats)
    setup = replace(table.setup, options=table.kind.again(table.setup.options, now))
    return Table(
        table.venue,
        setup,
        seats,
        Stage.DRAFT,
        now,
        now,
        host=hosting,
        rematch_of=table.id if table.state else table.rematch_of,
    )


def accept(table: Table, now: float, person: Person) -> Table:
    seat = _invited(table, person.user_id)
    if table.seats[seat].ready:
        raise already_in()
    table = table.with_seat(seat, person=person, ready=True)
    return _begin_if_accepted(replace(table, touched=now), now)


def decline(table: Table, now: float, user_id: int) -> Table:
    seat = _invited(table, user_id)
    if not table.ticket and (table.called or len(table.people) > 2):
        return _vacate(table, now, [seat])
    if seat == table.host and not table.ticket:
        raise already_in()
    return replace(table.closed(Ending.DECLINED), gave_up=seat)


def lapse(table: Table, now: float) -> Table:
    """Those who were called and did not come make way for the next."""
    if table.ticket or not (table.called and table.guests):
        return table.closed(Ending.LAPSED)
    return _vacate(table, now, [n for n in table.people if not table.seats[n].ready])


def _vacate(table: Table, now: float, gone: Sequence[int]) -> Table:
    seats = tuple(Seat() if n in gone else seat for n, seat in enumerate(table.seats))
    after = queue.fill(replace(table, seats=seats, touched=now), now)
    return after if after.people else table.closed(Ending.LAPSED)


def withdraw(table: Table, now: float, user_id: int) -> Table:
    if _invited(table, user_id) != table.host or table.called:
        raise Refused(_("Only the challenger can withdraw. To say no, press Decline."))
    return table.closed(Ending.WITHDRAWN)


def join(table: Table, now: float, person: Person, side: int | None) -> Table:
    """Take a seat, or cross to the other side. A computer gives way; a person swaps."""
    assert person.user_id
    if table.stage is Stage.INVITING:
        return _take_open_seat(table, now, person)
    _in_lobby(table)
    old = table.seat_of(person.user_id)
    if old is not None and side in (None, old % 2):
        raise Refused(_("You already have that seat."))
    free = [n for n, seat in enumerate(table.seats) if not seat.person and side in (None, n % 2)]
    if not free and old is not None:
        other = max(n for n in table.people if n % 2 == side)
        table = table.with_seat(old, person=table.seats[other].person).with_seat(
            other, person=person
        )
        return replace(
            table, host={old: other, other: old}.get(table.host, table.host), touched=now
        )
    if not free:
        raise Refused(_("There is no free seat there."))
    new = min(free, key=lambda n: not table.seats[n].empty)
    if old is not None:
        table = table.with_seat(old, person=None, ready=False)
    table = table.with_seat(new, person=person, level=None, ready=True)
    return replace(table, host=new if old == table.host else table.host, touched=now)


def _take_open_seat(table: Table, now: float, person: Person) -> Table:
    assert person.user_id
    if table.seat_of(person.user_id) is not None:
        return accept(table, now, person)
    if not (empty := [n for n, seat in enumerate(table.seats) if seat.empty]):
        raise Refused(_("There is no free seat there."))
    if table.place_of(person.user_id) is not None:
        table = queue.leave(table, now, person.user_id)
    table = table.with_seat(empty[0], person=person, ready=True)
    return _begin_if_accepted(replace(table, touched=now), now)


def leave(table: Table, now: float, user_id: int) -> Table:
    _in_lobby(table)
    seat = _joined(table, user_id)
    if table.people == (seat,):
        return table.closed(Ending.WITHDRAWN)
    table = table.with_seat(seat, person=None, ready=False)
    return replace(table, host=table.people[0] if seat == table.host else table.host, touched=now)


def seat_computer(table: Table, now: float, user_id: int, seat: int, level: str | None) -> Table:
    """Put a computer in a seat, or with no level take it out."""
    _in_lobby(table)
    _joined(table, user_id)
    if table.seats[seat].person:
        raise Refused(_("There is no free seat there."))
    return replace(table.with_seat(seat, level=level), touched=now)


def start(table: Table, now: float, user_id: int) -> Table:
    """Deal to those seated, with computers in any seats that the game cannot do without."""
    if table.stage is Stage.INVITING:
        _joined(table, user_id)
        if table.guests:
            raise Refused(_("Not everyone has accepted yet."))
    elif _joined(_in_lobby(table), user_id) != table.host and now < table.opened + HOST_HEAD_START:
        raise Refused(_("The host starts the game. After two minutes, anyone seated can."))
    empty = [n for n, seat in enumerate(table.seats) if seat.empty]
    needed = max(2, table.kind.players[0]) - (len(table.seats) - len(empty))
    for seat in empty[: max(0, needed)]:
        table = table.with_seat(seat, level=DEFAULT_LEVEL)
    seats = tuple(seat for seat in table.seats if not seat.empty)
    return play.begin(
        replace(table, seats=seats, host=seats.index(table.seats[table.host]), touched=now), now
    )


def walk_away(table: Table, now: float, user_id: int) -> Table:
    """Leave in whichever way fits how far the table has got."""
    if table.place_of(user_id) is not None:
        return queue.leave(table, now, user_id)
    if table.stage is Stage.PLAYING:
        return play.resign(table, now, user_id)
    if table.stage is Stage.LOBBY:
        return leave(table, now, user_id)
    if (table.seat_of(user_id) == table.host and not table.called) or table.stage is Stage.DRAFT:
        return table.closed(Ending.WITHDRAWN)
    return decline(table, now, user_id)


def already_in() -> Refused:
    return Refused(_("You're already in. Now it's up to whoever has yet to accept."))


def close_as_moderator(table: Table, now: float, user_id: int) -> Table:
    played = any(seat.user_id == user_id for seat in table.seats)
    if table.stage is Stage.PLAYING and table.kind.standings and played:
        raise Refused(_("You played in this match, so only another moderator can close it."))
    return table.closed(Ending.MODERATOR)


def renamed(table: Table, user_id: int, person: Person) -> Table:
    seats = (replace(s, person=person) if s.user_id == user_id else s for s in table.seats)
    waiting = (replace(w, person=person) if w.person.user_id == user_id else w for w in table.queue)
    return replace(table, seats=tuple(seats), queue=tuple(waiting))


def _invited(table: Table, user_id: int | None) -> int:
    seat = table.seat_of(user_id) if user_id else None
    if seat is None:
        raise Refused(
            _("This challenge is for someone else. Make your own with `/dominoes challenge`.")
        )
    if table.stage is not Stage.INVITING:
        raise too_late()
    return seat


def _joined(table: Table, user_id: int) -> int:
    seat = table.seat_of(user_id)
    if seat is None:
        raise Refused(_("You haven't joined this table."))
    return seat


def _in_lobby(table: Table) -> Table:
    if table.stage is not Stage.LOBBY:
        raise too_late()
    return table


def _begin_if_accepted(table: Table, now: float) -> Table:
    accepted = all(seat.ready or seat.level for seat in table.seats)
    return play.begin(table, now) if accepted and table.stage is Stage.INVITING else table
