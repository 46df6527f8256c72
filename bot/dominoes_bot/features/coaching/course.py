"""Was it me or the tiles? The chance of winning through a match, and what moved it."""

from functools import partial

from dominoes_bot.features.coaching.service import Course
from dominoes_bot.model.table import Table
from dominoes_bot.pictures.chart import draw_chart
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Button, Private, illustrated, lines


def shown(table: Table, course: Course) -> Private:
    chances = tuple(min(max(round(100 * each), 0), 100) for each in course.chances)
    own = round(100 * course.split.own)
    others = round(100 * course.split.others)
    luck = chances[-1] - chances[0] - own - others  # so that the rounded parts still add up
    text = lines(
        _(
            "Your chance of winning went from {first}% to {last}%.",
            first=chances[0],
            last=chances[-1],
        ),
        _("Your side's play: **{change}**", change=f"{own:+}"),
        _("Their play: **{change}**", change=f"{others:+}"),
        _("The tiles: **{change}**", change=f"{luck:+}"),
        _("-# Play is set against what a steady player would have done with the same view."),
    )
    alt = _("Hand by hand: {chances}.", chances=", ".join(f"{each}%" for each in chances))
    card = illustrated(
        text, partial(draw_chart, chances, in_percent=True), alt, _("Me or the tiles?")
    )
    return Private(cards=[card], rows=[[Button(_("Summary"), actions.Review(table.id, 0))]])
