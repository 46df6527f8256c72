"""What a hub game adds to the story of a hand, and its table in words."""

from collections.abc import Iterator, Sequence

from dominoes_bot.games.hand_by_hand.plates import is_in_play
from dominoes_bot.games.hand_by_hand.story import Step, Story
from dominoes_bot.games.words import Names, tile_counts, tiles_text
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _, ngettext
from dominoes_bot.ui.screen import dotted, lines
from dominoes_engine import Tile
from dominoes_engine.hub import MEXICAN, Feet, HandResult, PublicView, Trains, train_of


class HubStory(Story[PublicView]):
    def is_automatic(self, step: Step) -> bool:
        """Nobody is asked to draw or pass, nor as a rule to play the tile that they drew."""
        return step.draws > 0 or step.passed

    def name_plays(self, step: Step) -> str:
        tiles = super().name_plays(step)
        layout = self.public.layout
        end = step.plays[0].end
        assert end
        if not isinstance(layout, Trains) or end == train_of(step.seat):
            return tiles
        return on_train(layout, tiles, end, self.info.names, self.reader)


def on_train(layout: Trains, tiles: str, end: str, names: Names, reader: int | None) -> str:
    """Add to the names of some tiles the train that they go on."""
    if end == MEXICAN:
        return _("{tiles} on the Mexican", tiles=tiles)
    owner = layout.train_at(end)
    if owner == reader:
        return _("{tiles} on your train", tiles=tiles)
    return _("{tiles} on {name}'s train", tiles=tiles, name=names[owner])


def warning(public: PublicView, info: TableInfo) -> str | None:
    """Say what must be played next if the choice is not free, or why the hand has to block."""
    layout = public.layout
    in_play = is_in_play(public, info)
    if isinstance(layout, Trains):
        if in_play and layout.open_double is not None:
            return _("The {tile} must be covered.", tile=layout.tiles[-1])
        return None
    double = Tile(layout.foot, layout.foot)
    has_blocked = public.reveal is not None and public.reveal.went_out is None
    if layout.stranded and (in_play or has_blocked):
        return _(
            "🔒 Too few tiles are left for the toes of {tile}, so the boneyard is drawn out and the"
            " hand blocks.",
            tile=double,
        )
    if in_play and layout.owed:
        return ngettext(
            "The {tile} needs {n} more toe.",
            "The {tile} needs {n} more toes.",
            layout.owed,
            tile=double,
        )
    return None


def headline(result: HandResult) -> str:
    """Say what players call the way in which a hand ended."""
    return _("Blocked") if result.went_out is None else _("Domino!")


def reveal(result: HandResult, names: Names) -> str:
    """Turn every hand over, and give what each costs."""
    if result.went_out is None:
        how = _("Nobody can play.")
    else:
        how = _("{name} went out.", name=names[result.went_out])
    held = (
        f"{name}: {tiles_text(tiles)} = {points}"
        for name, tiles, points in zip(names, result.hands, result.points, strict=True)
        if tiles
    )
    return lines(f"{headline(result)} {how}", *held, _totals(names, result.scores))


def described(public: PublicView, names: Names) -> str:
    """Say what the board's picture shows, for someone who cannot see it."""
    layout = public.layout
    counts = [*tile_counts(names, public.tile_counts), _("Boneyard {count}", count=public.boneyard)]
    return lines(
        " ".join(_trains(layout, names)) if isinstance(layout, Trains) else _open_ends(layout),
        dotted(counts),
        _totals(names, public.scores),
    )


def _trains(layout: Trains, names: Names) -> Iterator[str]:
    for seat, name in enumerate(names):
        number = layout.tip(seat)
        if seat in layout.marked:
            yield _("{name}'s train ends in {number}, and is marked.", name=name, number=number)
        else:
            yield _("{name}'s train ends in {number}.", name=name, number=number)
    yield _("The Mexican train ends in {number}.", number=layout.tip(layout.mexican))


def _open_ends(layout: Feet) -> str | None:
    numbers = sorted(tip.outer for tip in layout.tips)
    return _("Open ends: {ends}.", ends=", ".join(map(str, numbers))) if numbers else None


def _totals(names: Names, scores: Sequence[int]) -> str:
    each = (f"{name} {score}" for name, score in zip(names, scores, strict=True))
    return _("Totals, lowest wins: {scores}.", scores=", ".join(each))
