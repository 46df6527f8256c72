"""The board of a hub game, and one seat's side of it."""

from collections.abc import Callable, Sequence
from functools import partial

from dominoes_bot.games.hub import story
from dominoes_bot.games.hub.picture.reveal import draw_reveal
from dominoes_bot.games.hub.picture.table import draw_table, plates
from dominoes_bot.games.words import own_tiles, tiles_text
from dominoes_bot.pictures.png import Strip
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import (
    MENU,
    ROW,
    Button,
    Card,
    Menu,
    Option,
    Row,
    Screen,
    Style,
    dotted,
    illustrated,
    in_rows,
    lines,
)
from dominoes_engine import Tile
from dominoes_engine.hub import MEXICAN, HandResult, Play, PublicView, SeatView, Trains, train_of

_MOST_BUTTONS = (ROW - 1) * ROW  # the last row is the table's own


def board(public: PublicView, info: TableInfo) -> Card:
    text = lines(story.news(public, info), story.demand(public), info.status)
    if public.reveal:
        return reveal(public, info, public.reveal, text, info.title)
    alt = story.described(public, info.names)
    return illustrated(text, partial(draw_table, public, info), alt, info.title)


def hand(view: SeatView, info: TableInfo, focus: int | None) -> Screen:
    public, plays = view.public, () if info.over else view.plays
    text = lines(story.news(public, info, view), story.demand(public), info.status)
    if public.reveal:
        return Screen(cards=[reveal(public, info, public.reveal, text)])
    focused = view.hand[focus : focus + 1] if focus is not None else ()
    if ways := {n: play for n, play in enumerate(plays) if play.tile in focused}:
        ends = [Button(_end(view, info, way), info.move(n), Style.MAIN) for n, way in ways.items()]
        text = _("Where does {tile} go?", tile=focused[0])
        rows = in_rows(ends, 1 if len(ends) < 3 else 2 if len(ends) < 7 else 3)
        return Screen(cards=[card(view, info, text, [*focused])], rows=rows)
    playable = [*dict.fromkeys(play.tile for play in plays)]
    return Screen(
        cards=[card(view, info, text, playable or None)], rows=_tiles(view, info, playable)
    )


def card(
    view: SeatView,
    info: TableInfo,
    text: str,
    playable: list[Tile] | None,
    title: str = "",
    under: Callable[[], Strip] | None = None,
) -> Card:
    alt = lines(own_tiles(view.hand, playable), story.described(view.public, info.names))
    return illustrated(
        text, partial(draw_table, view.public, info, view, playable, under), alt, title
    )


def reveal(
    public: PublicView, info: TableInfo, result: HandResult, text: str, title: str = ""
) -> Card:
    # Only what the picture shows, so that the board and every hand share one drawing.
    seated = tuple(each._replace(note="", tiles=None) for each in plates(public, info))
    footer = dotted([story.progress(public, len(public.results)), _("lowest wins")])
    words = story.moment(result), _("went out"), footer
    draw = partial(draw_reveal, result, seated, *words, public.rules.set)
    return illustrated(text, draw, story.reveal(public, info.names, result), title)


def open_table(views: Sequence[SeatView], info: TableInfo) -> Card:
    """A position of a finished match, from the seat on turn. Eight racks would not fit."""
    public = views[0].public
    title = dotted([info.title, _("Move {number}", number=len(public.turns))])
    text = lines(story.news(public, info), story.demand(public))
    if public.reveal:
        return reveal(public, info, public.reveal, text, title)
    held = [f"-# {info.names[view.seat]}: {tiles_text(view.hand)}" for view in views]
    draw = partial(draw_table, public, info, views[public.turn or 0])
    return illustrated(lines(text, *held), draw, story.described(public, info.names), title)


def _tiles(view: SeatView, info: TableInfo, playable: Sequence[Tile]) -> Sequence[Row]:
    buttons, plays = [], view.plays
    for tile in playable:
        first, *others = (n for n, play in enumerate(plays) if play.tile == tile)
        tap = info.focus(view.hand.index(tile)) if others else info.move(first)
        buttons.append(Button(str(tile), tap, Style.MAIN))
    if len(buttons) <= _MOST_BUTTONS:
        return in_rows(buttons)
    return [
        Menu(f"{part[0].label} … {part[-1].label}", [Option(b.label, b.action) for b in part])
        for part in in_rows(buttons, MENU)
    ]


def _end(view: SeatView, info: TableInfo, play: Play) -> str:
    layout = view.public.layout
    number = layout.ends(view.seat)[play.end]
    leaves = play.tile.other(number)
    if not isinstance(layout, Trains):
        return _("On the {end}: leaves {numbers}", end=number, numbers=leaves)
    if play.end == train_of(view.seat):
        return _("On your train: leaves {number}", number=leaves)
    if play.end == MEXICAN:
        return _("On the Mexican: leaves {number}", number=leaves)
    name = info.labels[layout.names.index(play.end)]
    return _("On {name}'s: leaves {number}", name=name, number=leaves)
