"""The table around a game, put into words: whose turn, who is missing, who won."""

from collections.abc import Iterator

from dominoes_bot.club.outcome import outcome
from dominoes_bot.model.table import Ending, Pause, Seat, Stage, Table
from dominoes_bot.tables import clocks
from dominoes_bot.tables.play import STRIKES
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import N_, _, all_of, ngettext
from dominoes_bot.ui.screen import dotted, lines, paragraphs, when
from dominoes_bot.views import bests
from dominoes_bot.views.names import LEVEL_NAMES, escaped, seat_names

_CLOSED = {
    Ending.DECLINED: N_("{name} declined."),
    Ending.WITHDRAWN: N_("{name} called it off."),
    Ending.LAPSED: N_("Nobody started this game in time, so it lapsed."),
    Ending.DESERTED: N_("Everyone has gone, so the table closed unrated."),
    Ending.IDLE: N_("Nobody played for too long, so the table closed unrated."),
    Ending.MODERATOR: N_("A moderator closed this table unrated."),
    Ending.CHANNEL_GONE: N_("The channel is gone, so the table closed unrated."),
}
_GAVE_UP = {
    Ending.RESIGNATION: N_("{name} resigned."),
    Ending.FORFEIT: N_("{name} ran out of time three turns in a row."),
    Ending.IDLE: N_("{name} never came back, and forfeits."),
}


def table_info(table: Table, seat: int | None = None) -> TableInfo:
    """As the channel sees it, or as one seat does."""
    labels = seat_names(table)
    names = tuple(map(escaped, labels))
    return TableInfo(
        id=table.id,
        turn=table.turn,
        title=title(table),
        labels=labels,
        names=names,
        notes=tuple(_note(each, table.over) for each in table.seats),
        status=_status(table, names, seat),
        over=table.over,
        winners=outcome(table).winners if table.over else (),
        hints=bool(table.kind.coach) and len(table.people) == 1,
    )


def title(table: Table) -> str:
    return table.kind.view.title(table.setup.options)


def closed_because(table: Table, names: tuple[str, ...]) -> str:
    assert table.ending
    who = table.host if table.gave_up is None else table.gave_up
    return _(_CLOSED[table.ending], name=names[who])


def tally(table: Table, names: tuple[str, ...]) -> str | None:
    if table.rematch_of is None or table.solitaire:
        return None
    sides = table.setup.start(len(table.seats)).sides
    won = outcome(table).tally if table.state else [seat.tally for seat in table.seats]
    wins = (f"{all_of(names[n] for n in side)} **{max(won[n] for n in side)}**" for side in sides)
    return _("Matches won: {tally}", tally=dotted(wins))


def _note(seat: Seat, over: bool) -> str:
    notes = [_(LEVEL_NAMES[seat.level]) if seat.level else None]
    if seat.absence is Ending.RESIGNATION:
        notes.append(_("resigned") if over else _("resigned; the computer plays on"))
    elif seat.absence:
        notes.append(_("ran out of time") if over else _("away; the computer stands in"))
    elif seat.strikes and not over:
        notes.append(_("⏱ missed {count} of {limit} turns", count=seat.strikes, limit=STRIKES))
    if rated := seat.rating:
        rating = f"{rated.rating}, {rated.change:+}".replace("-", "−")
        if rated.provisional:
            notes.append(_("rating {rating} (provisional)", rating=rating))
        else:
            notes.append(_("rating {rating}", rating=rating))
    return dotted(notes)


def _status(table: Table, names: tuple[str, ...], seat: int | None) -> str:
    if table.stage is Stage.CLOSED:
        return closed_because(table, names)
    if table.practice:
        practice = _("This is practice: only your first attempt at a daily deal counts.")
        return paragraphs(practice, bests.under_result(table) if table.over else None)
    if table.stage is Stage.FINISHED:
        result = lines(*_result(table, names), tally(table, names))
        return paragraphs(result, bests.under_result(table))
    status = _between_hands(table, names) if table.game.needs_deal else _turn(table, names, seat)
    if Pause.NO_ACCESS in table.pauses:
        return lines(status, _("⏸ I can't post in this channel, so the clocks are stopped."))
    return status


def _turn(table: Table, names: tuple[str, ...], seat: int | None) -> str:
    if table.solitaire:
        started = _("⏱ The stopwatch started {when}.", when=when(table.opened))
        timed = table.kind.bests and table.kind.bests.stopwatch(table.setup.options)
        return started if timed else ""
    if table.computer_to_act is not None:
        return _("{name} is thinking…", name=names[table.computer_to_act])
    deadline = clocks.deadline(table)
    if len(table.game.to_act) == len(table.seats) and not deadline:
        return ""  # anyone may move, whenever they like
    if seat in table.awaited:
        turn = _("**Your turn**")
    else:
        turn = _("**{names}** to play", names=all_of(names[each] for each in table.awaited))
    return dotted([turn, _("time runs out {when}", when=when(deadline)) if deadline else None])


def _between_hands(table: Table, names: tuple[str, ...]) -> str:
    if len(table.present) < 2:
        return ""
    slow = all_of(names[seat] for seat in table.present if not table.seats[seat].ready)
    deadline = clocks.deadline(table)
    dealing = _("dealing {when}", when=when(deadline)) if deadline else None
    return dotted([_("Waiting for {names}", names=slow), dealing])


def _result(table: Table, names: tuple[str, ...]) -> Iterator[str]:
    """Who won, why if that is not plain, and whatever keeps it from the standings."""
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
    if ended.void and not table.solitaire:
        yield _("It ended before every side had chosen a move, so it does not count.")
    elif table.assisted and set(ended.winners) & set(table.people):
        yield _("Won with help, so it stays off the leaderboard.")
    elif table.kind.standings and len(table.people) > 1 and not any(s.rating for s in table.seats):
        yield _("Unrated.")
