"""The table around a game, put into words: whose turn, who is missing, who won."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from cachetools import LRUCache, cached
from cachetools.keys import hashkey

from dominoes_bot.club.outcome import outcome, will_be_rated
from dominoes_bot.model.table import Ending, Pause, Stage, Table
from dominoes_bot.tables import clocks, queue
from dominoes_bot.tables.play import STRIKES
from dominoes_bot.ui import actions
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import N_, _, all_of, ngettext, reader
from dominoes_bot.ui.screen import dotted, lines, paragraphs, when
from dominoes_bot.views import bests
from dominoes_bot.views.ladder import last_word
from dominoes_bot.views.names import LEVEL_NAMES, escaped, names_of, picture_names, seat_names

Each = tuple[str, ...]  # by seat

_CLOSED = {
    Ending.DECLINED: N_("{name} declined."),
    Ending.WITHDRAWN: N_("{name} called it off."),
    Ending.LAPSED: N_("Nobody started this game in time, so it lapsed."),
    Ending.DESERTED: N_("Everyone has gone, so the table closed unrated."),
    Ending.IDLE: N_("Nobody played for too long, so the table closed unrated."),
    Ending.MODERATOR: N_("A moderator closed this table unrated."),
    Ending.CALLED_OFF: N_("The organiser has called this match off."),
    Ending.CHANNEL_GONE: N_("The channel is gone, so the table closed unrated."),
    Ending.RESTORED: N_("I had to go back to a backup, so the table closed unrated."),
}
_GAVE_UP = {
    Ending.RESIGNATION: N_("{name} resigned."),
    Ending.FORFEIT: N_("{name} ran out of time three turns in a row."),
    Ending.IDLE: N_("{name} never came back, and forfeits."),
}


def table_info(table: Table, seat: int | None = None) -> TableInfo:
    """As the channel sees it, or as one seat does."""
    heading, labels, names, notes = _headings(table)
    late = (each for each in table.seats if each.strikes and not each.absence)
    return TableInfo(
        id=table.id,
        turn=table.turn,
        move=partial(actions.Move, table.id, table.turn),
        focus=partial(actions.Focus, table.id, table.turn),
        title=heading,
        labels=labels,
        names=names,
        notes=notes,
        status=_status(table, names, seat),
        over=table.over,
        winners=outcome(table).winners if table.over else (),
        late=frozenset(table.events - event for each in late for event in each.made_for),
    )


@cached(LRUCache(1024), lambda t: hashkey(t.setup, t.seats, t.queue, t.over, reader()))
def _headings(table: Table) -> tuple[str, Each, Each, Each]:
    """The title, and each seat's label, name and note, which few moves change."""
    plain = seat_names(table)
    notes = tuple(_note(table, seat) for seat in range(len(plain)))
    return title(table), picture_names(table, plain), tuple(map(escaped, plain)), notes


def info_looking_back(table: Table) -> TableInfo:
    """For an earlier position of a table that is over."""
    return replace(table_info(table), status="", over=False, winners=(), late=frozenset())


def has_result_message(table: Table) -> bool:
    return table.stage is Stage.FINISHED and not table.solitaire and not outcome(table).void


def result(table: Table, names: tuple[str, ...]) -> str:
    words = lines(*_result(table, names), _standing(table), tally(table, names), last_word(table))
    counts = table.venue.club_id > 0 and not (outcome(table).void or table.kind.private)
    number = _("-# Result {number}", number=table.id) if counts else None
    return lines(paragraphs(words, bests.under_result(table)), number, secret(table))


def practice_notice(table: Table) -> str | None:
    if not table.practice:
        return None
    if table.day:
        return _("This is practice: only your first attempt at a daily deal counts.")
    return _("I had to go back to a backup during this game, so it does not count.")


def seal(table: Table) -> str | None:
    """Its start, which is enough to recognise it by."""
    return _("-# Shuffle sealed: {seal}…", seal=table.sealed.seal[:20]) if table.sealed else None


def secret(table: Table) -> str | None:
    if not (table.sealed and table.over):
        return None
    return _("-# Shuffle secret: {secret}", secret=table.sealed.secret)


def title(table: Table) -> str:
    return table.kind.view.title(table.setup.options)


def closed_because(table: Table, names: tuple[str, ...]) -> str:
    assert table.ending
    if table.ticket and table.ending is Ending.LAPSED:
        absent = (names[n] for n in table.people if not table.seats[n].ready)
        return _("Not ready in time: {names}.", names=all_of(absent))
    who = table.host if table.gave_up is None else table.gave_up
    return _(_CLOSED[table.ending], name=names[who])


def tally(table: Table, names: tuple[str, ...]) -> str | None:
    if table.called:
        return _runs(table, names)
    if table.rematch_of is None or table.solitaire:
        return None
    sides = table.setup.start(len(table.seats)).sides
    won = outcome(table).tally if table.state else [seat.tally for seat in table.seats]
    wins = (f"{all_of(names[n] for n in side)} **{max(won[n] for n in side)}**" for side in sides)
    return _("Matches won: {tally}", tally=dotted(wins))


