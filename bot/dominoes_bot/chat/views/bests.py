"""Scores at pastimes, in words."""

from collections.abc import Sequence

from dominoes_bot.chat.views.names import escaped, names_of
from dominoes_bot.club.bests import score
from dominoes_bot.model.kind import AnyKind, Score
from dominoes_bot.model.table import Best, Table
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import dotted, lines, paragraphs


def under_result(table: Table) -> str:
    """Give the score of someone playing alone, and how the table's scores stand in the club."""
    ranking = table.afterword.bests
    if not ranking:
        return own_result(table)
    rows = listed(table.kind, ranking)
    if table.has_set_deal:
        return paragraphs(own_result(table), lines(_("**Results of this deal**"), *rows))
    with_news = [
        dotted([row, _news(best, ranking)]) if best.table_id == table.id else row
        for best, row in zip(ranking, rows, strict=True)
    ]
    return paragraphs(own_result(table), lines(_("**Bests**"), *with_news))


def own_result(table: Table) -> str:
    own = score(table, 0) if table.solitaire else None
    if own is None:
        return ""
    remarks = (remark() for remark in table.afterword.remarks)
    return lines(_("Score: **{score}**", score=worded(table.kind, own)), *remarks)


def listed(kind: AnyKind, ranking: Sequence[Best]) -> list[str]:
    names = names_of([best.person for best in ranking])
    return [
        dotted([f"`{best.place}` **{escaped(name)}**", worded(kind, best.score)])
        for best, name in zip(ranking, names, strict=True)
    ]


def worded(kind: AnyKind, made: Score) -> str:
    assert kind.bests
    counted = kind.bests.worded(made.unit, made.cost)
    minutes, seconds = divmod(made.seconds, 60)
    time = f"{minutes:.0f}:{seconds:04.1f}" if made.seconds else None
    return dotted([counted, time, _("with undo or hints") if made.helped else None])


def _news(best: Best, ranking: Sequence[Best]) -> str:
    leaders = [each for each in ranking if each.place == 1]
    has_beaten_others = leaders == [best] and len(ranking) > 1
    return _("🌟 server best!") if has_beaten_others else _("best so far")
