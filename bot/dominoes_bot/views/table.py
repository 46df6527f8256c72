"""A table's messages: the public board, a private hand, and the reminder."""

from collections.abc import Sequence

from dominoes_bot.model.table import DIRECT_MESSAGES, Ending, Stage, Table
from dominoes_bot.tables import clocks
from dominoes_bot.views import waiting
from dominoes_bot.views.games import FACES
from dominoes_bot.views.language import _
from dominoes_bot.views.names import escaped, seat_names
from dominoes_bot.views.scene import scene, title
from dominoes_bot.views.screen import (
    ROW,
    Button,
    Menu,
    Option,
    Private,
    Public,
    Row,
    Style,
    action,
    dotted,
    lines,
    when,
)


def board(table: Table) -> Public:
    if table.state is None:
        return waiting.board(table)
    panel = FACES[table.setup.game].board(table.game.public(), scene(table))
    buttons = _table_buttons(table, None)
    if table.setup.kind.hidden_hands and not table.over:
        buttons.append(_my_hand(table, Style.PLAIN if buttons else Style.MAIN))
    return Public(cards=panel.cards, rows=_with(panel.rows, buttons))


def hand(table: Table, seat: int, note: str = "", focus: int | None = None) -> Private:
    """`note` is a message to translate and show above the hand."""
    if table.state is None:
        return Private(_("This game has not been dealt."))
    face, around = FACES[table.setup.game], scene(table, seat)
    if table.seats[seat].absence and not table.over:
        panel = face.board(table.game.public(), around)
        back = [_take_back(table)] if table.seats[seat].absence is Ending.FORFEIT else []
        return Private(_("The computer is playing your seat."), panel.cards, _with((), back))
    panel = face.hand(table.game.view(seat), around, focus)
    return Private(note and _(note), panel.cards, _with(panel.rows, _table_buttons(table, seat)))


def shared(table: Table) -> Public:
    """A solitaire's result, for the channel."""
    around = scene(table)
    cards = FACES[table.setup.game].board(table.game.public(), around).cards
    return Public(_("**{name}** shared a result.", name=around.names[0]), cards)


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
        Button(_("Resume"), action("resume", existing.id), Style.GO),
        Button(_("Start a new game"), action("announce", draft.id)),
    ]
    text = _("You already have this game here: {game}.", game=escaped(label(existing)))
    return Private(text, rows=[buttons])


def confirm_resigning(table: Table) -> Private:
    if not table.setup.kind.ranked:
        cost = None
    elif not table.counts and (len(table.seats) == 2 or len(table.present) == 1):
        cost = _("Not every side has moved yet, so it won't count.")
    else:
        cost = _("It counts as a loss.")
    buttons = [
        Button(_("Resign"), action("resign", table.id), Style.DANGER),
        Button(_("Keep playing"), action("hand", table.id)),
    ]
    return Private(
        lines(_("Resign from {game}?", game=escaped(label(table))), cost), rows=[buttons]
    )


def choose_to_close(tables: Sequence[Table]) -> Private:
    if len(tables) == 1:
        text = _("Close {game}? It ends unrated.", game=escaped(label(tables[0])))
        close = Button(_("Close the table"), action("close", tables[0].id), Style.DANGER)
        return Private(text, rows=[[close]])
    options = [Option(label(table), action("close", table.id)) for table in tables[:25]]
    text = _("Which table should close? It ends unrated.")
    return Private(text, rows=[Menu(_("Close the table"), options)])


def _table_buttons(table: Table, seat: int | None) -> list[Button]:
    if table.stage is Stage.FINISHED:
        again = _("Play again") if table.solitaire else _("Rematch")
        buttons = [Button(again, action("rematch", table.id), Style.GO)]
        if table.setup.kind.coached and table.counts:
            buttons.append(Button(_("Review"), action("review", table.id)))
        if table.solitaire and table.place.server_id != DIRECT_MESSAGES:
            buttons.append(Button(_("Share"), action("share", table.id)))
        return buttons
    if table.over:
        return []
    buttons = []
    if table.game.needs_deal and seat is not None and table.seats[seat].ready:
        buttons.append(Button(_("Refresh"), action("hand", table.id)))
    elif table.game.needs_deal:
        buttons.append(Button(_("Next hand"), action("next", table.id, table.turn), Style.GO))
    if seat is None and any(each.absence is Ending.FORFEIT for each in table.seats):
        buttons.append(_take_back(table))
    return buttons


def _my_hand(table: Table, style: Style) -> Button:
    return Button(_("My hand"), action("hand", table.id), style)


def _take_back(table: Table) -> Button:
    return Button(_("Take my seat back"), action("return", table.id), Style.GO)


def _with(rows: Sequence[Row], buttons: list[Button]) -> Sequence[Row]:
    # A game that fills every row leaves taking a seat back to `/dominoes hand`.
    return [*rows, buttons] if buttons and len(rows) < ROW else rows
