"""An online table before its deal, as one of its players sees it."""

from dominoes_bot.chat.views.names import clock_name, escaped, seat_names, title
from dominoes_bot.club.outcome import will_be_rated
from dominoes_bot.model.seat import Ending
from dominoes_bot.model.table import Table
from dominoes_bot.tables import clocks
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _, ngettext
from dominoes_bot.ui.screen import Button, Card, Private, Style, Tone, dotted, lines, when


def check(table: Table, seat: int) -> Private:
    """Ask whether they are there. Nobody is named, so that nobody can pick their opponents."""
    if table.over:
        return _called_off(table, seat)
    is_ready = table.seats[seat].ready
    computers = len(table.seats) - len(table.people)
    terms = [
        clock_name(table.setup.clock),
        _("Rated") if will_be_rated(table) else _("Unrated"),
        ngettext("with {n} computer", "with {n} computers", computers) if computers else None,
    ]
    count = _(
        "{ready} of {all} are ready. Time runs out {when}.",
        ready=len(table.people) - len(table.guests),
        all=len(table.people),
        when=when(clocks.lapses(table)),
    )
    buttons = [Button(_("Decline"), actions.Decline(table.id))]
    if not is_ready:
        buttons.insert(0, Button(_("Ready"), actions.Accept(table.id), Style.GO))
    return Private(
        _call(table, is_ready), [Card(lines(dotted(terms), count), title(table))], [buttons]
    )


def _call(table: Table, is_ready: bool) -> str:
    if is_ready:
        return _("Your tiles will appear here once everyone is ready.")
    if table.rematch_of:
        return _("**{host}** wants a rematch!", host=escaped(seat_names(table)[table.host]))
    return _("I have found you a game. Are you ready?")


def _called_off(table: Table, seat: int) -> Private:
    has_declined = table.gave_up == seat
    was_late = table.ending is Ending.LAPSED and not table.seats[seat].ready
    search_again = [[Button(_("Search again"), actions.NewOpponent(table.id), Style.GO)]]
    rows = []
    if table.rematch_of:
        text = _("There will be no rematch.")
        rows = search_again
    elif was_late:
        text = _("You were not ready in time, so your search has ended.")
        rows = search_again
    elif not has_declined:
        text = _("Someone was not ready. You keep your place, and I am looking again.")
    elif len(table.people) < len(table.seats):
        text = _("You keep your place, and I will look only for people.")
    else:
        text = _("You declined, so your search has ended.")
        rows = search_again
    return Private(cards=[Card(text, title(table), tone=Tone.QUIET)], rows=rows)
