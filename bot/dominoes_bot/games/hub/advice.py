"""The coach's hints and reviews in a hub game, in plain words."""

from collections.abc import Sequence

from dominoes_bot.games import words
from dominoes_bot.games.hub import screens, story
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _, ngettext
from dominoes_bot.ui.screen import Card
from dominoes_engine.computer.hub import Advice, Mistake
from dominoes_engine.computer.hub.coach import Why
from dominoes_engine.hub import Feet, Move, Play, SeatView


def explain(advice: Advice, names: Sequence[str]) -> str:
    """The last reason holds for any play, so it is given only when it stands alone."""
    return "; ".join(_reason(*each) for each in advice.reasons[:-1][:2] or advice.reasons)


def name_move(view: SeatView, advice: Advice, names: Sequence[str]) -> str:
    return _named(view, advice.move, names)


def show_mistake(mistake: Mistake, info: TableInfo) -> Card:
    view, moves = mistake.view, (mistake.played, mistake.better.move)
    played, better = (_named(view, move, info.names) for move in moves)
    why = explain(mistake.better, info.names)
    title, text = words.mistake(view.public.hand_number, mistake.cost, played, better, why)
    tiles = [move.tile for move in moves if isinstance(move, Play)]
    return screens.card(view, info, text, [*dict.fromkeys(tiles)], title)


def _named(view: SeatView, move: Move, names: Sequence[str]) -> str:
    assert isinstance(move, Play), "nobody is asked to draw or pass"
    ways = sum(play.tile == move.tile for play in view.plays)
    if isinstance(view.public.layout, Feet) and ways > 1:
        return _("{tile} on the {end}", tile=move.tile, end=move.end)
    return story.laid(view.public, names, [move], view.seat, view.seat)


def _reason(why: Why, n: int) -> str:
    match why:
        case Why.ONLY_MOVE:
            return _("it is your only move")
        case Why.GOES_OUT:
            return _("it is your last tile")
        case Why.UNMARKS:
            return _("it takes the mark off your train")
        case Why.LAYS_CHAIN:
            return ngettext(
                "{n} more of your tiles can follow it", "{n} more of your tiles can follow it", n
            )
        case Why.SAVES_CHAIN:
            return ngettext(
                "it keeps the {n} tile for your own train",
                "it keeps the chain of {n} for your own train",
                n,
            )
        case Why.FOLLOWS_DOUBLE:
            return ngettext(
                "you hold {n} tile for that double", "you hold {n} tiles for that double", n
            )
        case Why.SHEDS:
            return ngettext(
                "it sheds {n} pip, the most you can", "it sheds {n} pips, the most you can", n
            )
        case Why.LEAVES_ANSWERS if n:
            return ngettext(
                "{n} of your tiles fits afterwards", "{n} of your tiles fit afterwards", n
            )
    return _("it does best over the tiles that the others could hold")
