"""Getting people to a table: challenges, lobbies and rematches."""

from collections.abc import Sequence
from dataclasses import replace

from dominoes_bot.club.bests import Variant
from dominoes_bot.club.settings import seat_counts
from dominoes_bot.model.kind import DEFAULT_LEVEL
from dominoes_bot.model.seat import Ending, Person, Seat
from dominoes_bot.model.table import Setup, Stage, Table, Times
from dominoes_bot.model.venue import Venue
from dominoes_bot.tables import play, queue
from dominoes_bot.tables.refusals import Refused, seated, too_late
from dominoes_bot.ui.language import _

HOST_HEAD_START = 120  # seconds after opening, when anyone seated may start a lobby


def draft(venue: Venue, setup: Setup, host: Person, others: Sequence[Seat], now: float) -> Table:
    """Make a table that nobody else has seen yet. Raises `BadRules` if it could never be dealt."""
    seats = (Seat(host, ready=True), *others)
    setup.start(len(seats))
    return held_at(venue, Table(venue, setup, seats, Stage.DRAFT, Times.beginning(now)))


def held_at(venue: Venue, draft: Table) -> Table:
    """Where only tokens work there is no clock, since nobody could be warned of it."""
    if draft.venue.is_online:
        return draft
    setup = replace(draft.setup, clock=None) if venue.tokens_only else draft.setup
    return replace(draft, venue=venue, setup=setup)


def free_seats(setup: Setup) -> list[Seat]:
    """Give a lobby's seats besides the host's: as many as the rules can deal to."""
    most = max(seat_counts(setup), default=setup.kind.players[0])
    return [Seat()] * (most - 1)


def has_partners(setup: Setup) -> bool:
    return len(setup.start(setup.kind.players[0]).sides[0]) > 1


def challenged(setup: Setup, named: Sequence[Seat]) -> Sequence[Seat]:
    """Give a challenge's other seats, from those of an opponent, a partner and their partner."""
    _opponent, *partners = named
    if not has_partners(setup) and not all(seat.empty for seat in partners):
        raise Refused(_("That game has no partners. Try Partners, or a Caribbean game."))
    user_ids = [seat.user_id for seat in named if seat.user_id]
    if len(set(user_ids)) < len(user_ids):
        raise Refused(_("One person can have only one seat."))
    return named[: setup.kind.players[0] - 1]


def _is_open_to_all(draft: Table) -> bool:
    return any(seat.empty for seat in draft.seats) and not draft.guests


def same_game(table: Table, asked: Table) -> bool:
    """Tell whether a table is what a draft asks for again: that game, with those people."""

    def people(each: Table) -> set[int | None]:
        return {each.seats[seat].user_id for seat in each.present}

    if table.kind is not asked.kind or table.venue.is_online:
        return False
    if table.kind.bests and Variant.of(table) != Variant.of(asked):
        return False
    if _is_open_to_all(asked):
        return table.stage is Stage.LOBBY
    return table.stage is not Stage.LOBBY and people(table) == people(asked)


def announce(table: Table, now: float) -> Table:
    """Open a draft: as a lobby if it names nobody, else as a challenge or straight into play."""
    if table.stage is not Stage.DRAFT:
        raise too_late()
    table = replace(
        table, stage=Stage.LOBBY if _is_open_to_all(table) else Stage.INVITING
    ).with_times(opened=now, touched=now)
    return _begin_if_accepted(table, now)


def rematch(table: Table, now: float, host: Person) -> Table:
    """Draft a finished or lapsed table again, with the same seats and rules."""
    assert host.user_id
    hosting = seated(table, host.user_id)
    if table.queue:
        raise Refused(_("Others have next. To play again, get in line on the new table."))
    if any(table.seats[seat].user_id is None for seat in table.people):
        raise Refused(_("One of those players has left, so start a new game instead."))
    seats = [Seat(seat.person, seat.level) for seat in table.seats]
    own = replace(seats[hosting], person=_as_known(table, hosting, host), ready=True)
    if any(seat.empty for seat in seats):  # in a lobby, people take their own seats
        seats = [Seat(level=seat.level) for seat in seats]
    seats[hosting] = own
    return Table(
        table.venue,
        table.setup,
        tuple(seats),
        Stage.DRAFT,
        Times.beginning(now),
        host=hosting,
        rematch_of=table.id if table.state else table.rematch_of,
    )


