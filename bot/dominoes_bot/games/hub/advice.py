"""Naming and showing the moves that the coach compares."""

from collections.abc import Sequence

from dominoes_bot.games import words
from dominoes_bot.games.hub import screens, story
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Card
from dominoes_engine.computer.tips import Tip
from dominoes_engine.hub import MEXICAN, Draw, Feet, Move, Play, SeatView, Trains


def name_move(view: SeatView, move: Move, names: Sequence[str]) -> str:
    if not isinstance(move, Play):
        return _("Draw") if isinstance(move, Draw) else _("Pass")
    ways = sum(play.tile == move.tile for play in view.plays)
    if isinstance(view.public.layout, Feet) and ways > 1:
        return _("{tile} on the {end}", tile=move.tile, end=move.end)
    return story.laid(view.public, names, [move], view.seat, view.seat)


def show_tip(view: SeatView, tip: Tip[Move], info: TableInfo, text: str) -> Card:
    played, better = tip.rival, tip.move
    assert isinstance(played, Play) and isinstance(better, Play)
    ends = [_place(view, play, info) for play in (played, better)]
    band = words.verdict((played.tile, better.tile), ends, view.public.rules.set)
    return screens.card(view, info, text, [*dict.fromkeys((played.tile, better.tile))], under=band)


def _place(view: SeatView, play: Play, info: TableInfo) -> str:
    if not isinstance(layout := view.public.layout, Trains):
        return str(play.end)
    return _("Mexican") if play.end == MEXICAN else info.labels[layout.names.index(play.end)]
