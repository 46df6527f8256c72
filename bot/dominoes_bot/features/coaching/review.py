"""What the coach found in a match, or in one hand of it. A slip is a move that cost points."""

from dataclasses import replace

from dominoes_bot.chat.views.hand import back_button
from dominoes_bot.chat.views.status import info_looking_back
from dominoes_bot.chat.views.table import next_hand
from dominoes_bot.features.coaching import tips
from dominoes_bot.model.kind import Move, SeatView
from dominoes_bot.model.table import Table
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _, ngettext
from dominoes_bot.ui.screen import CARDS, Button, Card, Private, Style, lines
from dominoes_engine.computer.tips import Report, Slip


def review(table: Table, report: Report[SeatView, Move]) -> Private:
    if report.slips:
        verdict = _(
            "-# Judged only on what you could see. The cost is how much worse the hand's score"
            " comes out, on average."
        )
    elif report.choices:
        verdict = _("I found no move of yours that was clearly worth changing. Well played!")
    else:
        verdict = _("You had no choice to make, so there is nothing to review.")
    cards = [_slip_card(table, slip) for slip in report.slips]
    if len(cards) > 1:  # they are numbered to match the Replay buttons
        cards = [replace(card, title=f"{n} · {card.title}") for n, card in enumerate(cards, 1)]
    while sum(len(card.title + card.text) for card in cards) > CARDS:  # too long, in text mode
        cards.pop()
    return Private(lines(_accuracy(report), verdict), cards, [_buttons(table, report)])


def _accuracy(report: Report[SeatView, Move]) -> str | None:
    if not report.choices:
        return None
    return ngettext(
        "**Accuracy {percent}%**: the best move, or as good, in {sound} of {n} choice.",
        "**Accuracy {percent}%**: the best move, or as good, in {sound} of {n} choices.",
        report.choices,
        percent=round(100 * report.sound / report.choices),
        sound=report.sound,
    )


def _slip_card(table: Table, slip: Slip[SeatView, Move]) -> Card:
    coach = table.kind.coach
    assert coach
    info = info_looking_back(table)
    title = _(
        "Hand {number}: {move} cost about {points}",
        number=slip.hand,
        move=coach.name_move(slip.view, slip.tip.rival, info.names),
        points=tips.points(slip.tip.gain),
    )
    words = tips.sentence(table.kind, slip.view, slip.tip, info.names)
    return replace(coach.show_tip(slip.view, slip.tip, info, words), title=title)


def _buttons(table: Table, report: Report[SeatView, Move]) -> list[Button]:
    if not table.over:
        back = back_button(table)
        return [next_hand(table), back] if table.game.needs_deal else [back]
    puzzle = Button(_("Puzzles"), actions.NextPuzzle())
    if not table.kind.archive:
        return [puzzle]
    replays = [
        Button(
            _("Replay {number}", number=number) if len(report.slips) > 1 else _("Replay it"),
            actions.StepTo(table.id, slip.event),
            Style.MAIN,
        )
        for number, slip in enumerate(report.slips, 1)
    ]
    return [*(replays or [Button(_("Replay it"), actions.StepTo(table.id, 1))]), puzzle]
