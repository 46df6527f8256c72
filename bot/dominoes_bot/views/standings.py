"""Leaderboards and a person's statistics."""

from collections.abc import Iterable
from dataclasses import astuple, replace
from functools import partial

from dominoes_bot.club.ratings import Rating
from dominoes_bot.club.results import COMPUTER, PEOPLE
from dominoes_bot.club.standings import ORDERS, Leaderboard, Standing, Stats
from dominoes_bot.games import KINDS
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import N_, _, ngettext
from dominoes_bot.ui.screen import (
    Button,
    Card,
    Menu,
    Option,
    Private,
    Row,
    Tone,
    dotted,
    illustrated,
    lines,
    paragraphs,
)
from dominoes_bot.views.names import LEVEL_NAMES, escaped, names_of
from dominoes_bot.views.rating_chart import draw_ratings

ORDER_NAMES = dict(
    zip(ORDERS, (N_("By wins"), N_("By rating"), N_("By points"), N_("By streak")), strict=True)
)
_APART_ROWS = 3


def has_points(game: str) -> bool:
    standings = KINDS[game].standings if game else None
    return not (standings and standings.penalties)


def against_name(against: str) -> str:
    if against in LEVEL_NAMES:
        return _("Against the computer: {level}", level=_(LEVEL_NAMES[against]))
    return _("Against people") if against == PEOPLE else _("Against the computer")


def leaderboard(board: Leaderboard, apart: Leaderboard | None, this_month: str) -> Private:
    """`apart` is the same ranking against the computer, whose top is shown underneath."""
    ranking = board.ranking
    scope = dotted(
        [
            against_name(ranking.against),
            _(KINDS[ranking.game].view.name) if ranking.game else _("All games"),
            _("This month") if ranking.month else _("All time"),
        ]
    )
    empty = _("No results yet of this kind.")
    legend = _legend(row.rating for row in board.rows)
    text = paragraphs(scope, lines(_table(board, board.rows) or empty, legend))
    cards = [Card(text, _("Leaderboard"))]
    if apart and apart.rows:
        top = _table(apart, apart.rows[:_APART_ROWS])
        cards.append(Card(top, against_name(COMPUTER), tone=Tone.QUIET))
    return Private(cards=cards, rows=_controls(board, this_month))


def _table(board: Leaderboard, rows: tuple[Standing, ...]) -> str:
    apart = [board.own] if board.own and board.own not in rows else []
    names = names_of([row.person for row in (*rows, *apart)])
    shown = [_row(board, *each) for each in zip((*rows, *apart), map(escaped, names), strict=True)]
    return lines(*shown[: len(rows)], "…" * len(apart), *shown[len(rows) :])


def _row(board: Leaderboard, row: Standing, name: str) -> str:
    who = _("**{name}** (you)", name=name) if row == board.own else f"**{name}**"
    figures = {
        "rating": _rating(row.rating) if row.rating else None,
        "wins": _record(row.wins, row.losses),
        "points": ngettext("{n} point", "{n} points", row.points)
        if has_points(board.ranking.game)
        else None,
    }
    if board.ranking.by == "streak":
        figures = {"streak": _streak(row)}
    first = figures.pop(board.ranking.by)
    return dotted([f"`{row.place}` {who}", first, *figures.values()])


def _controls(board: Leaderboard, this_month: str) -> list[Row]:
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
    orders = [key for key in ORDERS if key != "points" or has_points(ranking.game)]
    period = _("All time") if ranking.month else _("This month")
    buttons = [Button(period, show(month="" if ranking.month else this_month))]
    if board.pages > 1:
        buttons += [
            Button(_("Previous"), show(board.page - 1), enabled=board.page > 0),
            Button(_("Next"), show(board.page + 1), enabled=board.page + 1 < board.pages),
        ]
    return [
        buttons,
        menu("by", {key: _(ORDER_NAMES[key]) for key in orders}),
        menu("game", games if rated else {"": _("All games")} | games),
        menu("against", opponents, by="wins" if rated else ranking.by),
    ]


def stats(figures: Stats, own: bool) -> Private:
    partner = figures.best_partner
    name, *partners = names_of([figures.person, *([partner.person] if partner else [])])
    pastimes = [
        f"{_(KINDS[game].view.name)} × {count}"
        for game, count in figures.finished.items()
        if KINDS[game].bests
    ]
    if not (figures.records or figures.assisted_wins or pastimes):
        return Private(_("**{name}** has not finished a match here yet.", name=escaped(name)))
    records = [
        lines(
            f"{against_name(against)} · **{_record(record.wins, record.losses)}**",
            _streak(record) if record.wins else None,
        )
        for against in (PEOPLE, *LEVEL_NAMES)
        if (record := figures.records.get(against))
    ]
    biggest = max((record.best_hand for record in figures.records.values()), default=0)
    helped = figures.assisted_wins
    facts = [
        ngettext("{n} win with help", "{n} wins with help", helped) if helped else None,
        _("Biggest hand: {points}", points=biggest) if biggest else None,
        _("Also played: {games}", games=dotted(pastimes)) if pastimes else None,
    ]
    if not own:
        theirs, yours = figures.head_to_head
        facts.append(_("Head to head: you {yours}, them {theirs}", yours=yours, theirs=theirs))
    if partner:
        who, record_together = escaped(partners[0]), _record(partner.wins, partner.losses)
        facts.append(_("Best partner: {name} ({record})", name=who, record=record_together))
    ratings = [
        f"{_(KINDS[game].view.name)} · **{_rating(each)}**"
        for game, each in figures.ratings.items()
    ]
    text = paragraphs(
        lines(f"**{escaped(name)}**", *records),
        lines(*facts),
        lines(*ratings, _legend(figures.ratings.values())),
    )
    if not ratings:
        return Private(cards=[Card(text)])
    curve = figures.curve
    alt = _(
        "Rating in {game}: from {first} to {last}, at best {best}.",
        game=_(KINDS[next(iter(figures.ratings))].view.name),
        first=curve[0],
        last=curve[-1],
        best=max(curve),
    )
    return Private(cards=[illustrated(text, partial(draw_ratings, curve), alt)])


def _record(wins: int, losses: int) -> str:
    won = ngettext("{n} win", "{n} wins", wins)
    lost = ngettext("{n} loss", "{n} losses", losses)
    return f"{won}, {lost}"


def _streak(row: Standing) -> str:
    return _("Best streak {best}, now {now}", best=row.best_streak, now=row.streak)


def _rating(rating: Rating) -> str:
    return f"{rating.shown}{'?' * rating.provisional}"


def _legend(ratings: Iterable[Rating | None]) -> str | None:
    provisional = any(rating and rating.provisional for rating in ratings)
    return _("*A ? marks a provisional rating.*") if provisional else None
