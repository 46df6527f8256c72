"""We got next: the queue at a table, and the table that follows it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from dominoes_bot.club.outcome import outcome
from dominoes_bot.model.seat import Ending, Person, Seat, Waiter
from dominoes_bot.model.table import Stage, Table, Times
from dominoes_bot.tables.refusals import Refused, too_late
from dominoes_bot.ui.language import _

LONGEST = 16
_ENDS_THE_QUEUE = Ending.MODERATOR, Ending.CHANNEL_GONE, Ending.RESTORED

Party = tuple[Person, ...]  # someone alone, or a pair who want to play together


def takes_next(table: Table) -> bool:
    """Tell whether a table has a queue. It must be one of people, and not part of a tournament."""
    if table.ticket or table.venue.tokens_only or table.venue.is_online:
        return False
    if table.called:
        return table.stage in (Stage.INVITING, Stage.PLAYING)
    return table.stage is Stage.PLAYING and len(table.people) > 1


def side_size(table: Table) -> int:
    return len(table.setup.start(len(table.seats)).sides[0])


def parties(queue: Sequence[Waiter]) -> list[Party]:
    found: list[Party] = []
    for waiter in queue:
        if waiter.paired:
            found[-1] += (waiter.person,)
        else:
            found.append((waiter.person,))
    return found


def has_partner(table: Table, place: int) -> bool:
    """The second of a pair is the one marked, so look at this place and the next."""
    return any(each.paired for each in table.queue[place : place + 2])


def call_next(table: Table, now: float, person: Person) -> Table:
    assert person.user_id
    if not takes_next(table):
        raise too_late()
    if table.place_in_queue(person.user_id) is not None:
        return table
    if table.seats_still(person.user_id):
        raise Refused(_("You are playing. If you win, you stay on."))
    _require_room(table)
    return replace(table, queue=(*table.queue, Waiter(person)))


def bring(table: Table, now: float, user_id: int, partner: Person) -> Table:
    """The partner agrees by being ready when they are called, or leaves the queue before."""
    assert partner.user_id
    place = _waiting(table, user_id)
    is_newcomer = table.queue[place].asks_for is not None
    if side_size(table) < 2 or has_partner(table, place) or is_newcomer:
        raise too_late()
    if table.place_in_queue(partner.user_id) is not None or table.seats_still(partner.user_id):
        raise Refused(_("They are playing or in line already."))
    _require_room(table)
    queue = list(table.queue)
    queue.insert(place + 1, Waiter(partner, paired=True))
    return replace(table, queue=tuple(queue))


def leave(table: Table, now: float, user_id: int) -> Table:
    place = _waiting(table, user_id)
    queue = list(table.queue)
    del queue[place]
    if place < len(queue):  # any partner who followed them is now alone
        queue[place] = replace(queue[place], paired=False)
    return _with_queue(table, queue, now)


def free_for(table: Table, user_id: int) -> list[int]:
    """List the seats, left by their players, that someone in the queue could take over.

    Once a seat has been given back, no other is free until the hand ends. Otherwise one person
    could look at two hands of a deal. The same goes for the seat of someone who has been erased,
    since they could be anyone in the queue.
    """
    has_played = any(each.user_id == user_id for each in table.seats)
    if table.stage is not Stage.PLAYING or has_played or table.seat_of(user_id) is not None:
        return []
    left = [seat for seat in table.people if seat not in table.manned]
    if table.game.needs_deal:
        return left
    lent = {number for number, seat in enumerate(table.seats) if seat.lent}
    erased = {seat for seat in table.people if table.user_at(seat) is None}
    return [seat for seat in left if lent | erased <= {seat}]


def take_over(table: Table, now: float, user_id: int, seat: int) -> Table:
    place = _waiting(table, user_id)
    if seat not in free_for(table, user_id):
        raise too_late()
    queue = list(table.queue)
    queue[place] = replace(queue[place], seat=seat)
    return _with_queue(table, queue, now)


def stand_down(table: Table, now: float, seats: Sequence[int]) -> Table:
    """Give these seats back to the computer. Their substitutes keep their places in the queue."""
    queue = [replace(each, seat=None) if each.seat in seats else each for each in table.queue]
    return _with_queue(table, queue, now)


def emptied(table: Table, seats: Collection[int]) -> Table:
    left = (Seat() if number in seats else seat for number, seat in enumerate(table.seats))
    return replace(table, seats=tuple(left))


def following(table: Table, now: float) -> Table | None:
    """Make the next table. The winners stay, and the rest give way from the last place up."""
    if not table.queue or not table.state or table.ending in _ENDS_THE_QUEUE:
        return None
    ended = outcome(table)
    sides = table.game.sides
    after = _same_again(table, now)
    everyone_won = len(ended.winning_sides) == len(sides)
    for side in sorted(range(len(sides)), key=lambda side: -ended.places[side]):
        unbeaten = ended.void or (side in ended.winning_sides and not everyone_won)
        has_people = any(after.seats[seat].person for seat in sides[side])
        someone_still_waits = bool(fill(after, now).queue)
        if someone_still_waits and not (unbeaten and has_people):
            after = emptied(after, sides[side])
    return fill(after, now)


def _same_again(table: Table, now: float) -> Table:
    """Seat again everyone who stayed to the end. The winners need not accept."""
    ended = outcome(table)
    seats = []
    for number, seat in enumerate(table.seats):
        stayed = seat.level or (number in table.present and seat.user_id)
        again = Seat(seat.person, seat.level, ready=number in ended.winners)
        seats.append(again if stayed else Seat())
    for waiter in table.queue:
        if waiter.asks_for is not None:  # the match ended before they could have the seat
            seats[waiter.asks_for] = Seat(waiter.person)
    return Table(
        table.venue,
        table.setup,
        tuple(seats),
        Stage.INVITING,
        Times.beginning(now),
        rematch_of=table.id,
        called=True,
        queue=tuple(replace(each, seat=None) for each in table.queue if each.asks_for is None),
    )


def fill(table: Table, now: float) -> Table:
    """Call whoever has next to the empty seats. A pair is never split."""
    waiting = parties(table.queue)
    for side in table.setup.start(len(table.seats)).sides:
        empty = [seat for seat in side if table.seats[seat].empty]
        called = _next_for(waiting, len(empty))
        waiting = [party for party in waiting if party not in called]
        people = [person for party in called for person in party]
        for seat, person in zip(empty, people, strict=False):
            table = table.with_seat(seat, person=person).with_times(opened=now)
    queue = tuple(
        Waiter(person, paired=person != party[0]) for party in waiting for person in party
    )
    if table.people and table.host not in table.people:
        table = replace(table, host=table.people[0])
    return replace(table, queue=queue)


def _next_for(waiting: list[Party], seats: int) -> list[Party]:
    """Choose who takes a side's empty seats.

    Someone alone is passed over for a pair only while there is nobody to partner them.
    """
    alone: list[Party] = [party for party in waiting if len(party) == 1]
    pairs: list[Party] = [party for party in waiting if len(party) == 2]
    if seats != 2 or not pairs:
        return alone[:seats]
    pair_is_next = len(alone) < 2 or waiting.index(pairs[0]) < waiting.index(alone[0])
    return pairs[:1] if pair_is_next else alone[:seats]


def _with_queue(table: Table, queue: Sequence[Waiter], now: float) -> Table:
    """Change the queue. A seat that changes hands on its turn has its time afresh."""
    after = replace(table, queue=tuple(queue))
    for given_back in table.subs.keys() - after.subs.keys():
        after = after.with_seat(given_back, lent=True)
    return after if after.awaited == table.awaited else after.with_new_turn(now)


def _waiting(table: Table, user_id: int) -> int:
    place = table.place_in_queue(user_id)
    if place is None:
        raise Refused(_("You are not in line at this table."))
    return place


def _require_room(table: Table) -> None:
    if len(table.queue) >= LONGEST:
        raise Refused(_("{count} are waiting already, so open another table.", count=LONGEST))
