"""One of a person's own positions, in which to find the better move."""

from dataclasses import replace

from dominoes_bot.chat.views.door import nothing_yet
from dominoes_bot.chat.views.status import info_looking_back
from dominoes_bot.features.coaching import tips
from dominoes_bot.features.coaching.actions import ShowPuzzle, Solve
from dominoes_bot.features.coaching.service import Position
from dominoes_bot.model.kind import Move
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Button, Private, Style, lines, with_buttons


def asked(position: Position, focus: int | None = None, missed: Move | None = None) -> Private:
    """Set the puzzle. `focus` is a move's first tap, and `missed` is a wrong try just made."""
    table = position.table
    event = position.event
    view = position.game.view(position.seat)
    assert table.kind.coach
    info = replace(
        info_looking_back(table),
        move=lambda choice: Solve(table.id, event, choice),
        focus=lambda on: ShowPuzzle(table.id, event, on),
    )
    screen = table.kind.view.hand(view, info, focus)
    if focus is not None:
        back = Button(_("Back"), ShowPuzzle(table.id, event))
        return Private(cards=screen.cards, rows=with_buttons(screen.rows, [back]))
    if missed:
        move = table.kind.coach.name_move(view, missed, info.names)
        task = _("🧩 Not {move}. Try another.", move=move)
    else:  # to name the move that was made would often leave only one other
        game = _(table.kind.view.name)
        task = _("🧩 **Find the better move.** You missed it in this game of {game}.", game=game)
    give_up = Button(_("Show me"), Solve(table.id, event))
    return Private(task, screen.cards, with_buttons(screen.rows, [give_up]))


def answered(position: Position, found: bool) -> Private:
    """Show the better move and why, once the person has found it or given up."""
    table = position.table
    view = position.game.view(position.seat)
    tip = position.tip
    assert table.kind.coach
    info = info_looking_back(table)
    words = lines(
        _("✅ **That's it!**") if found else _("This one will come back tomorrow."),
        tips.sentence(table.kind, view, tip, info.names),
        _("-# That is worth about {points} in the hand.", points=tips.points(tip.gain)),
    )
    card = table.kind.coach.show_tip(view, tip, info, words)
    return Private(cards=[card], rows=[[Button(_("Next puzzle"), actions.NextPuzzle(), Style.GO)]])


def none_yet(more_to_search: bool) -> Private:
    if more_to_search:
        further = Button(_("Look further back"), actions.NextPuzzle(), Style.GO)
        return Private(_("I found no clear mistake in your latest games."), rows=[[further]])
    text = _("No puzzles just now. They come from your own clear mistakes in finished games here.")
    return nothing_yet(text)
