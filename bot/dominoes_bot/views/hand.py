"""A person's private view of a table, and the screens that take its place for a moment."""

from collections.abc import Sequence
from dataclasses import replace

from dominoes_bot.model.kind import Move
from dominoes_bot.model.table import Ending, Table
from dominoes_bot.tables import clocks
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import ROW, Button, Card, Private, Row, Style, in_rows, with_buttons
from dominoes_bot.views import tips
from dominoes_bot.views.names import seat_names
from dominoes_bot.views.status import table_info
from dominoes_bot.views.table import common_buttons, next_hand, take_back
from dominoes_engine.computer.tips import Tip


def hand(
    table: Table, seat: int | None, note: str = "", focus: int | None = None, back: bool = False
) -> Private:
    """With no seat, as a spectator sees it. `back` is for someone who has just come back to it."""
    if table.state is None:
        return Private(_("This game has not been dealt."))
    view, info = table.kind.view, table_info(table, seat)
    refresh = Button(_("Refresh"), actions.ShowHand(table.id))
    if seat is None:
        watch = [] if table.over else [replace(refresh, action=actions.Watch(table.id))]
        return Private(
            cards=view.board(table.game.public(), info).cards, rows=with_buttons((), watch)
        )
    own = table.seats[seat]
    if seat not in table.manned and not table.over:
        cards = view.board(table.game.public(), info).cards
        return Private(
            cards=cards, rows=[[take_back(table) if own.absence is Ending.FORFEIT else refresh]]
        )
    unseen = own.missed_reveal and not table.over and not table.game.needs_deal
    if unseen and (back or clocks.is_slow(table)):
        return Private(note, last_hand(table, seat).cards, [[next_hand(table)]])
    screen = view.hand(table.game.view(seat), info, focus)
    if table.over:
        buttons = common_buttons(table)
    elif focus is not None:
        buttons = [_back(table)]
    elif seat in table.waiting_for:
        buttons = [next_hand(table)] if table.game.needs_deal else []
        buttons += _review_hand(table)
        buttons += _hint(table, seat) if _last_row(screen.rows) < ROW - 1 else []
        buttons.append(_more(table))
    else:
        buttons = [*(common_buttons(table) if table.claimable else ()), refresh, _more(table)]
    return Private(note, screen.cards, with_buttons(screen.rows, buttons))


def more(table: Table, seat: int) -> Private:
    if table.over or seat not in table.manned:
        return hand(table, seat)
    earlier = len(table.game.points) > 1 and not table.game.needs_deal
    buttons = [
        *_hint(table, seat),
        *([Button(_("Undo"), actions.Undo(table.id))] if table.undo_points else []),
        *([Button(_("Last hand"), actions.LastHand(table.id))] if earlier else []),
        Button(_("Rules"), actions.Terms(table.id)),
        *([Button(_("Shuffle"), actions.ShowShuffle(table.id))] if table.sealed else []),
        Button(_("Resign"), actions.AskToResign(table.id), Style.DANGER),
        _back(table),
    ]
    return Private(cards=_cards(table, seat), rows=in_rows(buttons, 3))


def last_hand(table: Table, seat: int) -> Private:
    card = table.kind.view.last_hand(table.game.public(), table_info(table, seat))
    return Private(cards=[card], rows=[[_back(table)]]) if card else hand(table, seat)


def ask_about_help(table: Table, seat: int, label: str, action: actions.Action) -> Private:
    cost = _("After a hint or an undo, a win stays off the leaderboard. A loss still counts.")
    rows = [[Button(label, action, Style.MAIN), _back(table)]]
    return Private(cards=_cards(table, seat, cost), rows=rows)


def hinted(table: Table, seat: int, tip: Tip[Move]) -> Private:
    """The move is the one green button, over the others if there is room for them."""
    assert table.kind.coach
    view, info = table.game.view(seat), table_info(table, seat)
    label = table.kind.coach.name_move(view, tip.move, seat_names(table))
    go = Button(label, info.move(table.game.moves(seat).index(tip.move)), Style.GO)
    rows = table.kind.view.hand(view, info, None).rows
    others = [
        replace(button, style=Style.PLAIN)
        for row in rows
        for button in (row if isinstance(row, Sequence) else ())
        if button.action != go.action
    ]
    rest = [*others, _more(table)] if 0 < len(others) < 2 * ROW else [_back(table)]
    words = f"💡 {tips.sentence(table.kind, view, tip, info.names)}"
    return Private(cards=_cards(table, seat, words), rows=[[go], *in_rows(rest)])


def _cards(table: Table, seat: int, words: str | None = None) -> Sequence[Card]:
    """The seat's picture, under its own words or these. In text mode, its description stays."""
    (card,) = table.kind.view.hand(table.game.view(seat), table_info(table, seat), None).cards
    if words is None:
        return [card]
    return [replace(card, text=words if card.picture else f"{words}\n\n{card.text}")]


def _last_row(rows: Sequence[Row]) -> int:
    return len(rows[-1]) if rows and isinstance(rows[-1], Sequence) else 0


def _hint(table: Table, seat: int) -> list[Button]:
    worth_it = table.may_have_help and len(table.game.moves(seat)) > 1
    return [Button(_("Hint"), actions.Hint(table.id))] if worth_it else []


def _review_hand(table: Table) -> list[Button]:
    review = actions.ReviewHand(table.id, len(table.game.points))
    return [Button(_("Review"), review)] if table.may_have_help and table.game.needs_deal else []


def _more(table: Table) -> Button:
    return Button(_("More"), actions.More(table.id))


def _back(table: Table) -> Button:
    return Button(_("Back"), actions.ShowHand(table.id))