def _runs(table: Table, names: tuple[str, ...]) -> str | None:
    runs = outcome(table).runs if table.state else [seat.run for seat in table.seats]
    on_top = [name for name, run in zip(names, runs, strict=True) if run == max(runs) > 1]
    facts = {"names": all_of(on_top), "count": max(runs)}
    if not on_top:
        return None
    return ngettext(
        "🔥 {names} has won {count} in a row.",
        "🔥 {names} have won {count} in a row.",
        len(on_top),
        **facts,
    )


def in_line(table: Table) -> str | None:
    names = iter(map(escaped, names_of([waiter.person for waiter in table.queue])))
    waiting = [" + ".join(next(names) for _each in party) for party in queue.parties(table.queue)]
    return _("-# Next: {names}", names=", ".join(waiting)) if waiting and not table.over else None


def _note(table: Table, number: int) -> str:
    seat = table.seats[number]
    if number in table.subs and not table.over:
        return _("unrated")
    if seat.absence:
        return _("resigned") if seat.absence is Ending.RESIGNATION else _("away")
    return _(LEVEL_NAMES[seat.level]) if seat.level else ""


def _status(table: Table, names: tuple[str, ...], seat: int | None) -> str:
    if table.stage is Stage.CLOSED:
        return closed_because(table, names)
    if table.practice and table.day:
        return paragraphs(practice_notice(table), bests.under_result(table) if table.over else None)
    if table.over:
        return lines(*_result(table, names)) if has_result_message(table) else result(table, names)
    stopped = Pause.NO_ACCESS in table.pauses
    return lines(
        practice_notice(table),
        *_missing(table, names),
        None if seat is None else _partner(table, names, seat),
        _between_hands(table, names) if table.game.needs_deal else _turn(table, names, seat),
        in_line(table) if seat is None else None,
        _("⏸ I can't post in this channel, so the clocks are stopped.") if stopped else None,
    )


def _missing(table: Table, names: tuple[str, ...]) -> Iterator[str]:
    for number, (name, seat) in enumerate(zip(names, table.seats, strict=True)):
        if number in table.subs and seat.person:
            gone = escaped(names_of([seat.person])[0])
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


def _partner(table: Table, names: tuple[str, ...], seat: int) -> str | None:
    """Until they have made a move."""
    side = () if table.seats[seat].moved else table.game.sides[table.game.side_of(seat)]
    partners = [names[each] for each in side if each != seat]
    return _("Your partner is **{name}**.", name=partners[0]) if partners else None


def _turn(table: Table, names: tuple[str, ...], seat: int | None) -> str:
    if table.solitaire:
        if table.day and (daily := table.kind.daily) and daily.task and not table.seats[0].moved:
            return _(daily.task)
        timed = table.kind.bests and table.kind.bests.stopwatch(table.setup.options)
        return _("⏱ The stopwatch started {when}.", when=when(table.opened)) if timed else ""
    if table.computer_to_act is not None:
        return _("{name} is thinking…", name=names[table.computer_to_act])
    deadline = clocks.deadline(table)
    if seat is not None and table.kind.hidden_hands:  # whose turn it is, the picture says
        mine = deadline and seat in table.awaited
        return _("-# Your time runs out {when}", when=when(deadline)) if deadline and mine else ""
    if len(table.game.to_act) == len(table.seats) and not deadline:
        return ""  # anyone may move, whenever they like
    if seat in table.awaited:
        turn = _("**Your turn**")
    else:
        turn = _("**{names}** to play", names=all_of(names[each] for each in table.awaited))
    return dotted([turn, _("time runs out {when}", when=when(deadline)) if deadline else None])


def _between_hands(table: Table, names: tuple[str, ...]) -> str:
    if len(table.manned) < 2:
        return ""
    slow = all_of(names[seat] for seat in table.waiting_for)
    deadline = clocks.deadline(table)
    dealing = _("dealing {when}", when=when(deadline)) if deadline else None
    return "-# " + dotted([_("Waiting for {names}", names=slow), dealing])


def _result(table: Table, names: tuple[str, ...]) -> Iterator[str]:
    """Who won, and why if that is not plain."""
    ended, game = outcome(table), table.game
    if ended.winners and not table.solitaire:  # that tells its own ending
        winners, count = all_of(names[seat] for seat in ended.winners), len(ended.winners)
        yield ngettext("🏆 **{names} wins!**", "🏆 **{names} win!**", count, names=winners)
    if table.ending and table.gave_up is not None:
        yield _(_GAVE_UP[table.ending], name=names[table.gave_up])
    elif gone := [
        names[game.sides[side][0]] for side in game.winners or () if side in table.sides_left
    ]:
        yield _(
            "The computer finished first for {names}, who had left, so the best of the rest wins.",
            names=all_of(gone),
        )
    elif not ended.winners and not table.solitaire:
        yield _("Nobody scored, so nobody wins.")


def _standing(table: Table) -> str | None:
    """What keeps a result from the standings or the ratings."""
    ended = outcome(table)
    if table.practice:
        return practice_notice(table)
    if ended.void and not table.solitaire:
        return _("It ended before every side had chosen a move, so it does not count.")
    if table.assisted and set(ended.winners) & set(table.people):
        return _("Won with help, so it stays off the leaderboard.")
    if will_be_rated(table) and not ended.rated and table.stage is Stage.FINISHED:
        return _("Unrated, since no hand was finished.")
    unrated = table.kind.standings and not any(seat.rating for seat in table.seats)
    return _("Unrated.") if unrated and len(table.people) > 1 else None
