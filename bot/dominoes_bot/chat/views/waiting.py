"""Waiting to play: the board of a challenge, a rematch or a lobby, and a place in the queue."""

from dominoes_bot.chat.views import joining, pace
from dominoes_bot.chat.views.names import (
    LEVEL_NAMES,
    Names,
    clock_name,
    escaped,
    names_of,
    seat_names,
    title,
)
from dominoes_bot.chat.views.results import closed_because, tally
from dominoes_bot.chat.views.status import who_has_next
from dominoes_bot.club.outcome import will_be_rated
from dominoes_bot.model.seat import Ending, Person
from dominoes_bot.model.table import Stage, Table
from dominoes_bot.tables import clocks, queue
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _, all_of, ngettext
from dominoes_bot.ui.screen import (
    ROW,
    Button,
    Card,
    Menu,
    Option,
    PersonMenu,
    Private,
    Public,
    Row,
    Style,
    Tone,
    dotted,
    lines,
    paragraphs,
    when,
)


def board(table: Table) -> Public:
    names = tuple(map(escaped, seat_names(table)))
    if table.over:
        return _never_dealt(table, names)
    return _lobby(table, names) if table.stage is Stage.LOBBY else _invitation(table, names)


def got_next(table: Table) -> list[Button]:
    return [Button(_("We got next"), actions.GotNext(table.id))] if queue.takes_next(table) else []


def swapped(joiner: Person, moved: Person) -> Public:
    one, other = map(escaped, names_of([joiner, moved]))
    text = _(
        "That side was full, so **{one}** and **{other}** have changed places.",
        one=one,
        other=other,
    )
    return Public(text)


def no_seat(table: Table) -> Private:
    """Answer someone who has come late, and tapped My hand."""
    own = Button(_("Start your own game"), actions.FrontDoor(), Style.GO)
    return Private(_("You don't have a seat at this table."), rows=[[own, *got_next(table)]])


def forfeiting(table: Table) -> Private:
    """Ask before someone gives up a tournament's match that has not been dealt."""
    names = tuple(map(escaped, seat_names(table)))
    text = lines(
        _("Forfeit {match}?", match=_who_plays_whom(table, names)),
        _("Your side loses it by walkover, which changes no rating."),
        _("You are then out of a knockout for good, or out of a league until you tap **Enter**."),
    )
    return Private(text, rows=[[Button(_("Forfeit"), actions.Forfeit(table.id), Style.DANGER)]])


def place_in_queue(table: Table, user_id: int) -> Private:
    place = table.place_in_queue(user_id)
    if place is None:
        return Private(_("You are not in line at this table."))
    rows: list[Row] = []
    is_newcomer = table.queue[place].asks_for is not None
    if is_newcomer:
        return joining.asked(table)
    if _has_partners(table) and not queue.has_partner(table, place):
        rows.append(PersonMenu(_("Bring a partner, or be given one"), actions.Bring(table.id)))
    names = seat_names(table)
    take_over = [
        Button(_("Take over from {name}", name=names[n]), actions.TakeOver(table.id, n), Style.GO)
        for n in queue.free_for(table, user_id)[: ROW - 1]
    ]
    rows.append([*take_over, Button(_("Leave the line"), actions.LeaveQueue(table.id))])
    text = _(
        "You are number {place} in line. I'll ping you, and you will have {seconds} seconds.",
        place=place + 1,
        seconds=clocks.NEXT_SIDE,
    )
    meanwhile = _("Meanwhile you can play a stand-in's seat, unrated.") if take_over else None
    return Private(lines(text, meanwhile), rows=rows)


def _never_dealt(table: Table, names: Names) -> Public:
    card = Card(closed_because(table, names), title(table), tone=Tone.QUIET)
    if table.ending is not Ending.LAPSED or table.called:
        return Public(cards=[card])
    return Public(cards=[card], rows=[[Button(_("Send it again"), actions.InviteAgain(table.id))]])


def _invitation(table: Table, names: Names) -> Public:
    terms = lines(
        _who_plays_whom(table, names) if table.called or len(table.seats) > 2 else None,
        _terms(table),
        tally(table, names),
        who_has_next(table),
    )
    answers = _answers(table)
    others = [Button(_("Rules"), actions.Terms(table.id))]
    if table.called:
        others += got_next(table)
    else:
        others.append(Button(_("Withdraw"), actions.Withdraw(table.id)))
    rows: list[Row] = (
        [answers + others]
        if table.ticket
        else [answers, [*others, *_call_players(table), *pace.switch(table)]]
    )
    return Public(_call(table, names), [Card(terms, title(table))], [*rows, *_invite_menu(table)])


def _call_players(table: Table) -> list[Button]:
    can_call = table.kind.standings and table.venue.in_server and not table.venue.tokens_only
    if not (can_call and _has_free_seat(table)):
        return []
    return [Button(_("Call players"), actions.CallPlayers(table.id))]


def _invite_menu(table: Table) -> list[Row]:
    """Discord's menu of people works only in a server."""
    free = len([seat for seat in table.seats if seat.empty])
    if not (free and table.venue.in_server) or table.ticket:
        return []
    return [PersonMenu(_("Invite people"), actions.Invite(table.id), most=free)]


