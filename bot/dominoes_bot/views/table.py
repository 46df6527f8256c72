"""A table's messages: the public board, a private hand, and the reminder."""

from collections.abc import Sequence

from dominoes_bot.club.outcome import outcome
from dominoes_bot.model.table import Ending, Stage, Table
from dominoes_bot.tables import clocks
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import (
    ROW,
    Button,
    Card,
    Private,
    Public,
    Row,
    Style,
    dotted,
    lines,
    when,
)
from dominoes_bot.views import waiting
from dominoes_bot.views.names import seat_names
from dominoes_bot.views.status import table_info, title


def board(table: Table) -> Public:
    if table.state is None:
        return waiting.board(table)
    screen = table.kind.view.board(table.game.public(), table_info(table))
    buttons = _table_buttons(table, None)
    if table.kind.hidden_hands and not table.over:
        buttons.append(_my_hand(table, Style.PLAIN if buttons else Style.MAIN))
    return Public(cards=screen.cards, rows=_with(screen.rows, buttons))


def hand(table: Table, seat: int, note: str = "", focus: int | None = None) -> Private:
    if table.state is None:
        return Private(_("This game has not been dealt."))
    view, info = table.kind.view, table_info(table, seat)
    if table.seats[seat].absence and not table.over:
        screen = view.board(table.game.public(), info)
        back = [_take_back(table)] if table.seats[seat].absence is Ending.FORFEIT else []
        return Private(_("The computer is playing your seat."), screen.cards, _with((), back))
    screen = view.hand(table.game.view(seat), info, focus)
    return Private(note, screen.cards, _with(screen.rows, _table_buttons(table, seat)))


def hinted_hand(table: Table, seat: int, advice: object) -> Private:
    assert table.kind.coach
    hint = table.kind.coach.word_hint(table.game.view(seat), advice, table_info(table, seat))
    note, plain = _("*A win with help stays off the leaderboard.*"), hand(table, seat)
    return Private(cards=[*plain.cards, Card(lines(hint, note))], rows=plain.rows)


def shared(table: Table) -> Public:
    """A solitaire's result, for the channel."""
    info = table_info(table)
    cards = table.kind.view.board(table.game.public(), info).cards
    return Public(_("**{name}** shared a result.", name=info.names[0]), cards)


def reminder(table: Table, user_ids: Sequence[int]) -> Public:
    mentions = " ".join(f"<@{user_id}>" for user_id in user_ids)
    deadline = clocks.deadline(table)
    text = dotted(
        [
            _("{mentions}, it's your turn", mentions=mentions),
            _("time runs out {when}", when=when(deadline)) if deadline else None,
        ]
    )
    return Public(text, rows=[[_my_hand(table, Style.MAIN)]], pings=user_ids)


def label(table: Table) -> str:
    """A table in a few words, for a menu."""
    return f"{title(table)}: {', '.join(filter(None, seat_names(table)))}"


def _table_buttons(table: Table, seat: int | None) -> list[Button]:
    if table.stage is Stage.FINISHED:
        again = _("Play again") if table.solitaire else _("Rematch")
        buttons = [Button(again, actions.Rematch(table.id), Style.GO)]
        if table.kind.coach and not outcome(table).void:
            buttons.append(Button(_("Review"), actions.Review(table.id)))
        if table.solitaire and table.venue.club_id > 0:
            buttons.append(Button(_("Share"), actions.Share(table.id)))
        return buttons
    if table.over:
        return []
    buttons = []
    if table.game.needs_deal and seat is not None and table.seats[seat].ready:
        buttons.append(Button(_("Refresh"), actions.ShowHand(table.id)))
    elif table.game.needs_deal:
        buttons.append(Button(_("Next hand"), actions.NextHand(table.id, table.turn), Style.GO))
    if seat is None and any(each.absence is Ending.FORFEIT for each in table.seats):
        buttons.append(_take_back(table))
    return buttons


def _my_hand(table: Table, style: Style) -> Button:
    return Button(_("My hand"), actions.ShowHand(table.id), style)


def _take_back(table: Table) -> Button:
    return Button(_("Take my seat back"), actions.TakeSeatBack(table.id), Style.GO)


def _with(rows: Sequence[Row], buttons: list[Button]) -> Sequence[Row]:
    # A game that fills every row leaves taking a seat back to `/dominoes hand`.
    return [*rows, buttons] if buttons and len(rows) < ROW else rows
