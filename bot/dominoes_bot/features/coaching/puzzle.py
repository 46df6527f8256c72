"""A position in which to find the best move."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dominoes_bot.chat.views.status import info_looking_back
from dominoes_bot.features.coaching import tips
from dominoes_bot.features.coaching.actions import ShowExercise, ShowPuzzle, Solve, SolveExercise
from dominoes_bot.features.coaching.service import Position
from dominoes_bot.model.kind import Move
from dominoes_bot.model.table import Table
from dominoes_bot.ui import actions
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Button, Private, Style, lines, with_buttons

_Maker = Callable[[int | None], actions.Action]


def asked(position: Position, focus: int | None = None, missed: Move | None = None) -> Private:
    """Set the puzzle. `focus` is a move's first tap, and `missed` is a wrong try just made."""
    kind = position.kind
    view = position.game.view(position.seat)
    assert kind.coach
    solve, show = _actions(position)
    info = replace(_info(position), move=solve, focus=show)
    screen = kind.view.hand(view, info, focus)
    if focus is not None:
        back = Button(_("Back"), show(None))
        return Private(cards=screen.cards, rows=with_buttons(screen.rows, [back]))
    game = _(kind.view.name)
    if missed:
        move = kind.coach.name_move(view, missed, info.names)
        task = _("🧩 Not {move}. Try another.", move=move)
    elif isinstance(position.source, Table):  # to name their move would often leave only one other
        task = _("🧩 **Find the better move.** You missed it in this game of {game}.", game=game)
    else:
        task = _(
            "🧩 **Find the best move.** This is from one of my own games of {game}.", game=game
        )
    return Private(
        task, screen.cards, with_buttons(screen.rows, [Button(_("Show me"), solve(None))])
    )


def answered(position: Position, found: bool) -> Private:
    """Show the better move and why, once the person has found it or given up."""
    kind = position.kind
    view = position.game.view(position.seat)
    assert kind.coach
    info = _info(position)
    comes_back = not found and isinstance(position.source, Table)
    words = lines(
        _("✅ **That's it!**") if found else None,
        _("This one will come back tomorrow.") if comes_back else None,
        tips.sentence(kind, view, position.tip, info.names),
    )
    card = kind.coach.show_tip(view, position.tip, info, words)
    return Private(cards=[card], rows=[[Button(_("Next puzzle"), actions.NextPuzzle(), Style.GO)]])


def _actions(position: Position) -> tuple[_Maker, _Maker]:
    """Give what makes the action of a move, and that of a move's first tap."""
    source = position.source
    if isinstance(source, Table):
        return partial(Solve, source.id, position.event), partial(
            ShowPuzzle, source.id, position.event
        )
    game = position.kind.key
    return partial(SolveExercise, game, source), partial(ShowExercise, game, source)


def _info(position: Position) -> TableInfo:
    if isinstance(position.source, Table):
        return info_looking_back(position.source)
    return TableInfo.for_practice(position.kind.players[0], position.seat, _("You"))
