"""How a table ended, put into words: who won, why, and whether it counts."""

from collections.abc import Iterator

from dominoes_bot.chat.views import bests
from dominoes_bot.chat.views.ladder import last_word
from dominoes_bot.chat.views.names import Names, provisional_legend
from dominoes_bot.club import series
from dominoes_bot.club.outcome import outcome, will_be_rated
from dominoes_bot.model.kind import LATER_TRY
from dominoes_bot.model.seat import Ending
from dominoes_bot.model.table import Stage, Table
from dominoes_bot.ui.language import N_, _, all_of, ngettext
from dominoes_bot.ui.screen import dotted, lines, paragraphs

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
    Ending.TAKEN_OUT: N_("{name} was taken out of the tournament."),
    Ending.FORFEIT: N_("{name} ran out of time three turns in a row."),
    Ending.IDLE: N_("{name} never came back, and forfeits."),
}


def has_own_message(table: Table) -> bool:
    """Tell whether a table's result is worth a message of its own."""
    return table.stage is Stage.FINISHED and not table.solitaire and not outcome(table).void


def under_the_board(table: Table, names: Names) -> str:
    if table.stage is Stage.CLOSED:
        return closed_because(table, names)
    if table.practice and table.has_set_deal:
        return paragraphs(practice_notice(table), bests.text_below_result(table))
    return lines(*_who_won(table, names)) if has_own_message(table) else in_full(table, names)


def in_full(table: Table, names: Names) -> str:
    words = lines(
        *_who_won(table, names), _how_it_counts(table), tally(table, names), last_word(table)
    )
    # A moderator needs the number to void the result.
    is_numbered = table.venue.in_server and not (outcome(table).void or table.kind.private)
    return lines(
        paragraphs(words, bests.text_below_result(table)),
        provisional_legend() if _shows_a_provisional_rating(table) else None,
        "-# " + _("Result {number}", number=table.id) if is_numbered else None,
    )


def _shows_a_provisional_rating(table: Table) -> bool:
    ratings = [table.afterword.ladder, *(seat.rating for seat in table.seats)]
    return any(rating and rating.provisional for rating in ratings)


def practice_notice(table: Table) -> str | None:
    if not table.practice:
        return None
    if table.has_set_deal:
        return _(LATER_TRY)
    return _("I had to go back to a backup during this game, so it does not count.")


def closed_because(table: Table, names: Names) -> str:
    assert table.ending
    if table.ticket and table.ending is Ending.LAPSED:
        absent = (names[seat] for seat in table.people if not table.seats[seat].ready)
        return _("Not ready in time: {names}.", names=all_of(absent))
    who = table.host if table.gave_up is None else table.gave_up
    return _(_CLOSED[table.ending], name=names[who])


def tally(table: Table, names: Names) -> str | None:
    """Give the score of a series of rematches; or where winners stay on, the longest run."""
    if table.called:
        return _longest_run(table, names)
    won = series.tally(table)
    if won is None:
        return None
    sides = table.setup.start(len(table.seats)).sides
    by_side = [
        f"{all_of(names[seat] for seat in side)} **{wins}**"
        for side, wins in zip(sides, won, strict=True)
    ]
    return _("Matches won: {tally}", tally=dotted(by_side))


def _longest_run(table: Table, names: Names) -> str | None:
    runs = series.runs(table)
    longest = max(runs)
    if longest < 2:
        return None
    on_top = [name for name, run in zip(names, runs, strict=True) if run == longest]
    return ngettext(
        "🔥 {names} has won {count} in a row.",
        "🔥 {names} have won {count} in a row.",
        len(on_top),
        names=all_of(on_top),
        count=longest,
    )


def _who_won(table: Table, names: Names) -> Iterator[str]:
    """Name the winners, and say why if that is not plain. A solitaire tells its own ending."""
    winners = outcome(table).winners
    if winners and not table.solitaire:
        named = all_of(names[seat] for seat in winners)
        yield ngettext("🏆 **{names} wins!**", "🏆 **{names} win!**", len(winners), names=named)
    first_but_gone = [side for side in table.game.winners or () if side in table.sides_left]
    if table.ending and table.gave_up is not None:
        yield _(_GAVE_UP[table.ending], name=names[table.gave_up])
    elif first_but_gone:
        yield _(
            "The computer finished first for {names}, who had left, so the best of the rest wins.",
            names=all_of(names[table.game.sides[side][0]] for side in first_but_gone),
        )
    elif not winners and not table.solitaire:
        yield _("Nobody scored, so nobody wins.")
    for seat in table.people:
        if table.seats[seat].absence and table.game.side_of(seat) not in table.sides_left:
            yield _("{name} had left, and takes a loss.", name=names[seat])


def _how_it_counts(table: Table) -> str | None:
    """Say what keeps a result from the standings or the ratings, if anything does."""
    ended = outcome(table)
    if table.practice:
        return practice_notice(table)
    if ended.void and not table.solitaire:
        return _("It ended before every side had chosen a move, so it does not count.")
    if table.early_loss:
        return _("Only one deal a day can be left without a loss, so this counts.")
    if table.assisted and set(ended.winners) & set(table.people):
        return _("Won with help, so it stays off the leaderboard.")
    if will_be_rated(table) and not ended.rated and table.stage is Stage.FINISHED:
        return _("Unrated, since no hand was finished.")
    unrated = table.kind.standings and not any(seat.rating for seat in table.seats)
    return _("Unrated.") if unrated and len(table.people) > 1 else None
