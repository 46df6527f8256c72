"""The screens of the leaderboards, and of the bests at pastimes."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, replace

from dominoes_bot.chat.views import bests
from dominoes_bot.chat.views.names import (
    LEVEL_NAMES,
    escaped,
    names_of,
    provisional_legend,
    won_and_lost,
    written_name,
)
from dominoes_bot.club.bests import Variant
from dominoes_bot.club.ratings import Rating
from dominoes_bot.club.results import COMPUTER, PEOPLE
from dominoes_bot.features.standings import actions
from dominoes_bot.features.standings.model import Leaderboard, Periods, Standing, has_points
from dominoes_bot.features.standings.service import BestsBoard
from dominoes_bot.games import KINDS
from dominoes_bot.model.kind import AnyKind
from dominoes_bot.model.table import Best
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

ORDER_NAMES = {
    "wins": N_("By wins"),
    "rating": N_("By rating"),
    "points": N_("By points"),
    "streak": N_("By streak"),
    "pairs": N_("Pairs"),
}
_ROWS_BELOW = 3  # of the board against the computer


def shown(
    board: Leaderboard, below: Leaderboard | None, periods: Periods, company: bool
) -> Private:
    """`below` is the same ranking against the computer, whose top is shown underneath."""
    cards = [_card(board, periods)]
    if below and below.rows:
        top = _listed(below, below.rows[:_ROWS_BELOW])
        cards.append(Card(top, against_name(COMPUTER), tone=Tone.QUIET))
    return Private(cards=cards, rows=[_buttons(board, periods, company), *_menus(board, periods)])


def posted(board: Leaderboard, periods: Periods) -> Public:
    return Public(cards=[_card(board, periods)])


def shown_bests(game: AnyKind, board: BestsBoard, company: bool) -> Private:
    rows: list[Row] = []
    for table_id, variant in board.variants.items():
        if variant == board.shown and board.ranking and company:
            rows.append([Button(_("Post to channel"), actions.PostBests(table_id))])
    if len(board.variants) > 1:
        variants = [
            Option(_variant_name(variant), actions.BestsLike(table_id), variant == board.shown)
            for table_id, variant in board.variants.items()
        ]
        rows.append(Menu(_("Another variant"), variants))
    games = [
        Option(_(kind.view.name), actions.Leaderboard(0, "wins", key, "", PEOPLE), kind is game)
        for key, kind in KINDS.items()
    ]
    rows.append(Menu(_("Another game"), games))
    text = lines(*bests.ranking_lines(game, board.ranking))
    title = _variant_name(board.shown) if board.shown else _(game.view.name)
    card = Card(text or _("No bests yet. Finish a game to be the first!"), title)
    return Private(cards=[card], rows=rows)


def posted_bests(variant: Variant, ranking: Sequence[Best]) -> Public:
    return Public(
        cards=[Card(lines(*bests.ranking_lines(variant.kind, ranking)), _variant_name(variant))]
    )


def against_name(against: str) -> str:
    if against in LEVEL_NAMES:
        return _("Against the computer: {level}", level=_(LEVEL_NAMES[against]))
    return _("Against people") if against == PEOPLE else _("Against the computer")


def streaks(row: Standing) -> str:
    return _("Best streak {best}, now {now}", best=row.best_streak, now=row.streak)


def shown_rating(rating: Rating) -> str:
    return f"{rating.shown}?" if rating.provisional else str(rating.shown)


def legend_for(ratings: Iterable[Rating | None]) -> str | None:
    provisional = any(rating and rating.provisional for rating in ratings)
    return provisional_legend() if provisional else None


def _variant_name(variant: Variant) -> str:
    seats = ngettext("{n} player", "{n} players", variant.seats) if variant.seats > 1 else None
    return dotted([variant.kind.view.title(variant.options), seats])


def _period_names(periods: Periods) -> dict[str, str]:
    names = {"": _("All time"), periods.this_month: _("This month")}
    recent = periods.seasons[: MENU - len(names)]
    return names | {season.period: season.name for season in recent}


def _card(board: Leaderboard, periods: Periods) -> Card:
    ranking = board.ranking
    scope = [
        against_name(ranking.against),
        _(KINDS[ranking.game].view.name) if ranking.game else _("All games"),
        escaped(_period_names(periods).get(ranking.month, ranking.month)),
    ]
    rows = _listed(board, board.rows) or _("No results yet of this kind.")
    legend = legend_for(row.rating for row in board.rows)
    return Card(paragraphs(dotted(scope), lines(rows, legend)), _("Leaderboard"))


def _listed(board: Leaderboard, rows: Sequence[Standing]) -> str:
    """List some rows, and after a gap the reader's own if it is not among them."""
    own_is_apart = board.own is not None and board.own not in rows
    if board.own and own_is_apart:
        rows = [*rows, board.own]
    names = names_of([row.person for row in rows])
    listed = [_row(board, row, escaped(name)) for row, name in zip(rows, names, strict=True)]
    if own_is_apart:
        listed.insert(-1, "…")
    return lines(*listed)


