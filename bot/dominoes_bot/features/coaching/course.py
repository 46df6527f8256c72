"""Was it me or the tiles? The chance of winning through a match, and what moved it."""

from functools import partial

from dominoes_bot.features.coaching.service import Course
from dominoes_bot.model.table import Table
from dominoes_bot.pictures.chart import draw_chart
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import Button, Card, Private, illustrated, lines


def shown(table: Table, course: Course) -> Private:
    chances = tuple(min(max(round(100 * each), 0), 100) for each in course.chances)
    own = round(100 * course.split.own)
    others = round(100 * course.split.others)
    luck = chances[-1] - chances[0] - own - others  # so that the rounded parts still add up
    parts = {
        _("**Mostly your play.**"): own,
        _("**Mostly their play.**"): others,
        _("**Mostly the tiles.**"): luck,
    }
    has_a_partner = len(table.game.sides[0]) > 1
    own_play = (
        N_("Your side's play: **{change}**") if has_a_partner else N_("Your play: **{change}**")
    )
    text = lines(
        max(parts, key=lambda answer: abs(parts[answer])),
        _(
            "Your chance of winning went from {first}% to {last}%.",
            first=chances[0],
            last=chances[-1],
        ),
        _(own_play, change=f"{own:+}%"),
        _("Their play: **{change}**", change=f"{others:+}%"),
        _("The tiles: **{change}**", change=f"{luck:+}%"),
        _("-# Play counts for what it gained or lost against a steady player's."),
    )
    card = Card(text, _("Me or the tiles?"))
    if len(chances) > 2:  # one hand makes only a straight line
        alt = _("Hand by hand: {chances}.", chances=", ".join(f"{each}%" for each in chances))
        card = illustrated(text, partial(draw_chart, chances, in_percent=True), alt, card.title)
    return Private(cards=[card], rows=[[Button(_("Summary"), actions.Review(table.id, 0))]])
