"""What line games and hub games say alike."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

from dominoes_bot.pictures.png import Strip
from dominoes_bot.pictures.verdict import Shown, draw_verdict
from dominoes_bot.ui.language import _, any_of
from dominoes_bot.ui.screen import lines
from dominoes_engine.tiles import Tile


def tiles_text(tiles: Iterable[Tile]) -> str:
    return ", ".join(map(str, tiles))


def own_tiles(hand: Iterable[Tile], playable: Collection[Tile] | None) -> str:
    """`playable` is None when it is not their turn."""
    held = _("Your tiles: {tiles}.", tiles=tiles_text(hand))
    if playable:
        return held + " " + _("Your turn: you can play {tiles}.", tiles=any_of(playable))
    return held if playable is None else held + " " + _("Your turn: nothing fits, so draw.")


def bulleted(points: Iterable[str | None]) -> str:
    return lines(*(f"- {point}" for point in points if point))


def numbered(points: Iterable[str | None]) -> str:
    return lines(*(f"{number}. {point}" for number, point in enumerate(filter(None, points), 1)))


def verdict(tiles: tuple[Tile, Tile], ends: Sequence[str | None], top: int) -> Callable[[], Strip]:
    """The move played and the better one, each with where it goes."""
    labels = (
        _("Played: on {end}", end=ends[0]) if ends[0] else _("Played"),
        _("Better: on {end}", end=ends[1]) if ends[1] else _("Better"),
    )
    played, better = map(Shown, tiles, labels)
    return partial(draw_verdict, played, better, top)