def _row(board: Leaderboard, row: Standing, name: str) -> str:
    who = _("**{name}** (you)", name=name) if row == board.own else f"**{name}**"
    record = won_and_lost(row.wins, row.losses)
    if row.partner:
        return dotted([f"`{row.place}` {who} + **{written_name(row.partner)}**", record])
    if board.ranking.by == "streak":
        return dotted([f"`{row.place}` {who}", streaks(row)])
    points = ngettext("{n} point", "{n} points", row.points)
    figures = {
        "rating": shown_rating(row.rating) if row.rating else None,
        "wins": record,
        "points": points if has_points(board.ranking.game) else None,
    }
    ranked_by = figures.pop(board.ranking.by)
    return dotted([f"`{row.place}` {who}", ranked_by, *figures.values()])


def _showing(board: Leaderboard, page: int = 0, **changes: str) -> actions.Leaderboard:
    """Make the action that shows this board again, with these changes to its ranking."""
    return actions.Leaderboard(page, *astuple(replace(board.ranking, **changes)))


def _buttons(board: Leaderboard, periods: Periods, company: bool) -> list[Button]:
    if board.ranking.month:
        buttons = [Button(_("All time"), _showing(board, month=""))]
    else:
        buttons = [Button(_("This month"), _showing(board, month=periods.this_month))]
    if company and board.rows:
        post = actions.PostLeaderboard(board.page, *astuple(board.ranking))
        buttons.append(Button(_("Post to channel"), post))
    for season in periods.seasons:
        if season.period == board.ranking.month:
            buttons.append(Button(_("Season points"), actions.ShowSeason(season.id)))
    if board.pages > 1:
        before = board.page - 1
        after = board.page + 1
        buttons.append(Button(_("Previous"), _showing(board, before), enabled=before >= 0))
        buttons.append(Button(_("Next"), _showing(board, after), enabled=after < board.pages))
    return buttons


def _menus(board: Leaderboard, periods: Periods) -> list[Menu]:
    ranking = board.ranking

    def menu(field: str, names: dict[str, str], **also: str) -> Menu:
        options = [
            Option(name, _showing(board, 0, **{field: key}, **also), getattr(ranking, field) == key)
            for key, name in names.items()
        ]
        return Menu(options[0].label, options)

    orders = {key: _(name) for key, name in ORDER_NAMES.items()}
    if ranking.game and not has_points(ranking.game):
        del orders["points"]
    games = {key: _(kind.view.name) for key, kind in KINDS.items()}
    if ranking.by not in ("rating", "points"):  # which each belong to one game
        games = {"": _("All games")} | games
    opponents = {key: against_name(key) for key in (PEOPLE, COMPUTER, *LEVEL_NAMES)}
    # There are ratings only among people, so another opponent leaves that order.
    by_then = "wins" if ranking.by == "rating" else ranking.by
    menus = [menu("by", orders), menu("game", games), menu("against", opponents, by=by_then)]
    if periods.seasons:
        menus.append(menu("month", _period_names(periods)))
    return menus
