"""A table's public messages: the board, the result and the pings."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dominoes_bot.chat.views import bests, choosing, joining, ladder, pace, results, waiting
from dominoes_bot.chat.views.names import escaped, label
from dominoes_bot.chat.views.progress import with_progress
from dominoes_bot.chat.views.status import table_info
from dominoes_bot.club.outcome import outcome
from dominoes_bot.model.seat import Ending
from dominoes_bot.model.table import Stage, Table
from dominoes_bot.pictures.plates import initials
from dominoes_bot.pictures.result import Runner, draw_result
from dominoes_bot.tables import clocks, newcomers
from dominoes_bot.tables.clocks import Notice
from dominoes_bot.ui import actions
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import N_, _, all_of, ngettext
from dominoes_bot.ui.screen import (
    ROW,
    Button,
    Card,
    Public,
    Style,
    dotted,
    illustrated,
    lines,
    when,
    with_buttons,
)

_PINGS = {
    None: N_("{mentions}, it's your turn in {game}"),
    Notice.TIME_IS_SHORT: N_("{mentions}, your time is running out in {game}"),
    Notice.MAY_BE_CLAIMED: N_("{mentions}, move within a day in {game}, or the win can be claimed"),
    Notice.YOURS_TO_CLAIM: N_(
        "{mentions}, nobody has moved for a week in {game}: you may claim it"
    ),
    Notice.CLOSING: N_("{mentions}, move within a day in {game}, or it closes and you forfeit"),
}


def is_brief(table: Table) -> bool:
    """The channel is not made to watch one person play computers, so that board is a sentence."""
    return table.kind.hidden_hands and table.state is not None and len(table.people) == 1


@with_progress
def board(table: Table, result_posted: bool = False) -> Public:
    if table.state is None:
        return waiting.board(table)
    info = table_info(table)
    buttons = [] if result_posted else common_buttons(table)
    if is_brief(table):
        return _brief_board(table, info, buttons)
    screen = table.kind.view.board(table.game.public(), info)
    if not table.over:
        if any(seat.absence is Ending.FORFEIT for seat in table.seats):
            buttons.append(take_back(table))
        if table.kind.hidden_hands:
            buttons.append(_my_hand(table, Style.PLAIN if buttons else Style.MAIN))
        buttons += [*whole_table_button(table), *waiting.got_next(table)]
    rows = with_buttons(() if table.adjourned else screen.rows, buttons[:ROW])
    if not table.over:
        rows = with_buttons(rows, joining.board_buttons(table))
    return Public(cards=screen.cards, rows=rows)


def _brief_board(table: Table, info: TableInfo, buttons: list[Button]) -> Public:
    facts = {"name": info.names[table.people[0]], "game": info.title}
    if table.over:
        ending = None if results.has_own_message(table) else info.status
        text = lines(_("**{name}** played {game}.", **facts), ending)
        return Public(text, rows=with_buttons((), buttons))
    unrated = choosing.unrated_notice(table.setup, len(table.seats))
    text = lines(_("**{name}** plays {game}.", **facts), unrated)
    watch = Button(_("Watch"), actions.Watch(table.id))
    buttons = [_my_hand(table, Style.PLAIN), watch]
    if newcomers.seats_on_offer(table):
        buttons.append(Button(_("Join in"), actions.AskForSeat(table.id)))
    return Public(text, rows=[buttons])


@with_progress
def result(table: Table) -> Public:
    """Give the result a message of its own, with a card worth sharing."""
    info = table_info(table)
    ended = outcome(table)
    sides = sorted(range(len(ended.places)), key=lambda side: ended.places[side])
    runners = tuple(_runner(table, info, side) for side in sides)
    headline = _("No winner")
    if ended.winners:
        names = all_of(info.labels[seat] for seat in ended.winners)
        headline = ngettext("{names} wins!", "{names} win!", len(ended.winners), names=names)
    draw = partial(draw_result, headline, info.title, runners)
    alt = lines(*(_runner_in_words(table, info, runner) for runner in runners))
    card = illustrated(results.in_full(table, info.names), draw, alt)
    return Public(cards=[card], rows=with_buttons((), common_buttons(table)))


def _runner(table: Table, info: TableInfo, side: int) -> Runner:
    """Make a side's row of the result's picture."""
    ended = outcome(table)
    seats = _who_stayed(table, side)
    ratings = [rating for seat in seats if (rating := table.seats[seat].rating)]
    changes = [f"{each.shown} ({each.change:+})".replace("-", "−") for each in ratings]
    notes = dict.fromkeys(info.notes[seat] for seat in seats if info.notes[seat])
    return Runner(
        side,
        all_of(info.labels[seat] for seat in seats),
        initials(info.labels)[seats[0]],
        ended.scores[side],
        points_by_hand(table, side, ended.scores[side]),
        ", ".join(changes or notes),
        side in ended.winning_sides,
    )


def _who_stayed(table: Table, side: int) -> Sequence[int]:
    """Give the seats that a side's result is credited to. A partner who left has no part in it."""
    seats = table.game.sides[side]
    if side in table.sides_left:
        return seats
    return [seat for seat in seats if not table.seats[seat].absence]


