"""The form for one hand, and reading what was put in it."""

import re
from collections.abc import Sequence

from dominoes_bot.features.scorepad import actions
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import N_, _, ngettext
from dominoes_bot.ui.screen import Box, Form, Ticks, dotted
from dominoes_engine.scoresheet import Bonus, Counted, Scoresheet, Slip, Tally

_MOST_BOXES = 5
_COUNTS = {
    Counted.LOSERS: N_("Dots left in the losers' hands"),
    Counted.LOSERS_LESS_OWN: N_("Losers' dots (if blocked, less your own)"),
    Counted.EVERYONES: N_("Dots left in all four hands"),
}
_BONUSES = {
    "capicua": N_("Capicúa"),
    "chuchazo": N_("Chuchazo"),
    "tranque": N_("Tranque"),
    "salida": N_("Salida"),
    "pase_corrido": N_("Pase corrido"),
}
SLIPS = {
    Slip.TOO_MANY_PIPS: N_("The whole set does not have that many dots."),
    Slip.NOT_FIVES: N_("Points in play come in fives."),
    Slip.TWO_AT_THE_TARGET: N_("Only one can reach the target. Count up to when the first did."),
    Slip.TWO_ENDINGS: N_("A hand ends in only one of those ways."),
    Slip.TWO_SALIDAS: N_("A hand has only one salida."),
}


def form(sheet: Scoresheet, sides: Sequence[str], action: actions.ScoreHand) -> Form | None:
    """Give None where a tap says it all, as in six-love."""
    winner = _winner(action)
    if sheet.counted is Counted.EACH_PLAYERS:
        boxes = [_box_for([sides[side] for side in some]) for some in _sharing_boxes(sheet)]
    else:
        boxes = [Box(_(_COUNTS[sheet.counted]), longest=4)] if _has_a_count(sheet, winner) else []
    if sheet.scores_in_play:
        labels = (_("Scored in play: {name}", name=name) for name in sides)
        boxes += [Box(label, "0", longest=3, is_needed=False) for label in labels]
    bonuses = {str(n): _name(each, sides) for n, each in enumerate(sheet.bonuses(winner))}
    if not (boxes or bonuses):
        return None
    hand = _("Hand {number}", number=len(sheet.hands) + 1)
    title = dotted([hand, None if winner is None else f"🏆 {sides[winner]}"])
    typed = actions.HandTyped(action.pad, action.version, action.winner)
    return Form(title, typed, boxes, Ticks(_("Bonuses"), bonuses) if bonuses else None)


def tally(sheet: Scoresheet, action: actions.HandTyped) -> Tally:
    winner = _winner(action)
    entered = iter(action.entered)
    if sheet.counted is Counted.EACH_PLAYERS:
        sizes = map(len, _sharing_boxes(sheet))
        return Tally(pips=[each for size in sizes for each in _numbers(next(entered), size)])
    pips = _numbers(next(entered), 1) if _has_a_count(sheet, winner) else []
    in_play = []
    for _side in sheet.sides if sheet.scores_in_play else ():
        in_play += _numbers(next(entered), 1)
    bonuses = [sheet.bonuses(winner)[int(key)] for key in entered]
    return Tally(winner, pips, in_play, bonuses)


def _winner(action: actions.ScoreHand) -> int | None:
    return None if action.winner == actions.NOBODY else action.winner


def _has_a_count(sheet: Scoresheet, winner: int | None) -> bool:
    return winner is not None and sheet.counted in _COUNTS


def _sharing_boxes(sheet: Scoresheet) -> list[range]:
    """Each side has a box of its own if the form has room. Otherwise two share one."""
    sides = range(len(sheet.sides))
    size = 1 if len(sides) <= _MOST_BOXES else 2
    return [sides[first : first + size] for first in sides[::size]]


def _box_for(names: Sequence[str]) -> Box:
    label = _("Dots left: {names}", names=", ".join(names))
    example = _("Two numbers, like 12 30") if len(names) > 1 else "0"
    return Box(label, example, longest=12, is_needed=len(names) > 1)


def _name(bonus: Bonus, sides: Sequence[str]) -> str:
    times = f" ×{bonus.times}" if bonus.times > 1 else ""
    return dotted([_(_BONUSES[bonus.scored]) + times, sides[bonus.side]])


def _numbers(typed: str, count: int) -> list[int]:
    """An empty box is a zero."""
    words = re.findall(r"[^\s,]+", typed) or ["0"]
    if len(words) != count or not all(word.isdecimal() for word in words):
        raise Refused(
            ngettext(
                "That box needs {n} whole number, so I have written nothing down.",
                "That box needs {n} whole numbers, so I have written nothing down.",
                count,
            )
        )
    return list(map(int, words))