def _answers(table: Table) -> list[Button]:
    buttons = []
    if table.guests:
        buttons.append(Button(_("Accept"), actions.Accept(table.id), Style.GO))
    if _has_free_seat(table):
        buttons.append(Button(_("Join"), actions.Join(table.id), Style.MAIN))
        if not table.guests:
            buttons.append(Button(_("Start"), actions.Start(table.id), Style.GO))
    return [*buttons, Button(_way_out(table), actions.Decline(table.id), Style.DANGER)]


def _way_out(table: Table) -> str:
    if table.ticket:
        return _("Forfeit")
    return _("Decline") if table.guests else _("Leave")


def _call(table: Table, names: Names) -> str:
    who = {"guests": all_of(f"<@{guest}>" for guest in table.guests), "host": names[table.host]}
    if not table.guests:
        return _("A seat is open. **Join** takes it, or **Start** goes on without.")
    if table.ticket:
        return _("{guests}: your match is ready. Whoever is not here in time forfeits.", **who)
    if table.called:
        return _("{guests}: you're up!", **who)
    if table.rematch_of:
        return _("{guests}: **{host}** wants a rematch!", **who)
    return _("{guests}: **{host}** challenges you to dominoes!", **who)


def _who_plays_whom(table: Table, names: Names) -> str:
    sides = table.setup.start(len(table.seats)).sides
    shown = [" + ".join(names[seat] or _("*free seat*") for seat in side) for side in sides]
    return _("{one} v {other}", one=shown[0], other=shown[1]) if len(shown) == 2 else dotted(shown)


def _lobby(table: Table, names: Names) -> Public:
    starting = _(
        "**{host}** presses Start. If players are missing, computers sit in.",
        host=names[table.host],
    )
    terms = lines(starting, table.kind.view.caution(table.setup.options), _terms(table))
    others = [
        Button(_("Start"), actions.Start(table.id), Style.GO),
        Button(_("Leave"), actions.Leave(table.id)),
    ]
    rows: list[Row]
    if _has_partners(table):
        roll = lines(_side(table, names, 0), _side(table, names, 1))
        rows = [[_join_side(table, 0), _join_side(table, 1)], others]
    else:
        roll = _everyone(table, names)
        rows = [[Button(_("Join"), actions.Join(table.id), Style.MAIN), *others]]
    rows.append(
        [*_call_players(table), *pace.switch(table), Button(_("Rules"), actions.Terms(table.id))]
    )
    rows += _invite_menu(table)
    if options := _computer_options(table):
        rows.append(Menu(_("Add or remove a computer"), options))
    invitation = ""
    if table.guests:
        guests = all_of(f"<@{guest}>" for guest in table.guests)
        invitation = _("{guests}: a seat is kept for you at this table.", guests=guests)
    return Public(invitation, [Card(paragraphs(roll, terms), title(table))], rows)


def _side(table: Table, names: Names, side: int) -> str:
    seats = (_seat(table, names, seat) for seat in range(side, len(table.seats), 2))
    return lines(_("**Side {number}**", number=side + 1), *seats)


def _join_side(table: Table, side: int) -> Button:
    label = _("Join side {number}", number=side + 1)
    return Button(label, actions.Join(table.id, side), Style.MAIN)


def _everyone(table: Table, names: Names) -> str:
    taken = [number for number, seat in enumerate(table.seats) if not seat.empty]
    free = len(table.seats) - len(taken)
    return lines(
        *(_seat(table, names, number) for number in taken),
        ngettext("*{n} free seat*", "*{n} free seats*", free) if free else None,
    )


def _seat(table: Table, names: Names, number: int) -> str:
    seat = table.seats[number]
    who = _("*free seat*") if seat.empty else names[number]
    level = _(LEVEL_NAMES[seat.level]) if seat.level else None
    invited = _("*invited*") if seat.person and not seat.ready else None
    return dotted([f"`{number + 1}` {who}", level, invited])


def _computer_options(table: Table) -> list[Option]:
    """Offer a computer for the next free seat of each side, and to take away each seated one."""
    free = [number for number, seat in enumerate(table.seats) if seat.empty]
    next_free = free[:1]
    if _has_partners(table):
        next_free += [number for number in free if number % 2 != free[0] % 2][:1]
    add = [
        Option(
            _("Seat {number}: {level} computer", number=number + 1, level=_(name)),
            actions.SeatComputer(table.id, number, level),
        )
        for number in next_free
        for level, name in LEVEL_NAMES.items()
    ]
    remove = [
        Option(
            _("Seat {number}: remove the computer", number=number + 1),
            actions.SeatComputer(table.id, number),
        )
        for number, seat in enumerate(table.seats)
        if seat.level
    ]
    return add + remove


def _terms(table: Table) -> str:
    lapses = _("lapses {when}", when=when(clocks.lapses(table)))
    return dotted([clock_name(table.setup.clock), _rated(table), lapses])


def _rated(table: Table) -> str | None:
    if not table.kind.standings:
        return None
    if not will_be_rated(table):
        return _("Unrated")
    has_enough_people = len(table.people) >= table.kind.players[0]
    return _("Rated") if has_enough_people else _("Rated if people fill it")


def _has_free_seat(table: Table) -> bool:
    return any(seat.empty for seat in table.seats)


def _has_partners(table: Table) -> bool:
    return queue.side_size(table) > 1