def invite(table: Table, now: float, user_id: int, guests: Sequence[Person]) -> Table:
    """Keep a free seat for each guest who has none yet."""
    _joined(table, user_id)
    if table.stage not in (Stage.LOBBY, Stage.INVITING) or table.ticket:
        raise too_late()
    new = [each for each in guests if each.user_id and not table.includes(each.user_id)]
    if not new:
        raise Refused(_("They are playing or in line already."))
    empty = [number for number, seat in enumerate(table.seats) if seat.empty]
    if len(new) > len(empty):
        raise Refused(_("This table has fewer free seats than that."))
    for seat, guest in zip(empty, new, strict=False):
        table = table.with_seat(seat, person=guest)
    return table.touched_at(now)


def accept(table: Table, now: float, person: Person) -> Table:
    seat = _invited(table, person.user_id)
    if table.seats[seat].ready:
        raise already_in()
    table = table.with_seat(seat, person=_as_known(table, seat, person), ready=True)
    return _begin_if_accepted(table.touched_at(now), now)


def _as_known(table: Table, seat: int, person: Person) -> Person | None:
    """A seat takes its person's latest name, except online, where it keeps their alias."""
    return table.seats[seat].person if table.venue.is_online else person


def decline(table: Table, now: float, user_id: int) -> Table:
    """Where others could still play, only the seat is given up. Otherwise the table closes."""
    seat = _invited(table, user_id)
    if not (table.ticket or table.venue.is_online):
        if table.called or len(table.people) > 2:
            return _vacate(table, now, [seat])
        if seat == table.host:
            raise already_in()
    return replace(table.closed(Ending.DECLINED), gave_up=seat)


def lapse(table: Table, now: float) -> Table:
    """Those who were called from the queue and did not come make way for the next."""
    if table.called and table.guests and not table.ticket:
        return _vacate(table, now, [seat for seat in table.people if not table.seats[seat].ready])
    return table.closed(Ending.LAPSED)


def _vacate(table: Table, now: float, gone: Sequence[int]) -> Table:
    after = queue.fill(queue.emptied(table, gone).touched_at(now), now)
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
    _require_lobby(table)
    old = table.seat_of(person.user_id)
    # Partners sit opposite, so the even seats are one side and the odd seats the other.
    wanted = [seat for seat in range(len(table.seats)) if side in (None, seat % 2)]
    if old is not None:
        was_invited = not table.seats[old].ready
        table = table.with_seat(old, ready=True)
        if old in wanted and was_invited:
            return table.touched_at(now)
        if old in wanted:
            raise Refused(_("You already have that seat."))
    free = [seat for seat in wanted if table.seats[seat].empty]
    free += [seat for seat in wanted if table.seats[seat].level]
    if not free:
        if old is None:
            raise Refused(_("There is no free seat there."))
        return _swap(table, old, wanted[-1]).touched_at(now)
    if old is not None:
        table = table.with_seat(old, person=None, ready=False)
    if old == table.host:
        table = replace(table, host=free[0])
    return table.with_seat(free[0], person=person, level=None, ready=True).touched_at(now)


def _swap(table: Table, one: int, other: int) -> Table:
    """Have two people change seats. The host stays the host."""
    seats = list(table.seats)
    seats[one], seats[other] = seats[other], seats[one]
    return replace(
        table, seats=tuple(seats), host={one: other, other: one}.get(table.host, table.host)
    )


def displaced(before: Table, after: Table, joiner_id: int) -> list[Person]:
    """List whoever has been put in the seat that the joiner had."""
    old = before.seat_of(joiner_id)
    person = None if old is None else after.seats[old].person
    return [person] if person and person.user_id != joiner_id else []


def _take_open_seat(table: Table, now: float, person: Person) -> Table:
    assert person.user_id
    if table.seat_of(person.user_id) is not None:
        return accept(table, now, person)
    empty = [number for number, seat in enumerate(table.seats) if seat.empty]
    if not empty:
        raise Refused(_("There is no free seat there."))
    if table.place_in_queue(person.user_id) is not None:
        table = queue.leave(table, now, person.user_id)
    table = table.with_seat(empty[0], person=person, ready=True)
    return _begin_if_accepted(table.touched_at(now), now)


