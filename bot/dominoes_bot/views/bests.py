"""Bests: under a result, and as a leaderboard."""

from collections.abc import Mapping, Sequence

from dominoes_bot.model.bests import Best, Score, Unit
from dominoes_bot.model.results import PEOPLE
from dominoes_bot.model.scores import Variant, score
from dominoes_bot.model.table import Person, Table
from dominoes_bot.views.games import FACES
from dominoes_bot.views.language import _, ngettext
from dominoes_bot.views.names import escaped, name_of
from dominoes_bot.views.screen import (
    Card,
    Menu,
    Option,
    Private,
    action,
    dotted,
    lines,
    paragraphs,
)


def under_result(table: Table) -> str:
    """The score of someone playing alone, and how the table's scores stand in the server."""
    own = score(table, 0) if table.solitaire else None
    daily = Variant.of(table).daily
    practice = daily and all(best.table_id != table.id for best in table.bests)
    heading = _("**Results of this deal**") if daily else _("**Bests**")
    rivals = len(table.bests) > 1
    rows = [
        dotted(
            [_row(best), _news(best, rivals) if best.table_id == table.id and not daily else None]
        )
        for best in table.bests
    ]
    return paragraphs(
        lines(
            _("Score: **{score}**", score=_worded(own)) if own else None,
            _("This was practice: only the first attempt at a daily deal counts.")
            if practice
            else None,
        ),
        lines(heading, *rows) if rows else None,
    )


def leaderboard(
    game: str, variants: Mapping[int, Variant], shown: Variant | None, ranking: Sequence[Best]
) -> Private:
    games = [
        Option(_(face.name), action("leaderboard", 0, "wins", key, "", PEOPLE), key == game)
        for key, face in FACES.items()
    ]
    menus = [Menu(_("Another game"), games)]
    if len(variants) > 1:
        options = [
            Option(_named(variant), action("bests", table_id), variant == shown)
            for table_id, variant in variants.items()
        ]
        menus.insert(0, Menu(_("Another variant"), options))
    rows = lines(*map(_row, ranking)) or _("No bests yet. Finish a game to be the first!")
    title = _named(shown) if shown else _(FACES[game].name)
    return Private(cards=[Card(rows, title)], rows=menus)


def _named(variant: Variant) -> str:
    seats = ngettext("{n} player", "{n} players", variant.seats) if variant.seats > 1 else None
    return dotted([FACES[variant.setup.game].title(variant.setup), seats])


def _row(best: Best) -> str:
    name = escaped(name_of(Person(best.user_id, best.name), best.place))
    return dotted([f"`{best.place}` **{name}**", _worded(best.score)])


def _news(best: Best, rivals: bool) -> str:
    return _("🌟 server best!") if best.place == 1 and rivals else _("⭐ personal best!")


def _worded(made: Score) -> str:
    minutes, seconds = divmod(made.seconds, 60)
    time = f"{minutes:.0f}:{seconds:04.1f}" if made.seconds else None
    return dotted([_counted(made), time, _("with undo or hints") if made.helped else None])


def _counted(made: Score) -> str:
    n = made.count
    match made.unit:
        case Unit.TRICKS:
            return ngettext("won in {n} trick", "won in {n} tricks", n)
        case Unit.TILES_LEFT:
            return ngettext("{n} tile left", "{n} tiles left", n) if n else _("cleared")
        case Unit.TURNS:
            return ngettext("{n} turn", "{n} turns", n)
        case Unit.MISTAKES:
            return ngettext("{n} mistake", "{n} mistakes", n) if n else _("no mistakes")
        case Unit.TILES:
            return ngettext("{n} tile", "{n} tiles", n)
        case Unit.PAIRS:
            return ngettext("{n} pair", "{n} pairs", n)
        case Unit.CARDS:
            return ngettext("{n} card", "{n} cards", n)
