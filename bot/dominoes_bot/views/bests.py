"""Bests: under a result, and as a leaderboard."""

from collections.abc import Mapping, Sequence

from dominoes_bot.club.bests import Variant, score
from dominoes_bot.club.results import PEOPLE
from dominoes_bot.games import KINDS
from dominoes_bot.model.kind import AnyKind, Score
from dominoes_bot.model.table import Best, Table
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _, ngettext
from dominoes_bot.ui.screen import (
    Button,
    Card,
    Menu,
    Option,
    Private,
    Public,
    dotted,
    lines,
    paragraphs,
)
from dominoes_bot.views.names import escaped, names_of


def under_result(table: Table) -> str:
    """The score of someone playing alone, and how the table's scores stand in the server."""
    daily = table.day
    heading = _("**Results of this deal**") if daily else _("**Bests**")
    rows = [
        dotted([row, _news(best, table.bests) if best.table_id == table.id and not daily else None])
        for best, row in zip(table.bests, _rows(table.kind, table.bests), strict=True)
    ]
    return paragraphs(own_result(table), lines(heading, *rows) if rows else None)


def own_result(table: Table) -> str:
    if not (own := score(table, 0) if table.solitaire else None):
        return ""
    streak = ngettext("🔥 {n} day in a row", "🔥 {n} days in a row", table.streak)
    return lines(
        _("Score: **{score}**", score=_worded(table.kind, own)),
        None if table.par is None else _against_par(table.kind, own, -table.par),
        streak if table.streak > 1 and not table.practice else None,
    )


def _against_par(kind: AnyKind, own: Score, par: int) -> str:
    expert = _worded(kind, Score(own.unit, par))
    if own.cost < par:
        return _("🌟 That beats the expert, who {result} from the same seat.", result=expert)
    if own.cost == par:
        return _("⭐ That equals the expert from the same seat.")
    return _("From the same seat, the expert {result}.", result=expert)


def leaderboard(
    game: AnyKind,
    variants: Mapping[int, Variant],
    shown: Variant | None,
    ranking: Sequence[Best],
    company: bool,
) -> Private:
    games = [
        Option(_(kind.view.name), actions.Leaderboard(0, "wins", key, "", PEOPLE), kind is game)
        for key, kind in KINDS.items()
    ]
    menus = [Menu(_("Another game"), games)]
    if len(variants) > 1:
        options = [
            Option(_named(variant), actions.BestsLike(table_id), variant == shown)
            for table_id, variant in variants.items()
        ]
        menus.insert(0, Menu(_("Another variant"), options))
    rows = lines(*_rows(game, ranking)) or _("No bests yet. Finish a game to be the first!")
    title = _named(shown) if shown else _(game.view.name)
    own = [table_id for table_id, variant in variants.items() if variant == shown and ranking]
    post = [[Button(_("Post to channel"), actions.PostBests(table_id))] for table_id in own]
    return Private(cards=[Card(rows, title)], rows=[*(post if company else ()), *menus])


def posted(shown: Variant, ranking: Sequence[Best]) -> Public:
    return Public(cards=[Card(lines(*_rows(shown.kind, ranking)), _named(shown))])


def _named(variant: Variant) -> str:
    seats = ngettext("{n} player", "{n} players", variant.seats) if variant.seats > 1 else None
    return dotted([variant.kind.view.title(variant.options), seats])


def _rows(kind: AnyKind, ranking: Sequence[Best]) -> list[str]:
    names = names_of([best.person for best in ranking])
    return [
        dotted([f"`{best.place}` **{escaped(name)}**", _worded(kind, best.score)])
        for best, name in zip(ranking, names, strict=True)
    ]


def _news(best: Best, ranking: Sequence[Best]) -> str:
    leaders = [each for each in ranking if each.place == 1]
    beaten = leaders == [best] and len(ranking) > 1
    return _("🌟 server best!") if beaten else _("best so far")


def _worded(kind: AnyKind, made: Score) -> str:
    assert kind.bests
    counted = kind.bests.worded(made.unit, made.cost)
    minutes, seconds = divmod(made.seconds, 60)
    time = f"{minutes:.0f}:{seconds:04.1f}" if made.seconds else None
    return dotted([counted, time, _("with undo or hints") if made.helped else None])
