"""Small pieces of text that several games put together in the same way."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby

from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _, all_of, ngettext
from dominoes_bot.ui.screen import dotted, lines
from dominoes_engine.tiles import Tile

Names = Sequence[str]  # one for each seat


def tiles_text(tiles: Iterable[Tile]) -> str:
    return ", ".join(map(str, tiles))


def as_sentence(headline: str) -> str:
    """End a picture's headline with a full stop, unless it has a mark of its own."""
    return headline if headline.endswith("!") else f"{headline}."


def tile_counts(names: Names, counts: Sequence[int], reader: int | None = None) -> list[str]:
    """Say how many tiles each seat has."""
    return [
        ngettext("You have {n} tile", "You have {n} tiles", count)
        if seat == reader
        else ngettext("{name} has {n} tile", "{name} has {n} tiles", count, name=names[seat])
        for seat, count in enumerate(counts)
    ]


def seat_notes(info: TableInfo) -> str:
    """Give the notes on a picture's plates: a computer's level, or that someone has gone."""
    noted = zip(info.names, info.notes, strict=True)
    return dotted(f"{name}: {note}" for name, note in noted if note)


def hand_number_of(number: int, count: int) -> str:
    return _("hand {number} of {count}", number=number, count=count)


def hand_sizes(sizes: Collection[int]) -> str:
    """Say in a few words what each player is dealt, given that for each size of table."""
    if len(set(sizes)) > 1:
        return _("up to {n} tiles each", n=max(sizes))
    return ngettext("{n} tile each", "{n} tiles each", max(sizes))


def dealt(sizes: Mapping[int, int]) -> str:
    """Say in a sentence what each player is dealt, given that by the number of players."""
    runs = [(size, list(tables)) for size, tables in groupby(sizes, lambda players: sizes[players])]
    if len(runs) == 1:
        size = max(sizes.values())
        return ngettext("Each player gets {n} tile.", "Each player gets {n} tiles.", size)
    if [tables for _size, tables in runs] == [[2], [3, 4]]:
        return _(
            "Each player gets {two} tiles, or {more} with three or four.",
            two=sizes[2],
            more=sizes[3],
        )
    deals = (
        _("{tiles} for {players} players", tiles=size, players=_span(tables))
        for size, tables in runs
    )
    return _("Tiles each: {deals}.", deals=all_of(deals))


def _span(numbers: Sequence[int]) -> str:
    return f"{numbers[0]}–{numbers[-1]}" if len(numbers) > 1 else str(numbers[0])


def bulleted(points: Iterable[str]) -> str:
    return lines(*(f"- {point}" for point in points))


def numbered(points: Iterable[str]) -> str:
    return lines(*(f"{number}. {point}" for number, point in enumerate(points, 1)))
