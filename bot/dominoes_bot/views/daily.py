"""How a try at a daily deal went, in words that give nothing of the deal away."""

from dominoes_bot.club.calendar import tomorrow_begins
from dominoes_bot.model.table import Table
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Button, Card, Private, Public, Style, lines, when
from dominoes_bot.views import bests
from dominoes_bot.views.status import practice_notice, table_info, title


def done(table: Table, now: float) -> Private:
    """For someone who has had their try."""
    text = lines(
        practice_notice(table),
        bests.under_result(table),
        _("The next deal comes {when}.", when=when(tomorrow_begins(now))),
    )
    buttons = [Button(_("Practise it"), actions.Today(table.kind.key, again=True))]
    if table.venue.has_company and not table.practice:
        buttons.insert(0, Button(_("Share"), actions.Share(table.id), Style.GO))
    if table.kind.coach:
        buttons.append(Button(_("Puzzles"), actions.NextPuzzle()))
    return Private(cards=[Card(text, title(table))], rows=[buttons])


def shared(table: Table) -> Public:
    play = Button(_("Play today's"), actions.Today(table.kind.key), Style.GO)
    text = _("**{name}** shared a result.", name=table_info(table).names[0])
    return Public(text, [Card(bests.own_result(table), title(table))], [[play]])
