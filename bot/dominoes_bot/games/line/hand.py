"""One seat's side of a line game: the table from there, and a button for each thing it can do."""

from collections.abc import Callable
from functools import partial

from dominoes_bot.games.line import board
from dominoes_bot.games.line.picture.table import draw_hand
from dominoes_bot.games.words import own_tiles
from dominoes_bot.pictures.png import Strip
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _, all_of
from dominoes_bot.ui.screen import Button, Card, Row, Screen, Style, illustrated, in_rows, lines
from dominoes_engine.line import Draw, GiveLead, Move, Play, SeatView
from dominoes_engine.line.moves import points_for
from dominoes_engine.tiles import DOUBLE_SIX, Tile


def screen(view: SeatView, info: TableInfo, focus: int | None) -> Screen:
    public, moves = view.public, () if info.over else view.moves
    text = lines(board.words(public, info, view), info.status)
    if public.reveal:
        return Screen(cards=[board.reveal(public, info, public.reveal, text)])
    plays = [move for move in moves if isinstance(move, Play)]
    focused = view.hand[focus : focus + 1] if focus is not None else ()
    rows: list[Row]
    if ways := [play for play in plays if play.tile in focused]:
        text, plays = _("Which end for {tile}?", tile=ways[0].tile), ways
        rows = [
            [Button(end_label(view, each), info.move(moves.index(each)), Style.MAIN)]
            for each in ways
        ]
    elif Draw() in moves:
        rows = [[Button(_("Draw"), info.move(0), Style.GO)]]
    else:
        fitting = dict.fromkeys(play.tile for play in plays)
        rows = [*in_rows([_tile_button(view, info, moves, tile) for tile in fitting])]
        if GiveLead() in moves:
            give = Button(_("Let my partner lead"), info.move(moves.index(GiveLead())))
            rows = [*rows, [give]]
    playable = [*dict.fromkeys(play.tile for play in plays)] if moves else None
    return Screen(cards=[card(view, info, text, playable)], rows=rows)


def card(
    view: SeatView,
    info: TableInfo,
    text: str,
    playable: list[Tile] | None,
    title: str = "",
    under: Callable[[], Strip] | None = None,
) -> Card:
    held = own_tiles(view.hand, playable)
    draw = partial(draw_hand, view, info, playable, under)
    return illustrated(text, draw, lines(held, board.described(view.public, info)), title)


def end_name(view: SeatView, play: Play) -> str:
    """Its number; or its tile, if the same number elsewhere would be another move."""
    assert play.end
    line, number = view.public.line, view.public.line.ends[play.end]
    twins = sum(
        way.end is not None and line.ends[way.end] == number for way in view.choices(play.tile)
    )
    tip = line.tip(play.end) or line.spinner
    return str(tip.tile if twins > 1 and tip else number)


def end_label(view: SeatView, play: Play) -> str:
    assert play.end
    after, rules = view.public.line.place(play.tile, play.end), view.public.rules
    end = end_name(view, play)
    if points := points_for(rules, after, view.on_zero):
        return _("On the {end}: scores {points}", end=end, points=points)
    if rules.fives:
        return _("On the {end}: the ends make {count}", end=end, count=after.count)
    return _("On the {end}: leaves {numbers}", end=end, numbers=all_of(after.ends.values()))


def _tile_button(view: SeatView, info: TableInfo, moves: tuple[Move, ...], tile: Tile) -> Button:
    ways = [n for n, move in enumerate(moves) if isinstance(move, Play) and move.tile == tile]
    tap = info.move(ways[0]) if len(ways) == 1 else info.focus(view.hand.index(tile))
    has_emoji = view.public.rules.tile_set == DOUBLE_SIX
    return Button(str(tile), tap, Style.MAIN, tile=tile if has_emoji else None)
