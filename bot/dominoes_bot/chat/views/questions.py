"""Asking before something is done, with what it would cost."""

from collections.abc import Callable, Sequence

from dominoes_bot.chat.views.names import escaped, label
from dominoes_bot.club import ladder
from dominoes_bot.club.outcome import outcome, will_be_rated
from dominoes_bot.model.table import Table
from dominoes_bot.tables.play import Cost
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import (
    MENU,
    ROW,
    Button,
    Card,
    Menu,
    Option,
    Private,
    Style,
    dotted,
    lines,
    when,
)

_COSTS = {
    Cost.VOID: N_("Not every side has chosen a move yet, so it won't count."),
    Cost.EARLY_LOSS: N_("You have left one deal in the last 24 hours, so this counts as a loss."),
    Cost.LOSS: N_("It counts as a loss."),
    Cost.RATED_LOSS: N_("It counts as a loss, and is rated."),
    Cost.ONLY_TRY: N_("This is your one counted attempt at this deal: any other is practice."),
}


def resume_or_start(existing: Table, draft: Table) -> Private:
    buttons = [
        Button(_("Resume"), actions.Resume(existing.id), Style.GO),
        Button(_("Start a new game"), actions.Announce(draft.id)),
    ]
    text = _("You already have this game here: {game}.", game=escaped(label(existing)))
    return Private(text, rows=[buttons])


def resigning(table: Table, cost: Cost, note: str = "") -> Private:
    buttons = [
        Button(_("Resign"), actions.Resign(table.id, cost), Style.DANGER),
        Button(_("Keep playing"), actions.ShowHand(table.id)),
    ]
    question = _("Resign from {game}?", game=escaped(label(table)))
    stated = _(_COSTS[cost]) if cost in _COSTS else None
    if table.ticket and cost is Cost.VOID:
        stated = _("You lose this match of the night.")
    elif cost is Cost.VOID and (will_be_rated(table) or ladder.counts(table)):
        stated = lines(stated, _("You can leave one deal a day like this. Another is a loss."))
    return Private(lines(note, question, stated), rows=[buttons])


def closing(table: Table) -> Private:
    text = _("Close {game}? It ends unrated.", game=escaped(label(table)))
    return Private(
        text, rows=[[Button(_("Close the table"), actions.Close(table.id), Style.DANGER)]]
    )


def which_table(
    question: str, tables: Sequence[Table], action: Callable[[int], actions.Action]
) -> Private:
    """Each table is numbered and dated, since two may have the same game and players."""
    listed = []
    options = []
    for number, table in enumerate(tables[:MENU], 1):
        score = "–".join(map(str, outcome(table).scores)) if table.state else _("not started")
        listed.append(
            dotted([f"`{number}` {escaped(label(table))}", score, when(table.times.touched)])
        )
        options.append(Option(dotted([str(number), score, label(table)]), action(table.id)))
    if len(options) > ROW:
        return Private(question, rows=[Menu(question, options)])
    buttons = [[Button(option.label, option.action)] for option in options]
    return Private(question, [Card(lines(*listed))], buttons)
