"""How a try at a daily deal went, in words that give nothing of the deal away."""

from dominoes_bot.chat.views import bests
from dominoes_bot.chat.views.names import title
from dominoes_bot.chat.views.results import practice_notice
from dominoes_bot.club.bests import score
from dominoes_bot.club.calendar import tomorrow_begins
from dominoes_bot.model.kind import Score
from dominoes_bot.model.table import Table
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _, ngettext
from dominoes_bot.ui.screen import Button, Card, Private, Style, lines, when


def done(table: Table, now: float) -> Private:
    """Answer someone who asks for the deal when they have had their try."""
    text = lines(
        practice_notice(table),
        bests.text_below_result(table),
        _("The next deal comes {when}.", when=when(tomorrow_begins(now))),
    )
    buttons = []
    if table.venue.has_company and not table.practice:
        buttons.append(Button(_("Share"), actions.Share(table.id), Style.GO))
    practise = actions.Today(table.kind.key, again=True, day=table.kind.day_of(table.setup.options))
    buttons.append(Button(_("Practise it"), practise))
    if table.kind.coach:
        buttons.append(Button(_("Puzzles"), actions.NextPuzzle()))
    return Private(cards=[Card(text, title(table))], rows=[buttons])


def against_par(table: Table, par: int) -> str:
    """Compare a try with the expert's points from the same seat."""
    own = score(table, 0)
    assert own
    experts = Score(own.unit, cost=-par)
    result = bests.score_text(table.kind, experts)
    if own.cost < experts.cost:
        return _("🌟 That beats the expert, who {result} from the same seat.", result=result)
    if own.cost == experts.cost:
        return _("⭐ That equals the expert from the same seat.")
    return _("From the same seat, the expert {result}.", result=result)


def streak(days: int) -> str:
    return ngettext("🔥 {n} day in a row", "🔥 {n} days in a row", days)
