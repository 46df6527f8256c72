"""The coach's hints and reviews, in plain words."""

from collections.abc import Sequence

from dominoes_bot.games import words
from dominoes_bot.games.line import hand, story
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _, all_of, ngettext
from dominoes_bot.ui.screen import Card
from dominoes_engine.computer import Advice, Mistake, Reason, reasons
from dominoes_engine.line import Draw, Move, Play, SeatView

_REASONS = 2  # a third reads like a log


def explain(advice: Advice, names: Sequence[str]) -> str:
    return "; ".join(_reason(reason, names) for reason in advice.reasons[:_REASONS])


def name_move(view: SeatView, advice: Advice, names: Sequence[str]) -> str:
    return move_name(view, advice.move)


def move_name(view: SeatView, move: Move) -> str:
    if not isinstance(move, Play):
        return _("Draw") if isinstance(move, Draw) else _("Pass")
    if move.end is None or len(view.choices(move.tile)) == 1:
        return str(move.tile)
    return _("{tile} on the {end}", tile=move.tile, end=hand.end_name(view, move))


def show_mistake(mistake: Mistake, info: TableInfo) -> Card:
    view, better = mistake.view, mistake.better
    moves = mistake.played, better.move
    played, advised = (move_name(view, move) for move in moves)
    title, text = words.mistake(
        view.public.hand_number, mistake.cost, played, advised, explain(better, info.names)
    )
    tiles = dict.fromkeys(move.tile for move in moves if isinstance(move, Play))
    return hand.card(view, info, text, [*tiles], title)


def _reason(reason: Reason, names: Sequence[str]) -> str:
    match reason:
        case reasons.OnlyMove():
            return _("it is your only move")
        case reasons.GoesOut():
            return _("it is your last tile")
        case reasons.Scores(points):
            return _("it scores {points}", points=points)
        case reasons.LocksLine(pips):
            return ngettext(
                "it locks the line while you hold {n} pip",
                "it locks the line while you hold {n} pips",
                pips,
            )
        case reasons.Starves(seat, numbers, drew):
            facts = {"numbers": all_of(story.suits(numbers)), "name": names[seat]}
            if drew:
                return _("it leaves {numbers}, which {name} drew on", **facts)
            return _("it leaves {numbers}, which {name} passed on", **facts)
        case reasons.SparesPartner(seat, number):
            return _("it covers the {number}, which {name} lacks", number=number, name=names[seat])
        case reasons.ShowsSuit(number, ends, held):
            return ngettext(
                "it leaves a {number} open and you hold {held} more",
                "it leaves {number}s at {n} ends and you hold {held} more",
                ends,
                number=number,
                held=held,
            )
        case reasons.ShedsDouble(number):
            return _("it sheds a double that only a {number} takes", number=number)
        case reasons.ShedsPips(pips):
            return ngettext(
                "it sheds {n} pip, the most you can", "it sheds {n} pips, the most you can", pips
            )
        case reasons.KeepsVariety(count):
            return _("it keeps {count} different numbers in your hand", count=count)
        case reasons.LeavesEnds(numbers, held, unseen):
            return _(
                "it leaves {numbers}, fitting {held} of your tiles and {unseen} of the unseen",
                numbers=all_of(story.suits(numbers)),
                held=held,
                unseen=unseen,
            )
