"""Naming and showing the moves that the coach compares."""

from collections.abc import Sequence

from dominoes_bot.games import words
from dominoes_bot.games.line import hand
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Card
from dominoes_engine.computer.tips import Tip
from dominoes_engine.line import Draw, Move, Play, SeatView


def name_move(view: SeatView, move: Move, names: Sequence[str] = ()) -> str:
    if not isinstance(move, Play):
        return _("Draw") if isinstance(move, Draw) else _("Pass")
    if move.end is None or len(view.choices(move.tile)) == 1:
        return str(move.tile)
    return _("{tile} on the {end}", tile=move.tile, end=hand.end_name(view, move))


def show_tip(view: SeatView, tip: Tip[Move], info: TableInfo, text: str) -> Card:
    played, better = tip.rival, tip.move
    assert isinstance(played, Play) and isinstance(better, Play)
    ends = [hand.end_name(view, play) if play.end else None for play in (played, better)]
    band = words.verdict((played.tile, better.tile), ends, view.public.rules.tile_set.top)
    return hand.card(view, info, text, [*dict.fromkeys((played.tile, better.tile))], under=band)
