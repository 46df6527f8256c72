"""Leaderboards."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, replace
from typing import NamedTuple

from dominoes_bot.club.calendar import Season
from dominoes_bot.club.ratings import Rating
from dominoes_bot.club.results import COMPUTER, PEOPLE
from dominoes_bot.club.standings import ORDERS, Leaderboard, Standing
from dominoes_bot.games import KINDS
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import N_, _, ngettext
from dominoes_bot.ui.screen import (
    MENU,
    Button,
    Card,
    Menu,
    Option,
    Private,
    Public,
    Row,
    Tone,
    dotted,
    lines,
    paragraphs,
)
from dominoes_bot.views.names import LEVEL_NAMES, escaped, names_of

ORDER_NAMES = {
    "wins": N_("By wins"),
    "rating": N_("By rating"),
    "points": N_("By points"),
    "streak": N_("By streak"),
    "pairs": N_("Pairs"),
}
_APART_ROWS = 3


class Periods(NamedTuple):
    month: str
    seasons: Sequence[Season]

    @property
    def names(self) -> dict[str, str]:
        recent = {season.period: season.name for season in self.seasons[: MENU - 2]}
        return {"": _("All time"), self.month: _("This month")} | recent


def has_points(game: str) -> bool:
    """Those of unlike games are never added up, nor are penalties."""
    standings = KINDS[game].standings if game else None
    return bool(standings and not standings.penalties)


def against_name(against: str) -> str:
    if against in LEVEL_NAMES:
        return _("Against the computer: {level}", level=_(LEVEL_NAMES[against]))
    return _("Against people") if against == PEOPLE else _("Against the computer")


def leaderboard(
    board: Leaderboard, apart: Leaderboard | None, periods: Periods, company: bool
) -> Private:
    """`apart` is the same ranking against the computer, whose top is shown underneath."""
    cards = [_card(board, periods)]
    if apart and apart.rows:
        top = _table(apart, apart.rows[:_APART_ROWS])
        cards.append(Card(top, against_name(COMPUTER), tone=Tone.QUIET))
    return Private(cards=cards, rows=_controls(board, periods, company))


def posted(board: Leaderboard, periods: Periods) -> Public:
    return Public(cards=[_card(board, periods)])


def _card(board: Leaderboard, periods: Periods) -> Card:
    ranking = board.ranking
    scope = dotted(
        [
            against_name(ranking.against),
            _(KINDS[ranking.game].view.name) if ranking.game else _("All games"),
            escaped(periods.names.get(ranking.month, ranking.month)),
        ]
    )
    rows = _table(board, board.rows) or _("No results yet of this kind.")
    legend = legend_for(row.rating for row in board.rows)
    return Card(paragraphs(scope, lines(rows, legend)), _("Leaderboard"))


def _table(board: Leaderboard, rows: tuple[Standing, ...]) -> str:
    apart = [board.own] if board.own and board.own not in rows else []
    names = names_of([row.person for row in (*rows, *apart)])
    shown = [_row(board, *each) for each in zip((*rows, *apart), map(escaped, names), strict=True)]
    return lines(*shown[: len(rows)], "…" * len(apart), *shown[len(rows) :])


def _row(board: Leaderboard, row: Standing, name: str) -> str:
    who = _("**{name}** (you)", name=name) if row == board.own else f"**{name}**"
    if row.partner:
        pair = f"`{row.place}` {who} + **{escaped(names_of([row.partner])[0])}**"
        return dotted([pair, won_and_lost(row.wins, row.losses)])
    figures = {
        "rating": shown_rating(row.rating) if row.rating else None,
        "wins": won_and_lost(row.wins, row.losses),
        "points": ngettext("{n} point", "{n} points", row.points)
        if has_points(board.ranking.game)
        else None,
    }
    if board.ranking.by == "streak":
        figures = {"streak": streaks(row)}
    first = figures.pop(board.ranking.by)
    return dotted([f"`{row.place}` {who}", first, *figures.values()])


def _controls(board: Leaderboard, periods: Periods, company: bool) -> list[Row]:
    ranking = board.ranking

    def show(page: int = 0, **changes: str) -> actions.Leaderboard:
        return actions.Leaderboard(page, *astuple(replace(ranking, **changes)))

    def menu(field: str, names: dict[str, str], **also: str) -> Menu:
        options = [
            Option(name, show(0, **{field: key}, **also), getattr(ranking, field) == key)
            for key, name in names.items()
        ]
        return Menu(next(iter(names.values())), options)

    rated = ranking.by == "rating"  # a rating belongs to one game, and only among people
    games = {key: _(kind.view.name) for key, kind in KINDS.items()}
    opponents = {key: against_name(key) for key in (PEOPLE, COMPUTER, *LEVEL_NAMES)}
    penalties = ranking.game and not has_points(ranking.game)
    orders = [key for key in ORDERS if not (penalties and key == "points")]
    period = _("All time") if ranking.month else _("This month")
    buttons = [Button(period, show(month="" if ranking.month else periods.month))]
    if company and board.rows:
        post = actions.PostLeaderboard(board.page, *astuple(ranking))
        buttons.append(Button(_("Post to channel"), post))
    if board.pages > 1:
        buttons += [
            Button(_("Previous"), show(board.page - 1), enabled=board.page > 0),
            Button(_("Next"), show(board.page + 1), enabled=board.page + 1 < board.pages),
        ]
    return [
        buttons,
        menu("by", {key: _(ORDER_NAMES[key]) for key in orders}),
        menu("game", games if rated or ranking.by == "points" else {"": _("All games")} | games),
        menu("against", opponents, by="wins" if rated else ranking.by),
        *([menu("month", periods.names)] if periods.seasons else ()),
    ]


def won_and_lost(wins: int, losses: int) -> str:
    won = ngettext("{n} win", "{n} wins", wins)
    lost = ngettext("{n} loss", "{n} losses", losses)
    return f"{won}, {lost}"


def streaks(row: Standing) -> str:
    return _("Best streak {best}, now {now}", best=row.best_streak, now=row.streak)


def shown_rating(rating: Rating) -> str:
    return f"{rating.shown}{'?' * rating.provisional}"


def legend_for(ratings: Iterable[Rating | None]) -> str | None:
    provisional = any(rating and rating.provisional for rating in ratings)
    return _("*A ? marks a provisional rating.*") if provisional else None
