"""The table around a game under way, put into words: whose turn it is, and who is missing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache, cached
from cachetools.keys import hashkey

from dominoes_bot.chat.views import joining, pace, plan, results
from dominoes_bot.chat.views.names import (
    LEVEL_NAMES,
    PHRASES,
    Names,
    escaped,
    names_of,
    picture_names,
    seat_names,
    title,
    written_name,
)
from dominoes_bot.club.outcome import outcome
from dominoes_bot.model.seat import Ending
from dominoes_bot.model.table import Pause, Table
from dominoes_bot.tables import clocks, plans, queue
from dominoes_bot.tables.play import STRIKES
from dominoes_bot.ui import actions
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _, all_of, reader
from dominoes_bot.ui.screen import dotted, lines, when


def table_info(table: Table, seat: int | None = None) -> TableInfo:
    """Describe a table as the channel sees it, or as one seat does."""
    headings = _headings(table)
    timed_out = [each for each in table.seats if each.strikes and not each.absence]
    unasked = () if seat is None else table.seats[seat].plan.unasked
    return TableInfo(
        id=table.id,
        turn=table.turn,
        move=partial(actions.Move, table.id, table.turn),
        focus=partial(actions.Focus, table.id, table.turn),
        title=headings.title,
        labels=headings.labels,
        names=headings.names,
        notes=headings.notes,
        status=_status(table, headings.names, seat),
        over=table.over,
        winners=outcome(table).winners if table.over else (),
        late=frozenset(table.events - event for each in timed_out for event in each.made_for),
        unasked=frozenset(table.events - event for event in unasked),
        plan=() if seat is None else plans.standing(table, seat),
        to_plan=None if seat is None else plans.to_choose_from(table, seat),
    )


def info_looking_back(table: Table) -> TableInfo:
    """Describe a table for one of its earlier positions."""
    return replace(table_info(table), status="", over=False, winners=(), late=frozenset())


def who_has_next(table: Table) -> str | None:
    """List those who are waiting to play the next match at this table, if anyone is."""
    waiting = [each for each in table.queue if each.asks_for is None]
    if table.over or not waiting:
        return None
    people = [waiter.person for waiter in waiting]
    name_of = dict(zip(people, map(escaped, names_of(people)), strict=True))
    parties = [" + ".join(name_of[each] for each in party) for party in queue.parties(waiting)]
    return _("-# Next: {names}", names=", ".join(parties))


class _Headings(NamedTuple):
    title: str
    labels: Names
    names: Names
    notes: Names


@cached(LRUCache(1024), lambda t: hashkey(t.setup, t.seats, t.queue, t.over, reader()))
def _headings(table: Table) -> _Headings:
    """Give the title and what each seat is called. They are cached, since few moves change them."""
    plain = seat_names(table)
    return _Headings(
        title=title(table),
        labels=picture_names(table, plain),
        names=tuple(map(escaped, plain)),
        notes=tuple(_note(table, seat) for seat in range(len(plain))),
    )


def _note(table: Table, number: int) -> str:
    seat = table.seats[number]
    if number in table.subs and not table.over:
        return _("unrated")
    if seat.absence:
        return _("resigned") if seat.absence is Ending.RESIGNATION else _("away")
    return _(LEVEL_NAMES[seat.level]) if seat.level else ""


def _status(table: Table, names: Names, seat: int | None) -> str:
    """Say how the table stands: to one seat, or with None to the channel."""
    if table.over:
        return results.under_the_board(table, names)
    if table.practice and table.has_set_deal:
        return results.practice_notice(table) or ""
    stopped = Pause.NO_ACCESS in table.times.pauses
    return lines(
        results.practice_notice(table),
        *_missing(table, names),
        *pace.holidays(table, names),
        *_phrases(table, names),
        joining.request(table, names),
        None if seat is None else _partner(table, names, seat),
        _between_hands(table, names) if table.game.needs_deal else _turn(table, names, seat),
        who_has_next(table) if seat is None else plan.summary(table, seat),
        _("⏸ I can't post in this channel, so the clocks are stopped.") if stopped else None,
    )


def _missing(table: Table, names: Names) -> Iterator[str]:
    for number, (name, seat) in enumerate(zip(names, table.seats, strict=True)):
        if number in table.subs and seat.person:
            gone = written_name(seat.person)
            yield _("{name} plays on for {gone}, unrated.", name=name, gone=gone)
        elif seat.absence is Ending.RESIGNATION:
            yield _("{name} resigned; the computer plays on.", name=name)
        elif seat.absence:
            yield _("{name} is away; the computer stands in.", name=name)
        elif seat.strikes:
            yield _(
                "{name} has missed {count} of {limit} turns.",
                name=name,
                count=seat.strikes,
                limit=STRIKES,
            )


def _phrases(table: Table, names: Names) -> Iterator[str]:
    for name, seat in zip(names, table.seats, strict=True):
        if seat.said:
            yield f"💬 **{name}**: " + _(PHRASES[seat.said])


def _partner(table: Table, names: Names, seat: int) -> str | None:
    """Tell a person who their partner is, until they have made a move."""
    partners = [each for each in table.game.sides[table.game.side_of(seat)] if each != seat]
    if table.seats[seat].moved or not partners:
        return None
    return _("Your partner is **{name}**.", name=names[partners[0]])


def _turn(table: Table, names: Names, seat: int | None) -> str:
    if table.solitaire:
        return _solitaire_turn(table)
    if table.adjourned:
        return pace.adjourned(table, names)
    if table.computer_to_act is not None:
        return _("{name} is thinking…", name=names[table.computer_to_act])
    deadline = clocks.deadline(table)
    if seat is not None and table.kind.hidden_hands:  # the picture says whose turn it is
        if deadline and seat in table.awaited:
            return _("-# Your time runs out {when}", when=when(deadline))
        return ""
    anyone_may_move = len(table.game.to_act) == len(table.seats)
    if anyone_may_move and not deadline:
        return ""
    if seat in table.awaited:
        turn = _("**Your turn**")
    else:
        turn = _("**{names}** to play", names=all_of(names[each] for each in table.awaited))
    return dotted([turn, _("time runs out {when}", when=when(deadline)) if deadline else None])


def _solitaire_turn(table: Table) -> str:
    task = table.kind.task_for(table.setup.options)
    if task and not table.seats[0].moved:
        return _(task)
    if table.kind.bests and table.kind.bests.stopwatch(table.setup.options):
        return _("⏱ The stopwatch started {when}.", when=when(table.times.opened))
    return ""


def _between_hands(table: Table, names: Names) -> str:
    if len(table.manned) < 2:
        return ""
    not_ready = all_of(names[seat] for seat in table.waiting_for)
    deadline = clocks.deadline(table)
    dealing = _("dealing {when}", when=when(deadline)) if deadline else None
    return "-# " + dotted([_("Waiting for {names}", names=not_ready), dealing])
