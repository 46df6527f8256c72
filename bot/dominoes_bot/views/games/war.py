"""The look of War."""

from collections.abc import Sequence

from dominoes_bot.model.table import Setup
from dominoes_bot.pictures.war import draw_war
from dominoes_bot.views.games.face import Scene
from dominoes_bot.views.games.pastime import Pastime, undealt
from dominoes_bot.views.language import N_, _, any_of, ngettext
from dominoes_bot.views.screen import Button, Row, Style, dotted, lines
from dominoes_engine.pastimes.war import SHORT_GAME, Move, PublicView, War

_LABELS = {Move.ONE: N_("Turn a trick"), Move.TEN: N_("Turn ten"), Move.PLAY_OUT: N_("Play it out")}


class WarFace(Pastime[PublicView]):
    name = N_("War")
    example_moves = 1

    def title(self, setup: Setup) -> str:
        war = _war(setup)
        sets = ngettext("{n} set", "{n} sets", war.sets) if war.sets > 1 else None
        return dotted([_("Short War") if war.short else _(self.name), sets])

    def rules(self, setup: Setup) -> str:
        return lines(
            _(
                "The tiles are dealt into face-down rows. The leader turns one up, and then so does"
                " everyone else. The last tile to show one of the leader's numbers takes the trick,"
                " and its player leads the next. Run out of tiles and you are out."
            ),
            _("After {tricks} tricks, whoever has the most tiles wins.", tricks=SHORT_GAME)
            if _war(setup).short
            else _("Take every tile to win."),
            _("It is all luck, so anyone seated may turn the tiles for the whole table."),
        )

    def variations(self) -> str:
        return _(
            "`/dominoes war` seats two to eight people or computers, with up to three sets. A short"
            " game stops after {tricks} tricks.",
            tricks=SHORT_GAME,
        )

    def draw(self, public: PublicView, labels: tuple[str, ...]) -> bytes:
        return draw_war(public, labels)

    def described(self, public: PublicView, names: tuple[str, ...]) -> str:
        sizes = dotted(
            ngettext("{name} has {n} tile", "{name} has {n} tiles", size, name=name)
            for name, size in zip(names, public.row_sizes, strict=True)
        )
        if not (trick := public.last):
            return sizes
        (leader, lead), *others = zip(trick.seats, trick.tiles, strict=True)
        return lines(
            _("{name} led {tile}.", name=names[leader], tile=lead),
            *(_("{name} turned {tile}.", name=names[seat], tile=tile) for seat, tile in others),
            sizes,
        )

    def story(self, public: PublicView, scene: Scene) -> str:
        return _latest(public, scene.names)

    def controls(self, public: PublicView, scene: Scene) -> Sequence[Row]:
        return [
            [
                Button(_(_LABELS[move]), scene.action("move", n), Style.PLAIN if n else Style.MAIN)
                for n, move in enumerate(Move)
            ]
        ]


def _war(setup: Setup) -> War:
    war = undealt(setup)
    assert isinstance(war, War)
    return war


def _latest(public: PublicView, names: tuple[str, ...]) -> str:
    if not (trick := public.last):
        aside = ngettext(
            "{n} tile is set aside, to make the rows even.",
            "{n} tiles are set aside, to make the rows even.",
            public.aside,
        )
        return lines(
            _("The last tile turned that shows one of the leader's numbers takes the trick."),
            aside if public.aside else None,
        )
    facts = {
        "number": public.tricks,
        "name": names[trick.taker],
        "tile": trick.tiles[trick.seats.index(trick.taker)],
        "numbers": any_of(trick.lead_numbers),
    }
    if trick.taker == trick.seats[0]:
        taken = _("Trick {number}: nobody else showed {numbers}, so **{name}** takes it.", **facts)
    else:
        taken = _("Trick {number}: {tile} matched last, so **{name}** takes it.", **facts)
    stopped = public.tricks >= public.limit
    return lines(taken, _("That was the last trick, so most tiles wins.") if stopped else None)
