"""What the coach found in a match, or in one hand of it. A slip is a clear mistake."""

from dataclasses import replace

from dominoes_bot.chat.views.hand import back_button
from dominoes_bot.chat.views.status import info_looking_back
from dominoes_bot.chat.views.table import next_hand
from dominoes_bot.features.coaching import tips
from dominoes_bot.features.coaching.actions import ShowCourse
from dominoes_bot.model.kind import Move, SeatView
from dominoes_bot.model.table import Table
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Button, Card, Private, Style, lines, paragraphs
from dominoes_engine.computer.tips import Report, Slip

SHOWN = 3  # the costliest slips


def review(table: Table, report: Report[SeatView, Move], page: int, hand: int | None) -> Private:
    """Show the summary, which is page 0, or one slip. `hand` is None for a whole match."""
    report = replace(report, slips=report.slips[:SHOWN])
    page = min(page, len(report.slips))
    turns = _page_buttons(table, report, page, hand)
    if page == 0:
        return Private(cards=[_summary(table, report)], rows=[[*turns, *_ways_out(table)]])
    slip = report.slips[page - 1]
    if table.over and table.kind.archive:
        turns.append(Button(_("Replay it"), actions.StepTo(table.id, slip.event)))
    return Private(cards=[_slip_card(table, slip)], rows=[turns])


def _summary(table: Table, report: Report[SeatView, Move]) -> Card:
    if report.slips:
        listed = [f"`{n}` {_heading(table, slip)}" for n, slip in enumerate(report.slips, 1)]
        how = _("*Judged only on what you could see. The cost is in your chance of winning.*")
        verdict = paragraphs(lines(*listed), how)
    elif report.choices:
        verdict = _("I found no move of yours that was clearly worth changing. Well played!")
    else:
        verdict = _("You had no choice to make, so there is nothing to review.")
    return Card(paragraphs(_accuracy(report), verdict), _("Review"))


def _accuracy(report: Report[SeatView, Move]) -> str | None:
    if report.accuracy is None:
        return None
    return _(
        "**Accuracy {percent}%**: how much you kept of what was at stake in your choices.",
        percent=round(100 * report.accuracy),
    )


def _heading(table: Table, slip: Slip[SeatView, Move]) -> str:
    assert table.kind.coach
    return _(
        "Hand {number}: {move} cost about {percent}%",
        number=slip.hand,
        move=table.kind.coach.name_move(slip.view, slip.tip.rival, info_looking_back(table).names),
        percent=tips.percent(slip.tip.gain),
    )


def _slip_card(table: Table, slip: Slip[SeatView, Move]) -> Card:
    assert table.kind.coach
    info = info_looking_back(table)
    words = tips.sentence(table.kind, slip.view, slip.tip, info.names)
    card = table.kind.coach.show_tip(slip.view, slip.tip, info, words)
    return replace(card, title=_heading(table, slip))


def _page_buttons(
    table: Table, report: Report[SeatView, Move], page: int, hand: int | None
) -> list[Button]:
    def turn_to(number: int) -> actions.Action:
        if hand is None:
            return actions.Review(table.id, number)
        return actions.ReviewHand(table.id, hand, number)

    buttons = []
    if page < len(report.slips):
        label = _("Next") if page else _("Show me")
        buttons.append(Button(label, turn_to(page + 1), Style.MAIN))
    if page:
        buttons.append(Button(_("Summary"), turn_to(0)))
    return buttons


def _ways_out(table: Table) -> list[Button]:
    if not table.over:
        back = back_button(table)
        return [next_hand(table), back] if table.game.needs_deal else [back]
    puzzles = Button(_("Puzzles"), actions.NextPuzzle())
    if not table.kind.archive:
        return [puzzles]
    luck = Button(_("Me or the tiles?"), ShowCourse(table.id))
    return [luck, Button(_("Replay it"), actions.StepTo(table.id, 1)), puzzles]
