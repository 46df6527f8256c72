"""We got next: the line at a table, and the table that follows it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dominoes_bot.club.outcome import outcome
from dominoes_bot.model.table import Ending, Person, Seat, Stage, Table, Waiter
from dominoes_bot.tables.refusals import Refused, too_late
from dominoes_bot.ui.language import _

LONGEST = 16

Party = tuple[Person, ...]


def takes_next(table: Table) -> bool:
    """A table of people, other than one of a night."""
    begun = table.stage is Stage.PLAYING or (table.stage is Stage.INVITING and table.called)
    can_call = not (table.ticket or table.venue.tokens_only)
    return begun and can_call and (len(table.people) > 1 or table.called)


def side_size(table: Table) -> int:
    return len(table.setup.start(len(table.seats)).sides[0])


def parties(queue: Sequence[Waiter]) -> list[Party]:
    found: list[Party] = []
    for waiter in queue:
        found.append((*found.pop(), waiter.person) if waiter.paired else (waiter.person,))
    return found


def call_next(table: Table, now: float, person: Person) -> Table:
    assert person.user_id
    if not takes_next(table):
        raise too_late()
    if table.place_of(person.user_id) is not None:
        return table
    if table.seats_still(person.user_id):
        raise Refused(_("You are playing. If you win, you stay on."))
    _check_length(table)
    return replace(table, queue=(*table.queue, Waiter(person)))


def bring(table: Table, now: float, user_id: int, partner: Person) -> Table:
    """The partner agrees by being ready when they are called, or leaves the line before."""
    assert partner.user_id
    place, queue = _waiting(table, user_id), table.queue
    if side_size(table) < 2 or any(each.paired for each in queue[place : place + 2]):
        raise too_late()
    if table.place_of(partner.user_id) is not None or table.seats_still(partner.user_id):
        raise Refused(_("They are playing or in line already."))
    _check_length(table)
    return replace(table, queue=(*queue[: place + 1], Waiter(partner, True), *queue[place + 1 :]))


def leave(table: Table, now: float, user_id: int) -> Table:
    place, queue = _waiting(table, user_id), list(table.queue)
    del queue[place]
    if queue[place:]:
        queue[place] = replace(queue[place], paired=False)
    return _with(table, queue, now)


def free_for(table: Table, user_id: int) -> list[int]:
    """The seats of stand-ins that someone in line could take over.

    With several, only between hands, or one person could look at them all.
    """
    if table.stage is not Stage.PLAYING or table.seat_of(user_id) is not None:
        return []
    own = any(each.user_id == user_id for each in table.seats)
    several = len(table.people) - len(table.present) > 1 and not table.game.needs_deal
    return [] if own or several else [seat for seat in table.people if seat not in table.manned]


def take_over(table: Table, now: float, user_id: int, seat: int) -> Table:
    place, queue = _waiting(table, user_id), list(table.queue)
    if seat not in free_for(table, user_id):
        raise too_late()
    queue[place] = replace(queue[place], seat=seat)
    return _with(table, queue, now)


def stand_down(table: Table, now: float, seats: Sequence[int]) -> Table:
    """The computer has these seats again. Their substitutes keep their places in line."""
    queue = [replace(each, seat=None) if each.seat in seats else each for each in table.queue]
    return _with(table, queue, now)


def following(table: Table, now: float) -> Table | None:
    """The winners stay, and the rest give up their seats from the last place up."""
    if (
        not table.queue
        or not table.state
        or table.ending in (Ending.MODERATOR, Ending.CHANNEL_GONE, Ending.RESTORED)
    ):
        return None
    ended, sides = outcome(table), table.game.sides
    seats = [
        Seat(seat.person, seat.level, ready=n in ended.winners, run=ended.runs[n])
        if seat.level or (n in table.present and seat.user_id)
        else Seat()
        for n, seat in enumerate(table.seats)
    ]
    queue = tuple(replace(each, seat=None) for each in table.queue)
    setup = replace(table.setup, options=table.kind.again(table.setup.options, now))
    after = Table(table.venue, setup, tuple(seats), Stage.INVITING, now, now, queue=queue)
    after = replace(after, rematch_of=table.id, called=True)
    won = ended.winning_sides if len(ended.winning_sides) < len(sides) else ()
    for side in sorted(range(len(sides)), key=lambda side: -ended.places[side]):
        stays = (side in won or ended.void) and any(seats[n].person for n in sides[side])
        if fill(after, now).queue and not stays:
            cleared = (Seat() if n in sides[side] else seat for n, seat in enumerate(after.seats))
            after = replace(after, seats=tuple(cleared))
    return fill(after, now)


def fill(table: Table, now: float) -> Table:
    """Call whoever has next to the empty seats. A pair is never split."""
    waiting, called = parties(table.queue), False
    for side in table.setup.start(len(table.seats)).sides:
        empty = [seat for seat in side if table.seats[seat].empty]
        for seat, person in zip(empty, _take(waiting, len(empty)), strict=False):
            table, called = table.with_seat(seat, person=person), True
    queue = tuple(Waiter(each, n > 0) for party in waiting for n, each in enumerate(party))
    host = table.host if table.seats[table.host].person else next(iter(table.people), 0)
    return replace(table, queue=queue, host=host, opened=now if called else table.opened)


def _take(waiting: list[Party], count: int) -> Iterator[Person]:
    """Someone alone is passed over for a pair only while there is nobody to partner them."""
    alone = [party for party in waiting if len(party) == 1][:count]
    pair = [party for party in waiting if len(party) == count == 2][:1]
    first = pair and (len(alone) < count or waiting.index(pair[0]) < waiting.index(alone[0]))
    taken = pair if first else alone
    waiting[:] = [party for party in waiting if party not in taken]
    return (person for party in taken for person in party)


def _with(table: Table, queue: Sequence[Waiter], now: float) -> Table:
    """A seat that changes hands on its turn has its time afresh."""
    after = replace(table, queue=tuple(queue))
    same = after.awaited == table.awaited
    return after if same else replace(after, turn=table.turn + 1, turn_started=now, seen=None)


def _waiting(table: Table, user_id: int) -> int:
    if (place := table.place_of(user_id)) is None:
        raise Refused(_("You are not in line at this table."))
    return place


def _check_length(table: Table) -> None:
    if len(table.queue) >= LONGEST:
        raise Refused(_("{count} are waiting already, so open another table.", count=LONGEST))
