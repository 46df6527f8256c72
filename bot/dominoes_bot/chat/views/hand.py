"""A person's private view of a table, and the screens that take its place for a moment."""

from collections.abc import Sequence
from dataclasses import replace

from dominoes_bot.chat.views import joining, pace, plan
from dominoes_bot.chat.views.names import PHRASES
from dominoes_bot.chat.views.status import table_info
from dominoes_bot.chat.views.table import common_buttons, next_hand, take_back, whole_table_button
from dominoes_bot.model.seat import Ending
from dominoes_bot.model.table import Table
from dominoes_bot.tables import newcomers, plans
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import (
    ROW,
    Button,
    Card,
    Menu,
    Option,
    Private,
    Row,
    Style,
    in_rows,
    lines,
    paragraphs,
    with_buttons,
)


def hand(
    table: Table, seat: int | None, note: str = "", focus: int | None = None, back: bool = False
) -> Private:
    """Show a seat its hand, or with no seat show a spectator the board.

    `focus` is the first half of a move that takes two taps. `back` is for someone who has just
    come back to the table.
    """
    if table.state is None:
        return Private(_("This game has not been dealt."))
    if seat is None or (seat not in table.manned and not table.over):
        return _looking_on(table, seat)
    missed_the_reveal = table.seats[seat].missed_reveal and not (
        table.over or table.game.needs_deal
    )
    if missed_the_reveal and (back or table.setup.is_slow):
        return Private(note, last_hand(table, seat).cards, [[next_hand(table)]])
    if table.adjourned and not table.over:
        rows: Sequence[Row] = [pace.adjourned_buttons(table), [more_button(table)]]
        return Private(note, [own_card(table, seat)], rows)
    if table.seats[seat].plan.is_open and plans.may_plan(table, seat):
        card = own_card(table, seat, plan.instructions(table, seat))
        return Private(note, [card], plan.controls(table, seat))
    if back and table.setup.is_slow and seat in table.awaited and len(table.people) > 1:
        note = lines(note, _("**Since you last played:**") if table.seats[seat].moved else None)
    screen = table.kind.view.hand(table.game.view(seat), table_info(table, seat), focus)
    is_mid_move = focus is not None and not table.over
    buttons = [back_button(table)] if is_mid_move else _own_buttons(table, seat)
    rows = with_buttons(screen.rows, buttons)
    if seat in newcomers.undecided(table) and len(rows) < ROW and not table.over:
        rows = [*rows, joining.answers(table)]
    return Private(note, screen.cards, rows, screen.explanations)


def hand_or_seat(table: Table, seat: int | None) -> Private:
    """Show the hand of someone who has just come, or else that it is on its way."""
    if seat is None:
        return joining.asked(table)
    if table.state:
        return hand(table, seat)
    where = f"<#{table.venue.channel_id}>"
    return Private(
        _("You have a seat at the table in {channel}. Your tiles will appear here.", channel=where)
    )


def more(table: Table, seat: int) -> Private:
    if table.over or seat not in table.manned:
        return hand(table, seat)
    buttons = []
    if table.undo_points:
        turn = table.turn if table.assisted else None  # without one, the button asks first
        buttons.append(Button(_("Undo"), actions.Undo(table.id, turn)))
    if len(table.game.points) > 1 and not table.game.needs_deal:
        buttons.append(Button(_("Last hand"), actions.LastHand(table.id)))
    if plans.may_plan(table, seat) and _queues_under_more(table):
        buttons.append(plan.button(table))
    if table.setup.is_slow and len(table.people) > 1:
        buttons.append(Button(_("Away until…"), actions.ShowAway()))
    buttons.append(Button(_("Rules"), actions.Terms(table.id)))
    if table.sealed:
        buttons.append(Button(_("Shuffle"), actions.ShowShuffle(table.id)))
    buttons.append(Button(_("Resign"), actions.AskToResign(table.id), Style.DANGER))
    buttons.append(back_button(table))
    rows: list[Row] = [*in_rows(buttons, 3)]
    if table.venue.is_online and len(table.people) > 1:
        phrases = [Option(_(words), actions.Say(table.id, key)) for key, words in PHRASES.items()]
        rows.insert(0, Menu(_("Say something"), phrases))
    return Private(cards=[own_card(table, seat)], rows=rows)


def last_hand(table: Table, seat: int) -> Private:
    card = table.kind.view.last_hand(table.game.public(), table_info(table, seat))
    return Private(cards=[card], rows=[[back_button(table)]]) if card else hand(table, seat)


def whole_table(table: Table, seat: int | None) -> Private:
    card = table.kind.view.whole_table(table.game.public(), table_info(table, seat))
    return Private(cards=[card], rows=[] if seat is None else [[back_button(table)]])


def ask_about_help(table: Table, seat: int, label: str, action: actions.Action) -> Private:
    cost = _("After a hint or an undo, a win stays off the leaderboard. A loss still counts.")
    rows = [[Button(label, action, Style.MAIN), back_button(table)]]
    return Private(cards=[own_card(table, seat, cost)], rows=rows)


def own_card(table: Table, seat: int, words: str | None = None) -> Card:
    """Give the seat's picture, under its own words or these. In text mode its description stays."""
    (card,) = table.kind.view.hand(table.game.view(seat), table_info(table, seat), None).cards
    if words is None:
        return card
    return replace(card, text=words if card.picture else paragraphs(words, card.text))


def more_button(table: Table) -> Button:
    return Button(_("More"), actions.More(table.id))


def back_button(table: Table) -> Button:
    return Button(_("Back"), actions.ShowHand(table.id))


def _looking_on(table: Table, seat: int | None) -> Private:
    """Show the board to a spectator, or to someone whose seat the computer is playing."""
    cards = table.kind.view.board(table.game.public(), table_info(table, seat)).cards
    if table.over:
        return Private(cards=cards)
    if seat is None:
        button = Button(_("Refresh"), actions.Watch(table.id))
    elif table.seats[seat].absence is Ending.FORFEIT:
        button = take_back(table)
    else:
        button = _refresh_button(table)
    return Private(cards=cards, rows=[[button]])


def _own_buttons(table: Table, seat: int) -> list[Button]:
    """Give the buttons that follow the game's own."""
    if table.over:
        return common_buttons(table)
    if seat not in table.waiting_for:
        claim = common_buttons(table) if table.claimable else []
        return [*claim, _refresh_button(table), *_planning_buttons(table, seat), more_button(table)]
    buttons = []
    if table.game.needs_deal:
        buttons.append(next_hand(table))
        if table.may_have_help:
            buttons.append(
                Button(_("Review"), actions.ReviewHand(table.id, len(table.game.points)))
            )
    if _may_hint(table, seat):
        buttons.append(_hint_button(table))
    return [*buttons, *_planning_buttons(table, seat), more_button(table)]


def _planning_buttons(table: Table, seat: int) -> list[Button]:
    """In a live game, there is seldom time to queue a tile, so that is under More."""
    buttons = []
    if plans.may_plan(table, seat) and not _queues_under_more(table):
        buttons.append(plan.button(table))
    return [*buttons, *whole_table_button(table)]


def _queues_under_more(table: Table) -> bool:
    planning = table.kind.planning
    return planning is not None and planning.is_one_tile and not table.setup.is_slow


def _may_hint(table: Table, seat: int) -> bool:
    return table.may_have_help and len(table.game.moves(seat)) > 1


def _hint_button(table: Table) -> Button:
    return Button(_("Hint"), actions.Hint(table.id))


def _refresh_button(table: Table) -> Button:
    return Button(_("Refresh"), actions.ShowHand(table.id))
