"""The board before the deal: a challenge, a rematch or a lobby."""

from dominoes_bot.club.outcome import will_be_rated
from dominoes_bot.model.table import Ending, Stage, Table
from dominoes_bot.tables import clocks, queue
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _, all_of, ngettext
from dominoes_bot.ui.screen import (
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
from dominoes_bot.views.names import LEVEL_NAMES, clock_name, escaped, seat_names
from dominoes_bot.views.status import closed_because, in_line, seal, tally, title


def board(table: Table) -> Public:
    names = tuple(map(escaped, seat_names(table)))
    if table.over:
        again = [[Button(_("Send it again"), actions.InviteAgain(table.id))]]
        card = Card(closed_because(table, names), title(table), tone=Tone.QUIET)
        return Public(
            cards=[card], rows=again if table.ending is Ending.LAPSED and not table.called else ()
        )
    return _lobby(table, names) if table.stage is Stage.LOBBY else _invitation(table, names)


def got_next(table: Table) -> list[Button]:
    return [Button(_("We got next"), actions.GotNext(table.id))] if queue.takes_next(table) else []


def no_seat(table: Table) -> Private:
    """For someone who has come late, and tapped My hand."""
    own = Button(_("Start your own game"), actions.FrontDoor(), Style.GO)
    return Private(_("You don't have a seat at this table."), rows=[[own, *got_next(table)]])


def place_in_line(table: Table, user_id: int) -> Private:
    if (place := table.place_of(user_id)) is None:
        return Private(_("You are not in line at this table."))
    names, rows = seat_names(table), list[Row]()
    alone = not any(each.paired for each in table.queue[place : place + 2])
    if alone and _partners(table):
        rows.append(PersonMenu(_("Bring a partner, or be given one"), actions.Bring(table.id)))
    buttons = [
        Button(_("Take over from {name}", name=names[n]), actions.TakeOver(table.id, n), Style.GO)
        for n in queue.free_for(table, user_id)[:4]
    ]
    rows.append([*buttons, Button(_("Leave the line"), actions.LeaveLine(table.id))])
    text = _(
        "You are number {place} in line. I'll ping you, and you will have {seconds} seconds.",
        place=place + 1,
        seconds=clocks.NEXT_SIDE,
    )
    meanwhile = _("Meanwhile you can play a stand-in's seat, unrated.") if buttons else None
    return Private(lines(text, meanwhile), rows=rows)


def _invitation(table: Table, names: tuple[str, ...]) -> Public:
    seat_is_open = any(seat.empty for seat in table.seats)
    terms = lines(
        _line_up(table, names) if table.called or seat_is_open else None,
        dotted([clock_name(table.setup.clock), _rated(table), _lapses(table)]),
        tally(table, names),
        in_line(table),
        seal(table),
    )
    buttons = [Button(_("Accept"), actions.Accept(table.id), Style.GO)] if table.guests else []
    if seat_is_open:
        buttons.append(Button(_("Join"), actions.Join(table.id), Style.MAIN))
        buttons += [] if table.guests else [Button(_("Start"), actions.Start(table.id), Style.GO)]
    no = _("Forfeit") if table.ticket else _("Decline") if table.guests else _("Leave")
    buttons.append(Button(no, actions.Decline(table.id), Style.DANGER))
    others = [Button(_("Rules"), actions.Terms(table.id))]
    others += (
        got_next(table) if table.called else [Button(_("Withdraw"), actions.Withdraw(table.id))]
    )
    rows = [buttons + others] if table.ticket else [buttons, others]
    return Public(_call(table, names), [Card(terms, title(table))], rows)


def _call(table: Table, names: tuple[str, ...]) -> str:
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


def _line_up(table: Table, names: tuple[str, ...]) -> str:
    sides = table.setup.start(len(table.seats)).sides
    shown = [" + ".join(names[seat] or _("*free seat*") for seat in side) for side in sides]
    return _("{one} v {other}", one=shown[0], other=shown[1]) if len(shown) == 2 else dotted(shown)


def _lobby(table: Table, names: tuple[str, ...]) -> Public:
    partners = _partners(table)
    seats = [_seat(table, names, number) for number in range(len(table.seats))]
    if partners:
        roll = lines(
            *(lines(_("**Side {number}**", number=side + 1), *seats[side::2]) for side in (0, 1))
        )
        joins = [
            Button(
                _("Join side {number}", number=side + 1), actions.Join(table.id, side), Style.MAIN
            )
            for side in (0, 1)
        ]
    else:
        free = sum(seat.empty for seat in table.seats)
        roll = lines(
            *(shown for shown, seat in zip(seats, table.seats, strict=True) if not seat.empty),
            ngettext("*{n} free seat*", "*{n} free seats*", free) if free else None,
        )
        joins = [Button(_("Join"), actions.Join(table.id), Style.MAIN)]
    starting = _(
        "**{host}** presses Start. If players are missing, computers sit in.",
        host=names[table.host],
    )
    text = paragraphs(
        roll,
        lines(
            starting,
            table.kind.view.caution(table.setup.options),
            dotted([clock_name(table.setup.clock), _rated(table), _lapses(table)]),
            seal(table),
        ),
    )
    others = [
        Button(_("Start"), actions.Start(table.id), Style.GO),
        Button(_("Leave"), actions.Leave(table.id)),
        Button(_("Rules"), actions.Terms(table.id)),
    ]
    rows: list[Row] = [joins, others] if partners else [joins + others]
    if options := _computer_options(table):
        rows.append(Menu(_("Add or remove a computer"), options))
    return Public(cards=[Card(text, title(table))], rows=rows)


def _seat(table: Table, names: tuple[str, ...], number: int) -> str:
    seat = table.seats[number]
    who = _("*free seat*") if seat.empty else names[number]
    return dotted([f"`{number + 1}` {who}", seat.level and _(LEVEL_NAMES[seat.level])])


def _computer_options(table: Table) -> list[Option]:
    """A computer for the next free seat (of each side), and each seated one to take away."""
    free = [number for number, seat in enumerate(table.seats) if seat.empty]
    sides = 2 if _partners(table) else 1
    next_free = sorted({number % sides: number for number in reversed(free)}.values())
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


def _rated(table: Table) -> str | None:
    if not table.kind.standings:
        return None
    if not will_be_rated(table):
        return _("Unrated")
    return (
        _("Rated") if len(table.people) >= table.kind.players[0] else _("Rated if people fill it")
    )


def _partners(table: Table) -> bool:
    return len(table.setup.start(len(table.seats)).sides) < len(table.seats)


def _lapses(table: Table) -> str:
    return _("lapses {when}", when=when(clocks.lapses(table)))
