"""A tip as one plain sentence, and as a hint in a person's hand.

A tip sets the best move against one other, its rival. In the sentences, `mine` is a figure for the
best move, and `theirs` is the same figure for the rival.
"""

from collections.abc import Sequence
from dataclasses import replace

from dominoes_bot.chat.views.hand import back_button, more_button, own_card
from dominoes_bot.chat.views.names import seat_names
from dominoes_bot.chat.views.status import table_info
from dominoes_bot.model.kind import AnyKind, Move, SeatView
from dominoes_bot.model.table import Table
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import ROW, Button, Private, Style, in_rows
from dominoes_engine.computer.tips import Point, Tip

_SENTENCES = {
    Point.ONLY_MOVE: N_("{move} is your only move."),
    Point.EITHER: N_("{move} and {rival} are about as good."),
    Point.GOES_OUT: N_("{move} is your last tile, so play it and you are out."),
    Point.LEAVES: N_("{move} leaves the {mine} open, and {rival} the {theirs}."),
    Point.LEADS_DOUBLE: N_(
        "Lead a double that you can follow: {move} tells your partner {name} to keep the"
        " {number} open, and you hold {mine} more."
    ),
    Point.LONG_NUMBER: N_(
        "Show your long number: {move} leaves the {number} open while you hold {mine} more, and"
        " {rival} does not."
    ),
    Point.RESPECTS: N_(
        "Respect the lead: {move} leaves open the {number} that your partner {name} led, and"
        " {rival} does not."
    ),
    Point.HELPS: N_(
        "Help your partner: {move} leaves open the {number} that {name} has shown, and {rival}"
        " does not."
    ),
    Point.COVERS: N_(
        "Cover their number: {move} takes away the {number} that {name} keeps showing, and"
        " {rival} does not."
    ),
    Point.SCORES: N_("{move} scores {mine}, and {rival} only {theirs}."),
    Point.LOCKS: N_(
        "{move} blocks the hand while your dots come to just {mine}, and {rival} lets it go on."
    ),
    Point.STAYS_OPEN: N_(
        "{move} lets the hand go on, but {rival} blocks it while your dots still come to {theirs}."
    ),
    Point.STARVES: N_("{move} leaves the {number} open, which {name} lacks, and {rival} does not."),
    Point.STUCK: N_("{move} leaves only numbers that {name} lacks, and {rival} does not."),
    Point.SPARES_PARTNER: N_(
        "{move} leaves no {number} for your partner {name}, who has none, but {rival} does."
    ),
    Point.ANSWERS: N_(
        "After {move}, {mine} of your tiles fit an end; after {rival}, only {theirs}."
    ),
    Point.SHEDS_DOUBLE: N_(
        "{move} gets rid of a double, which is harder to play later than {rival}."
    ),
    Point.SHEDS_PIPS: N_("{move} gets rid of {mine} dots, and {rival} only {theirs}."),
    Point.KEEPS_NUMBER: N_("{move} keeps your last {number}, which {rival} would use up."),
    Point.REPLIES: N_(
        "{move} leaves the others fewer possible replies than {rival}: {mine} against {theirs}."
    ),
    Point.UNMARKS: N_("{move} closes your train to the others, and {rival} leaves it open."),
    Point.CHAIN: N_(
        "After {move}, you can lay {mine} in a row on your train; after {rival}, only {theirs}."
    ),
}
_SENTENCES_FOR_ZERO = {
    Point.SCORES: N_("{move} scores {mine}, and {rival} nothing."),
    Point.ANSWERS: N_("After {move} you still have a tile that fits; after {rival}, none."),
    Point.SHEDS_PIPS: N_(
        "{move} is heavier than {rival}, and the dots that you keep count against you."
    ),
    Point.CHAIN: N_("After {move} you can go on with your own train; after {rival}, you can't."),
}


def sentence(
    kind: AnyKind, view: SeatView, tip: Tip[Move], names: Sequence[str], bold: str = "**"
) -> str:
    """Say why a tip's move is better than its rival. `bold` is the mark put round that move."""
    assert kind.coach
    move = f"{bold}{kind.coach.name_move(view, tip.move, names)}{bold}"
    rival = kind.coach.name_move(view, tip.rival, names)
    contrast = tip.contrast
    if contrast.point is Point.ON_AVERAGE:
        return _(
            "I played both out many times, and {move} wins about {percent}% more often than"
            " {rival}.",
            move=move,
            percent=percent(tip.gain),
            rival=rival,
        )
    template = _SENTENCES[contrast.point]
    if not contrast.theirs:  # "only 0" reads badly
        template = _SENTENCES_FOR_ZERO.get(contrast.point, template)
    said = _(template, move=move, rival=rival, name=names[contrast.seat], **contrast._asdict())
    return " ".join([said, *(sentence(kind, view, each, names, bold="") for each in tip.merits)])


def hinted(table: Table, seat: int, tip: Tip[Move]) -> Private:
    """Show a hint. Its move is the one green button, over the others if there is room for them."""
    assert table.kind.coach
    view = table.game.view(seat)
    info = table_info(table, seat)
    label = table.kind.coach.name_move(view, tip.move, seat_names(table))
    go = Button(label, info.move(table.game.moves(seat).index(tip.move)), Style.GO)
    rows = [row for row in table.kind.view.hand(view, info, None).rows if isinstance(row, Sequence)]
    others = [
        replace(button, style=Style.PLAIN)
        for row in rows
        for button in row
        if button.action != go.action
    ]
    rest = [*others, more_button(table)] if 0 < len(others) < 2 * ROW else [back_button(table)]
    words = f"💡 {sentence(table.kind, view, tip, info.names)}"
    return Private(cards=[own_card(table, seat, words)], rows=[[go], *in_rows(rest)])


def percent(chance: float) -> int:
    return max(1, round(100 * chance))
