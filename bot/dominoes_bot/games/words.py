"""What several games say alike."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import groupby

from dominoes_bot.pictures.png import Strip
from dominoes_bot.pictures.verdict import Shown, draw_verdict
from dominoes_bot.ui.language import _, all_of, any_of, ngettext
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


def holding(names: Sequence[str], counts: Sequence[int]) -> list[str]:
    return [
        ngettext("{name} has {n} tile", "{name} has {n} tiles", count, name=name)
        for name, count in zip(names, counts, strict=True)
    ]


def drew_and_played(drawn: Sequence[Tile]) -> str:
    return ngettext(
        "You drew {tiles} and played it.",
        "You drew {tiles}, and played the last.",
        len(drawn),
        tiles=all_of(drawn),
    )


def hand_sizes(sizes: Collection[int]) -> str:
    if len(set(sizes)) > 1:
        return _("up to {n} tiles each", n=max(sizes))
    return ngettext("{n} tile each", "{n} tiles each", max(sizes))


def dealt(sizes: Mapping[int, int]) -> str:
    """Given the tiles each, by the number of players."""
    runs = [(size, [*tables]) for size, tables in groupby(sizes, sizes.__getitem__)]
    if len(runs) == 1:
        return ngettext("Each player gets {n} tile.", "Each player gets {n} tiles.", runs[0][0])
    if [tables for _size, tables in runs] == [[2], [3, 4]]:
        facts = {"two": sizes[2], "more": sizes[3]}
        return _("Each player gets {two} tiles, or {more} with three or four.", **facts)
    spans = ((size, f"{first}–{more[-1]}" if more else first) for size, (first, *more) in runs)
    deals = (_("{tiles} for {players} players", tiles=size, players=span) for size, span in spans)
    return _("Tiles each: {deals}.", deals=all_of(deals))


def bulleted(points: Iterable[str | None]) -> str:
    return lines(*(f"- {point}" for point in points if point))


def numbered(points: Iterable[str | None]) -> str:
    return lines(*(f"{number}. {point}" for number, point in enumerate(filter(None, points), 1)))


def verdict(tiles: tuple[Tile, Tile], ends: Sequence[str | None], top: int) -> Callable[[], Strip]:
    """The move played and the better one, each with where it goes if that differs."""
    ends = ends if ends[0] != ends[1] else (None, None)
    labels = (
        _("Played: on {end}", end=ends[0]) if ends[0] else _("Played"),
        _("Better: on {end}", end=ends[1]) if ends[1] else _("Better"),
    )
    played, better = map(Shown, tiles, labels)
    return partial(draw_verdict, played, better, top)
