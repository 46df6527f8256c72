"""The board before the deal: a challenge, a rematch or a lobby."""

from dominoes_bot.club.outcome import will_be_rated
from dominoes_bot.model.table import Ending, Stage, Table
from dominoes_bot.tables import clocks
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _, all_of, ngettext
from dominoes_bot.ui.screen import (
    Button,
    Card,
    Menu,
    Option,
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
from dominoes_bot.views.status import closed_because, tally, title


def board(table: Table) -> Public:
    names = tuple(map(escaped, seat_names(table)))
    if table.over:
        again = [[Button(_("Send it again"), actions.InviteAgain(table.id))]]
        card = Card(closed_because(table, names), title(table), tone=Tone.QUIET)
        return Public(cards=[card], rows=again if table.ending is Ending.LAPSED else ())
    return _lobby(table, names) if table.stage is Stage.LOBBY else _invitation(table, names)


def _invitation(table: Table, names: tuple[str, ...]) -> Public:
    who = {"guests": all_of(f"<@{guest}>" for guest in table.guests), "host": names[table.host]}
    if table.rematch_of:
        text = _("{guests}: **{host}** wants a rematch!", **who)
    else:
        text = _("{guests}: **{host}** challenges you to dominoes!", **who)
    terms = lines(
        dotted([clock_name(table.setup.clock), _rated(table), _lapses(table)]), tally(table, names)
    )
    buttons = [
        Button(_("Accept"), actions.Accept(table.id), Style.GO),
        Button(_("Decline"), actions.Decline(table.id), Style.DANGER),
    ]
    others = [
        Button(_("Rules"), actions.Terms(table.id)),
        Button(_("Withdraw"), actions.Withdraw(table.id)),
    ]
    return Public(text, [Card(terms, title(table))], [buttons, others])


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
