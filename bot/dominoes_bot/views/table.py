"""A table's messages: the public board, a private hand, and the reminder."""

from collections.abc import Sequence

from dominoes_bot.model.table import DIRECT_MESSAGES, Ending, Stage, Table
from dominoes_bot.tables import clocks
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import (
    MENU,
    ROW,
    Button,
    Card,
    Menu,
    Option,
    Private,
    Public,
    Row,
    Style,
    dotted,
    lines,
    when,
)
from dominoes_bot.views import waiting
from dominoes_bot.views.names import escaped, seat_names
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
    note, plain = _("*A match with hints stays off the leaderboard.*"), hand(table, seat)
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
    names = [
        name for name, seat in zip(seat_names(table), table.seats, strict=True) if not seat.empty
    ]
    return f"{title(table)}: {', '.join(names)}"


def resume_or_start(existing: Table, draft: Table) -> Private:
    buttons = [
        Button(_("Resume"), actions.Resume(existing.id), Style.GO),
        Button(_("Start a new game"), actions.Announce(draft.id)),
    ]
    text = _("You already have this game here: {game}.", game=escaped(label(existing)))
    return Private(text, rows=[buttons])


def confirm_resigning(table: Table) -> Private:
    if not table.kind.standings:
        cost = None
    elif not table.counts and (len(table.seats) == 2 or len(table.present) == 1):
        cost = _("Not every side has moved yet, so it won't count.")
    else:
        cost = _("It counts as a loss.")
    buttons = [
        Button(_("Resign"), actions.Resign(table.id), Style.DANGER),
        Button(_("Keep playing"), actions.ShowHand(table.id)),
    ]
    return Private(
        lines(_("Resign from {game}?", game=escaped(label(table))), cost), rows=[buttons]
    )


def choose_to_close(tables: Sequence[Table]) -> Private:
    if len(tables) == 1:
        text = _("Close {game}? It ends unrated.", game=escaped(label(tables[0])))
        close = Button(_("Close the table"), actions.Close(tables[0].id), Style.DANGER)
        return Private(text, rows=[[close]])
    options = [Option(label(table), actions.Close(table.id)) for table in tables[:MENU]]
    text = _("Which table should close? It ends unrated.")
    return Private(text, rows=[Menu(_("Close the table"), options)])


def _table_buttons(table: Table, seat: int | None) -> list[Button]:
    if table.stage is Stage.FINISHED:
        again = _("Play again") if table.solitaire else _("Rematch")
        buttons = [Button(again, actions.Rematch(table.id), Style.GO)]
        if table.kind.coach and table.counts:
            buttons.append(Button(_("Review"), actions.Review(table.id)))
        if table.solitaire and table.venue.club_id != DIRECT_MESSAGES:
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
