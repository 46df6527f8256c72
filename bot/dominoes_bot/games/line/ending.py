"""How a hand ended and what it was worth, in words."""

from collections.abc import Sequence

from dominoes_bot.games.words import tiles_text
from dominoes_bot.ui.language import N_, _, all_of, ngettext
from dominoes_bot.ui.screen import lines
from dominoes_engine.line import HandResult, Play, PublicView
from dominoes_engine.line.events import Scored
from dominoes_engine.line.rules import Award, Blocked
from dominoes_engine.line.scoring import flourish
from dominoes_engine.tiles import pips

Names = Sequence[str]

_BONUSES = {
    Scored.EARLY_HAND: N_("{points} for hand {number}"),
    Scored.CAPICUA: N_("{points} capicúa"),
    Scored.CHUCHAZO: N_("{points} chuchazo"),
    Scored.TRANQUE: N_("{points} tranque"),
}


def side_name(public: PublicView, names: Names, side: int) -> str:
    return all_of(names[seat] for seat in public.sides[side])


def moment(public: PublicView, result: HandResult) -> str:
    """What players call the way that a hand ended."""
    if result.wiped:
        return _("Back to love")
    *others, best = sorted(result.scores)
    if public.rules.award is Award.SIX_LOVE and best >= 6 and not any(others):
        return _("Six-love!")
    if result.went_out is None:
        return _("Tranque") if public.rules.bonuses else _("Blocked")
    items = dict(result.items)
    if Scored.CHUCHAZO in items:
        return _("Chuchazo!")
    last = public.turns[-1] if result is public.reveal else None
    called = flourish(last.move.tile, last.facing) if last and isinstance(last.move, Play) else None
    capicua = Scored.CAPICUA in items or (called is Scored.CAPICUA and len(public.line.ends) == 2)
    return _("Capicúa!") if capicua else _("Domino!")


def reveal(public: PublicView, names: Names, result: HandResult) -> str:
    """Every hand turned over, and the arithmetic."""
    held = [
        f"{names[seat]}: {tiles_text(tiles)} = {pips(tiles)}"
        for seat, tiles in enumerate(result.hands)
        if tiles
    ]
    ending = f"{moment(public, result)} {_ending(public, names, result)}"
    return lines(
        ending, *held, outcome(public, names, result), scores(public, names, result.scores)
    )


def scores(public: PublicView, names: Names, of_sides: Sequence[int]) -> str:
    each = (f"{side_name(public, names, side)} {score}" for side, score in enumerate(of_sides))
    so_far = length(public, public.hand_number)
    return _("Score: {scores}, {length}.", scores=", ".join(each), length=so_far)


def length(public: PublicView, hand: int) -> str:
    """How far the match goes."""
    if count := public.rules.hands:
        return _("hand {number} of {count}", number=hand, count=count)
    return _("to {target}", target=public.rules.target)


def _ending(public: PublicView, names: Names, result: HandResult) -> str:
    if result.went_out is not None:
        return _("{name} went out.", name=names[result.went_out])
    return how_a_block_is_won(public)


def how_a_block_is_won(public: PublicView) -> str:
    return {
        Blocked.FEWEST_PIPS: _("The fewest pips win."),
        Blocked.FEWEST_TILES: _("The fewest tiles win, then the fewest pips."),
        Blocked.LIGHTEST_HAND: _("The lightest single hand wins."),
        Blocked.LOCKER_OR_NEXT: _(
            "The lighter of whoever locked it and the next seat wins; if level, the leader."
        ),
    }[public.rules.blocked_in_force]


def outcome(public: PublicView, names: Names, result: HandResult) -> str:
    if result.winner is None:
        return _("A tie, so nobody scores")
    side, size = side_name(public, names, result.winner), len(public.sides[result.winner])
    if result.wiped:
        zeros = "–".join("0" * len(public.sides))
        return _("{side} won from zero: back to {zeros}", side=side, zeros=zeros)
    if too_few := dict(result.items).get(Scored.TOO_FEW):
        facts = {"side": side, "points": -too_few, "least": public.rules.first_score}
        return _("{side} needs {least} to open, so {points} scores nothing", **facts)
    points = working(public, result) or result.award
    return ngettext(
        "{side} scores {points}", "{side} score {points}", size, side=side, points=points
    )


def working(public: PublicView, result: HandResult) -> str:
    """The sum that makes the award, if there is one."""
    held, others = [n for scored, n in result.items if scored is Scored.PIPS], dict(result.items)
    parts, number = list(map(str, held)), public.results.index(result) + 1
    if bonuses := [scored for scored in _BONUSES if scored in others]:
        parts = [ngettext("{n} pip", "{n} pips", sum(held))]
        parts += [_(_BONUSES[each], points=others[each], number=number) for each in bonuses]
    sum_ = " + ".join(parts)
    if Scored.TOO_FEW in others:
        return ""
    if Scored.OWN_PIPS in others:
        sum_ += f" − {-others[Scored.OWN_PIPS]}"
    if Scored.ROUNDING in others:
        total = f"{sum_} = {sum(held)}" if len(held) > 1 else sum_
        return _("{total}, rounded to", total=total) + f" {result.award}"
    return "" if sum_ in ("", str(result.award)) else f"{sum_} = {result.award}"
