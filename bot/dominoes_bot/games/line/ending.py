"""How the latest finished hand of a line game ended, and what it was worth, in words."""

from collections.abc import Sequence

from dominoes_bot.games.line import block
from dominoes_bot.games.words import Names, as_sentence, hand_number_of, tiles_text
from dominoes_bot.ui.language import N_, _, all_of, ngettext
from dominoes_bot.ui.screen import lines
from dominoes_engine.line import Play, PublicView
from dominoes_engine.line.rules import Award, Scored
from dominoes_engine.line.scoring import flourish
from dominoes_engine.tiles import Tile, pips

_BONUSES = {
    Scored.EARLY_HAND: N_("{points} for hand {number}"),
    Scored.CAPICUA: N_("{points} capicúa"),
    Scored.CHUCHAZO: N_("{points} chuchazo"),
    Scored.TRANQUE: N_("{points} tranque"),
}


def side_name(public: PublicView, names: Names, side: int) -> str:
    return all_of(names[seat] for seat in public.sides[side])


def last_tile(public: PublicView) -> Tile | None:
    """Return the tile that ended the hand. It is known only until the next hand is dealt."""
    move = public.turns[-1].move if public.reveal else None
    return move.tile if isinstance(move, Play) else None


def headline(public: PublicView) -> str:
    """Say what players call the way in which the hand ended."""
    result = public.results[-1]
    if result.wiped:
        return _("Back to love")
    *others, best = sorted(result.scores)
    if public.rules.award is Award.SIX_LOVE and best >= 6 and not any(others):
        return _("Six-love!")
    if result.went_out is None:
        return _("Tranque") if public.rules.bonuses else _("Blocked")
    paid = dict(result.items)
    if Scored.CHUCHAZO in paid:
        return _("Chuchazo!")
    if Scored.CAPICUA in paid or _ended_in_capicua(public):
        return _("Capicúa!")
    return _("Domino!")


def flourish_explained(public: PublicView) -> str:
    """Say what the headline means, if it is a word that only players know."""
    result = public.results[-1]
    if result.went_out is None:
        return _("A blocked hand is called a tranque.") if public.rules.bonuses else ""
    if Scored.CHUCHAZO in dict(result.items):
        return _("Finishing on 0|0 is a chuchazo.")
    if _ended_in_capicua(public):
        return _("Finishing with a tile that fits both ends is a capicúa.")
    return ""


def _ended_in_capicua(public: PublicView) -> bool:
    """A capicúa is called out even in games that pay nothing for it."""
    tile = last_tile(public)
    if tile is None or len(public.line.ends) != 2:
        return False
    return flourish(tile, public.turns[-1].facing) is Scored.CAPICUA


def reveal(public: PublicView, names: Names) -> str:
    """Turn every hand over, and give the arithmetic."""
    result = public.results[-1]
    if result.went_out is None:
        how = block.explained(public, names)
    else:
        how = _("{name} played their last tile.", name=names[result.went_out])
    held = [
        f"{names[seat]}: {tiles_text(tiles)} = {pips(tiles)}"
        for seat, tiles in enumerate(result.hands)
        if tiles
    ]
    return lines(
        f"{as_sentence(headline(public))} {how}",
        *held,
        outcome(public, names),
        scores(public, names, result.scores, len(public.results)),
    )


def scores(public: PublicView, names: Names, by_side: Sequence[int], hand_number: int) -> str:
    each = (f"{side_name(public, names, side)} {score}" for side, score in enumerate(by_side))
    length = goal(public, hand_number)
    return _("Score: {scores}, {length}.", scores=", ".join(each), length=length)


def goal(public: PublicView, hand_number: int) -> str:
    """Say how far the match goes: to its target, or for a number of hands."""
    if is_tie_break(public, hand_number):
        return _("tie-break")
    if public.rules.hands:
        return hand_number_of(hand_number, public.rules.hands)
    return _("to {target}", target=public.rules.target)


def is_tie_break(public: PublicView, hand_number: int) -> bool:
    return public.rules.hands is not None and hand_number > public.rules.hands


def outcome(public: PublicView, names: Names) -> str:
    """Say who scores what."""
    result = public.results[-1]
    if result.winner is None:
        return _("A tie, so nobody scores")
    side = side_name(public, names, result.winner)
    if result.wiped:
        zeros = "–".join("0" for _side in public.sides)
        return ngettext(
            "{side} wins from zero: back to {zeros}",
            "{side} win from zero: back to {zeros}",
            len(public.sides[result.winner]),
            side=side,
            zeros=zeros,
        )
    if taken_off := dict(result.items).get(Scored.TOO_FEW):
        return _(
            "{side} needs {least} to open, so {points} scores nothing",
            side=side,
            least=public.rules.first_score,
            points=-taken_off,
        )
    return ngettext(
        "{side} scores {points}",
        "{side} score {points}",
        len(public.sides[result.winner]),
        side=side,
        points=working(public) or result.award,
    )


def working(public: PublicView) -> str:
    """Write the sum that makes the award, such as "15 − 3 = 12". It is empty if none is needed."""
    result = public.results[-1]
    items = dict(result.items)
    if Scored.TOO_FEW in items:
        return ""
    if Scored.AFTER_TIE in items:
        return _("1 + 1 after a tie") + f" = {result.award}"
    pips_held = [points for scored, points in result.items if scored is Scored.PIPS]
    bonuses = [
        _(words, points=items[bonus], number=len(public.results))
        for bonus, words in _BONUSES.items()
        if bonus in items
    ]
    if bonuses:
        written = " + ".join([ngettext("{n} dot", "{n} dots", sum(pips_held)), *bonuses])
    else:
        written = " + ".join(map(str, pips_held))
    if Scored.OWN_PIPS in items:
        written += f" − {-items[Scored.OWN_PIPS]}"
    if Scored.ROUNDING in items:
        total = f"{written} = {sum(pips_held)}" if len(pips_held) > 1 else written
        return _("{total}, rounded to", total=total) + f" {result.award}"
    if written in ("", str(result.award)):
        return ""
    return f"{written} = {result.award}"
