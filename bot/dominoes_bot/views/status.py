"""The table around a game, put into words: whose turn, who is missing, who won."""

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
    Ending.IDLE: N_("Nobody played for a week, so the table closed unrated."),
    Ending.MODERATOR: N_("A moderator closed this table unrated."),
    Ending.CHANNEL_GONE: N_("The channel is gone, so the table closed unrated."),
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
    wins = (f"{all_of(names[seat] for seat in side)} **{table.tally[side[0]]}**" for side in sides)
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
    if table.stage is Stage.FINISHED:
        result = lines(_result(table, names), _standing(table), tally(table, names))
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


def _result(table: Table, names: tuple[str, ...]) -> str:
    winners = all_of(names[seat] for seat in table.winners)
    won = ngettext("🏆 **{names} wins!**", "🏆 **{names} win!**", len(table.winners), names=winners)
    if table.gave_up is None:
        # A solitaire tells its own ending.
        return "" if table.solitaire else won if winners else _("**Game over.**")
    name = names[table.gave_up]
    if table.ending is Ending.RESIGNATION:
        why = _("{name} resigned.", name=name)
    else:
        why = _("{name} ran out of time three turns in a row.", name=name)
    void = table.kind.standings and not table.counts
    return lines(won if winners and not void else None, why)


def _standing(table: Table) -> str | None:
    """Why a result is missing from the standings or the ratings."""
    if not table.kind.standings:
        return None
    if not table.counts:
        return _("It ended before both sides had moved, so it does not count.")
    if table.assisted:
        return _("Played with hints, so it stays off the leaderboard.")
    rated = any(seat.rating for seat in table.seats)
    return None if rated or len(table.people) == 1 else _("Unrated.")
