"""Scores at pastimes, in words.

A pastime is a game with a command of its own, such as War. It has no ratings, so a club ranks each
person's best score at it.
"""

from collections.abc import Sequence

from dominoes_bot.chat.views.names import escaped, names_of
from dominoes_bot.club.bests import score
from dominoes_bot.model.kind import AnyKind, Score
from dominoes_bot.model.table import Best, Table
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import dotted, lines, paragraphs


def text_below_result(table: Table) -> str:
    """Give the score of someone playing alone, and how the table's scores stand in the club."""
    ranking = table.afterword.bests
    if not ranking:
        return own_result(table)
    rows = ranking_lines(table.kind, ranking)
    if table.has_set_deal:  # everyone had the same tiles, and one try
        return paragraphs(own_result(table), lines(_("**Results of this deal**"), *rows))
    with_news = [
        dotted([row, _news(best, ranking)]) if best.table_id == table.id else row
        for best, row in zip(ranking, rows, strict=True)
    ]
    return paragraphs(own_result(table), lines(_("**Bests**"), *with_news))


def own_result(table: Table) -> str:
    own_score = score(table, 0) if table.solitaire else None
    if own_score is None:
        return ""
    remarks = (say() for say in table.afterword.remarks)  # now, in the reader's language
    return lines(_("Score: **{score}**", score=score_text(table.kind, own_score)), *remarks)


def ranking_lines(kind: AnyKind, ranking: Sequence[Best]) -> list[str]:
    names = names_of([best.person for best in ranking])
    return [
        dotted([f"`{best.place}` **{escaped(name)}**", score_text(kind, best.score)])
        for best, name in zip(ranking, names, strict=True)
    ]


def score_text(kind: AnyKind, result: Score) -> str:
    assert kind.bests
    counted = kind.bests.worded(result.unit, result.cost)
    minutes, seconds = divmod(result.seconds, 60)
    time = f"{minutes:.0f}:{seconds:04.1f}" if result.seconds else None
    return dotted([counted, time, _("with undo or hints") if result.helped else None])


def _news(best: Best, ranking: Sequence[Best]) -> str:
    """Say whether a score that was just made is the club's best, or only its player's."""
    leaders = [each for each in ranking if each.place == 1]
    has_beaten_others = leaders == [best] and len(ranking) > 1
    return _("🌟 server best!") if has_beaten_others else _("best so far")