def leave(table: Table, now: float, user_id: int) -> Table:
    _require_lobby(table)
    seat = table.seat_of(user_id)  # which may only be kept for them
    if seat is None:
        raise _not_joined()
    staying = [each for each in table.people if each != seat and table.seats[each].ready]
    if not staying:
        return table.closed(Ending.WITHDRAWN)
    table = table.with_seat(seat, person=None, ready=False)
    if seat == table.host:
        table = replace(table, host=staying[0])
    return table.touched_at(now)


def seat_computer(table: Table, now: float, user_id: int, seat: int, level: str | None) -> Table:
    """Put a computer in a seat, or with no level take it out."""
    _require_lobby(table)
    _joined(table, user_id)
    if table.seats[seat].person:
        raise Refused(_("There is no free seat there."))
    return table.with_seat(seat, level=level).touched_at(now)


def start(table: Table, now: float, user_id: int) -> Table:
    """Deal to those seated, with computers in any seats that the game cannot do without."""
    _require_may_start(table, now, user_id)
    table = queue.emptied(table, [seat for seat in table.people if not table.seats[seat].ready])
    empty = [number for number, seat in enumerate(table.seats) if seat.empty]
    taken = len(table.seats) - len(empty)
    missing = max(2, table.kind.players[0]) - taken
    for seat in empty[: max(0, missing)]:
        table = table.with_seat(seat, level=DEFAULT_LEVEL)
    seats = tuple(seat for seat in table.seats if not seat.empty)
    table = replace(table, seats=seats, host=seats.index(table.seats[table.host]))
    return play.begin(table.touched_at(now), now)


def _require_may_start(table: Table, now: float, user_id: int) -> None:
    if table.stage is Stage.INVITING:
        if table.guests:
            raise Refused(_("Not everyone has accepted yet."))
        _joined(table, user_id)
        return
    _require_lobby(table)
    if _joined(table, user_id) != table.host and now < table.times.opened + HOST_HEAD_START:
        raise Refused(_("The host starts the game. After two minutes, anyone seated can."))


def walk_away(table: Table, now: float, user_id: int) -> Table:
    """Leave in whichever way fits how far the table has got."""
    if table.place_in_queue(user_id) is not None:
        return queue.leave(table, now, user_id)
    if table.stage is Stage.PLAYING:
        return play.resign(table, now, user_id)
    if table.stage is Stage.LOBBY:
        return leave(table, now, user_id)
    is_challenge = not (table.called or table.venue.is_online)
    is_challenger = is_challenge and table.seat_of(user_id) == table.host
    if is_challenger or table.stage is Stage.DRAFT:
        return table.closed(Ending.WITHDRAWN)
    return decline(table, now, user_id)


def shut_out(table: Table, now: float, user_id: int) -> Table:
    """Take a barred person from a queue, or from a table that has not begun. They may play on."""
    is_playing = table.stage is Stage.PLAYING and table.place_in_queue(user_id) is None
    return table if is_playing else walk_away(table, now, user_id)


def already_in() -> Refused:
    return Refused(_("You're already in. Now it's up to whoever has yet to accept."))


def close_as_moderator(table: Table, now: float, user_id: int) -> Table:
    played = any(seat.user_id == user_id for seat in table.seats)
    if table.stage is Stage.PLAYING and table.kind.standings and played:
        raise Refused(_("You played in this match, so only another moderator can close it."))
    return table.closed(Ending.MODERATOR)


def renamed(table: Table, user_id: int, person: Person) -> Table:
    seats = tuple(
        replace(seat, person=person) if seat.user_id == user_id else seat for seat in table.seats
    )
    waiting = tuple(
        replace(waiter, person=person) if waiter.person.user_id == user_id else waiter
        for waiter in table.queue
    )
    return replace(table, seats=seats, queue=waiting)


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
    if seat is None or not table.seats[seat].ready:
        raise _not_joined()
    return seat


def _not_joined() -> Refused:
    return Refused(_("You haven't joined this table."))


def _require_lobby(table: Table) -> None:
    if table.stage is not Stage.LOBBY:
        raise too_late()


def _begin_if_accepted(table: Table, now: float) -> Table:
    accepted = all(seat.ready or seat.level for seat in table.seats)
    return play.begin(table, now) if accepted and table.stage is Stage.INVITING else table
