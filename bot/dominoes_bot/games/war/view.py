"""The screens of War."""

from collections.abc import Sequence
from dataclasses import dataclass

from dominoes_bot.games.pastime import PastimeView, begun
from dominoes_bot.games.war.picture import draw_war
from dominoes_bot.games.words import tile_counts
from dominoes_bot.ui.game_view import Billing, Group, TableInfo
from dominoes_bot.ui.language import N_, _, any_of, ngettext
from dominoes_bot.ui.screen import Button, Row, Screen, Style, dotted, lines
from dominoes_engine.game import Game
from dominoes_engine.pastimes.war import SHORT_GAME, Move, PublicView, Trick, War

_LABELS = {Move.ONE: N_("Turn a trick"), Move.TEN: N_("Turn ten"), Move.PLAY_OUT: N_("Play it out")}


@dataclass(frozen=True)
class Options:
    sets: int = 1
    short: bool = False


class WarView(PastimeView[Options, PublicView, PublicView]):
    name = N_("War")
    billing = Billing(Group.PASTIME, N_("All luck, for the very youngest"), minutes=3)
    in_brief = N_("Everyone turns up a tile. The last one to match the first takes them all.")

    def title(self, options: Options) -> str:
        sets = ngettext("{n} set", "{n} sets", options.sets) if options.sets > 1 else None
        return dotted([_("Short War") if options.short else _(self.name), sets])

    def rules(self, options: Options) -> str:
        if options.short:
            goal = _("After {tricks} tricks, whoever has the most tiles wins.", tricks=SHORT_GAME)
        else:
            goal = _("Take every tile to win.")
        return lines(
            _(
                "The tiles are dealt into face-down rows. The leader turns one up, and then so does"
                " everyone else. The last tile to show one of the leader's numbers takes the trick,"
                " and its player leads the next. Run out of tiles and you are out."
            ),
            goal,
            _("It is all luck, so anyone seated may turn the tiles for the whole table."),
            _("*A trick is one tile from each player.*"),
        )

    def variations(self) -> str:
        return _(
            "`/dominoes war` seats two to eight people or computers, with up to three sets. A short"
            " game stops after {tricks} tricks.",
            tricks=SHORT_GAME,
        )

    def example(self, options: Options) -> Game[Move, PublicView, PublicView]:
        return begun(War(2, options.sets, options.short), Move.ONE)

    def hand(self, view: PublicView, info: TableInfo, focus: int | None) -> Screen:
        return self.board(view, info)

    def draw(self, public: PublicView, info: TableInfo) -> bytes:
        return draw_war(public, info)

    def described(self, public: PublicView, names: tuple[str, ...]) -> str:
        sizes = dotted(tile_counts(names, public.row_sizes))
        if not (trick := public.last):
            return sizes
        (leader, lead), *others = zip(trick.seats, trick.tiles, strict=True)
        return lines(
            _("{name} started with {tile}.", name=names[leader], tile=lead),
            *(_("{name} turned {tile}.", name=names[seat], tile=tile) for seat, tile in others),
            sizes,
        )

    def standing(self, public: PublicView, info: TableInfo) -> str:
        if public.limit != SHORT_GAME or not public.last:
            return ""
        return _("trick {number} of {count}", number=public.tricks, count=public.limit)

    def story(self, public: PublicView, info: TableInfo) -> str:
        if not public.last:
            return _before_the_first_trick(public)
        told = _who_took(public.last, public.tricks, info.names)
        if public.tricks >= public.limit:
            return lines(told, _("That was the last trick, so most tiles wins."))
        return told

    def controls(self, public: PublicView, info: TableInfo) -> Sequence[Row]:
        buttons = [
            Button(_(_LABELS[move]), info.move(place), Style.MAIN if place == 0 else Style.PLAIN)
            for place, move in enumerate(Move)
        ]
        return [buttons]


def _before_the_first_trick(public: PublicView) -> str:
    rule = _("The last tile turned that shows one of the leader's numbers takes the trick.")
    if not public.aside:
        return rule
    aside = ngettext(
        "{n} tile is set aside, to make the rows even.",
        "{n} tiles are set aside, to make the rows even.",
        public.aside,
    )
    return lines(rule, aside)


def _who_took(trick: Trick, number: int, names: tuple[str, ...]) -> str:
    if trick.taker == trick.seats[0]:
        return _(
            "Trick {number}: nobody else showed {numbers}, so **{name}** takes it.",
            number=number,
            numbers=any_of(trick.lead_numbers),
            name=names[trick.taker],
        )
    return _(
        "Trick {number}: {tile} matched last, so **{name}** takes it.",
        number=number,
        tile=trick.tile_of(trick.taker),
        name=names[trick.taker],
    )