def points_by_hand(table: Table, side: int, score: int) -> tuple[int, ...]:
    """Give the hands' points that add up to a side's score."""
    hands = [points[side] for points in table.game.points]
    while hands and sum(hands) > score:
        if side in table.sides_left:
            hands.pop()  # the computer scored those after they had left
        else:
            hands.pop(0)  # the score was wiped after those
    return (*hands, score - sum(hands))


def _runner_in_words(table: Table, info: TableInfo, runner: Runner) -> str:
    names = all_of(info.names[seat] for seat in _who_stayed(table, runner.side))
    scored = [str(points) for points in runner.hands if points]
    working = f"{' + '.join(scored)} = " if len(scored) > 1 else ""
    return dotted([f"{names}: {working}{runner.score}", runner.note])


def shared(table: Table) -> Public:
    """Show the channel a solitaire's result. A set deal shows no tile, as others will play it."""
    info = table_info(table)
    text = _("**{name}** shared a result.", name=info.names[0])
    if not table.has_set_deal:
        return Public(text, table.kind.view.board(table.game.public(), info).cards)
    play = Button(_("Play today's"), actions.Today(table.kind.key), Style.GO)
    return Public(text, [Card(bests.own_result(table), info.title)], [[play]])


def ping(table: Table, user_ids: Sequence[int], notice: Notice | None) -> Public:
    call = _(_PINGS[notice], mentions=mention(user_ids), game=f"**{escaped(label(table))}**")
    deadline = clocks.deadline(table)
    until = _("time runs out {when}", when=when(deadline)) if deadline else None
    if notice is Notice.YOURS_TO_CLAIM:
        button = Button(_("Claim the win"), actions.Claim(table.id), Style.GO)
    else:
        button = _my_hand(table, Style.MAIN)
    return Public(dotted([call, until]), rows=[[button]], pings=user_ids)


def mention(user_ids: Sequence[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def common_buttons(table: Table) -> list[Button]:
    """Give the buttons that the board and a hand both have."""
    if table.setup.real_table:
        return []
    if table.stage is Stage.FINISHED:
        return _after_the_game(table)
    if table.adjourned and not table.over:
        return pace.adjourned_buttons(table)
    if table.claimable:
        return [Button(_("Claim the win"), actions.Claim(table.id))]
    return [next_hand(table)] if not table.over and table.game.needs_deal else []


def _after_the_game(table: Table) -> list[Button]:
    """The likeliest next step comes first, and is the only green one."""
    can_share = table.solitaire and table.venue.has_company
    share = Button(_("Share"), actions.Share(table.id))
    next_steps = []
    if can_share and table.has_set_deal and not table.practice:
        next_steps.append(share)
    if step_up := ladder.step_up(table):
        next_steps.append(step_up)
    if not (table.queue or table.ticket):
        again = _("Play again") if table.solitaire else _("Rematch")
        next_steps.append(Button(again, actions.Rematch(table.id)))
    if table.venue.is_online:
        next_steps.append(Button(_("New opponent"), actions.NewOpponent(table.id)))
    buttons = [replace(first, style=Style.GO) for first in next_steps[:1]] + next_steps[1:]
    if table.kind.coach and not outcome(table).void:
        buttons.append(Button(_("Review"), actions.Review(table.id)))
    if table.venue.is_online and len(table.people) > 1:
        buttons.append(Button(_("Never again"), actions.NeverAgain(table.id)))
    if can_share and not table.has_set_deal:
        buttons.append(share)
    return buttons


def next_hand(table: Table) -> Button:
    return Button(_("Next hand"), actions.NextHand(table.id, table.turn), Style.GO)


def whole_table_button(table: Table) -> list[Button]:
    label = table.kind.view.whole_label
    if label is None or table.game.needs_deal:
        return []
    return [Button(_(label), actions.WholeTable(table.id))]


def take_back(table: Table) -> Button:
    return Button(_("Take my seat back"), actions.TakeSeatBack(table.id), Style.GO)


def _my_hand(table: Table, style: Style) -> Button:
    return Button(_("My hand"), actions.ShowHand(table.id), style)
