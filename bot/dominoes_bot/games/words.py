"""What line games and hub games say alike."""

from collections.abc import Collection, Iterable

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


def mistake(hand: int, cost: float, played: str, better: str, why: str) -> tuple[str, str]:
    """A title and a text."""
    points = round(cost, 1 if cost < 10 else None)
    return _("Hand {number}: about {points} points", number=hand, points=points), lines(
        _("You played {move}.", move=played),
        _("Better was **{move}**: {reasons}.", move=better, reasons=why),
    )


def bulleted(points: Iterable[str | None]) -> str:
    return lines(*(f"- {point}" for point in points if point))


def numbered(points: Iterable[str | None]) -> str:
    return lines(*(f"{number}. {point}" for number, point in enumerate(filter(None, points), 1)))
