"""The table of a hub game in words, for someone who cannot see its picture."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from dominoes_bot.games.hand_by_hand.plates import is_in_play
from dominoes_bot.games.hub.story import on_train, totals
from dominoes_bot.games.words import Names, hand_number_of, tile_counts
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _, all_of, any_of, ngettext
from dominoes_bot.ui.screen import dotted, lines
from dominoes_engine import Tile
from dominoes_engine.hub import Feet, PublicView, SeatView, Trains
from dominoes_engine.hub.layout import Laid

_LAST_TILES = 5  # of each train, which is as many as its row of the picture has room for


def table(public: PublicView, info: TableInfo, reader: int | None) -> str:
    layout = public.layout
    names = info.names
    header = dotted(
        [
            _("Hub {tile}", tile=layout.tiles[0]),
            hand_number_of(public.hand_number, public.rules.rounds),
            _("Pile {count}", count=public.boneyard),
        ]
    )
    if isinstance(layout, Trains):
        rows = _rows(public, layout, names, reader)
        return lines(_open_trains(public, layout, info, reader), *rows, header)
    counts = dotted(tile_counts(names, public.tile_counts, reader))
    return lines(" ".join(_feet(layout)), counts, header, totals(names, public.scores))


def choices_by_train(view: SeatView, layout: Trains, names: Names) -> str:
    """Name the tiles that fit, train by train."""
    plays = view.plays
    choices = []
    for end in layout.ends(view.seat):
        if tiles := [play.tile for play in plays if play.end == end]:
            choices.append(on_train(layout, any_of(tiles), end, names, view.seat))
    return "; ".join(choices)


def whole_trains(layout: Trains, names: Names) -> str:
    return lines(
        *(
            f"{_how_it_ends(layout, train, names, None)} {_as_laid(tiles)}".rstrip()
            for train, tiles in enumerate(layout.trains)
        )
    )


def _open_trains(
    public: PublicView, layout: Trains, info: TableInfo, reader: int | None
) -> str | None:
    """Name the trains that are open to the reader. The channel has those of the seat on turn."""
    seat = public.turn if reader is None else reader
    if seat is None or not is_in_play(public, info):
        return None
    trains = all_of(_name(layout, train, info.names, reader) for train in layout.open_to(seat))
    if seat == reader:
        return _("Open to you: {trains}.", trains=trains)
    return _("Open to {name}: {trains}.", name=info.names[seat], trains=trains)


def _name(layout: Trains, train: int, names: Names, reader: int | None) -> str:
    if train == layout.mexican:
        return _("the Mexican train")
    return _("your train") if train == reader else _("{name}'s train", name=names[train])


def _rows(public: PublicView, layout: Trains, names: Names, reader: int | None) -> Iterator[str]:
    """Give each seat one line, as the picture does. Eight names told thrice would not fit."""
    for seat, count in enumerate(public.tile_counts):
        standing = ngettext(
            "{n} tile in hand, total {score}.",
            "{n} tiles in hand, total {score}.",
            count,
            score=public.scores[seat],
        )
        yield f"{_train(layout, seat, names, reader)} {standing}"
    yield _train(layout, layout.mexican, names, reader)


def _train(layout: Trains, train: int, names: Names, reader: int | None) -> str:
    ending = _how_it_ends(layout, train, names, reader)
    tiles = layout.trains[train]
    return f"{ending} ({_last_tiles(tiles)})" if tiles else ending


@lru_cache(maxsize=256)  # a move changes only one train
def _last_tiles(train: tuple[Laid, ...]) -> str:
    earlier = "… " if len(train) > _LAST_TILES else ""
    return earlier + _as_laid(train[-_LAST_TILES:])


def _how_it_ends(layout: Trains, train: int, names: Names, reader: int | None) -> str:
    number = layout.tip(train)
    if train == layout.mexican:
        return _("The Mexican train ends in {number}.", number=number)
    is_marked = train in layout.marked
    if train == reader and is_marked:
        return _("Your train ends in {number}, and is marked.", number=number)
    if train == reader:
        return _("Your train ends in {number}.", number=number)
    name = names[train]
    if is_marked:
        return _("{name}'s train ends in {number}, and is marked.", name=name, number=number)
    return _("{name}'s train ends in {number}.", name=name, number=number)


def _feet(layout: Feet) -> Iterator[str]:
    if not layout.owed:
        if layout.tips:
            yield _("Open ends: {ends}.", ends=_ends(layout.tips))
        return
    toes = layout.toes
    yield _(
        "Only the {tile} is open. Toes: {laid} of {count}.",
        tile=Tile(layout.foot, layout.foot),
        laid=len(toes),
        count=len(toes) + layout.owed,
    )
    if layout.tips:
        yield _("Ends that must wait: {ends}.", ends=_ends(layout.tips))


def _ends(tips: Iterable[Laid]) -> str:
    in_order = sorted(tips, key=lambda tip: tip.outer)
    numbers = ", ".join(str(tip.outer) for tip in in_order)
    return f"{numbers} ({_as_laid(in_order)})"


def _as_laid(tiles: Iterable[Laid]) -> str:
    return ", ".join(f"{laid.inner}|{laid.outer}" for laid in tiles)
