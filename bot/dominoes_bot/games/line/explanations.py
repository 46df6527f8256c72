"""What a newcomer to a line game is told, a line at a time, as each thing first happens."""

from collections.abc import Iterator

from dominoes_bot.games.line import rules as worded
from dominoes_bot.ui.language import _, ngettext
from dominoes_bot.ui.screen import Explanation
from dominoes_engine.line import PublicView, Rules, SeatView
from dominoes_engine.line.rules import Award
from dominoes_engine.moves import Draw, Pass


def in_brief(rules: Rules) -> list[str]:
    return [_goal(rules), _matching(), _drawing() if rules.draws else _passing()]


def of_a_hand(view: SeatView) -> Iterator[Explanation]:
    public = view.public
    rules = public.rules
    if public.reveal:
        yield from _of_a_reveal(public)
        return
    yield Explanation(f"goal of {rules.game}", _goal(rules))
    if public.forced_lead and public.forced_lead.is_double:
        yield Explanation("opening", _("💡 A **double** has one number twice."))
    if view.plays and public.line.laid:
        yield Explanation("matching", _matching())
    made = {type(turn.move) for turn in public.turns}
    if Draw in made or Draw() in view.moves:
        yield Explanation("drawing", _drawing())
    if Pass in made:
        yield Explanation("passing", _passing())
    if len(public.line.ends) > 2:
        yield Explanation(
            "spinner",
            _("💡 The first double now has tiles on both sides, so it opens two more ends."),
        )


def _of_a_reveal(public: PublicView) -> Iterator[Explanation]:
    assert public.reveal
    if public.reveal.went_out is None:
        yield Explanation("block", _("💡 When nobody can play, the hand is **blocked**, and ends."))
    is_plain = public.rules.award in (Award.OPPONENTS, Award.OPPONENTS_LESS_OWN)
    if is_plain and public.reveal.went_out is not None:
        score = _("💡 The winner scores the dots on the opponents' leftover tiles.")
    else:
        score = f"💡 {worded.award(public.rules)}"
    yield Explanation(f"score of {public.rules.game}", score)


def _goal(rules: Rules) -> str:
    if rules.partners:
        hand = _(
            "🎯 **If you or your partner is first to run out of tiles**, you win this deal,"
            " or hand."
        )
    else:
        hand = _("🎯 **Be first to run out of tiles**, and you win this deal, or hand.")
    if rules.hands:
        match = ngettext(
            "That earns points, and the best score after {n} hand wins.",
            "That earns points, and the best score after {n} hands wins.",
            rules.hands,
        )
    else:
        match = _("That earns points, and the first to {target} wins.", target=rules.target)
    if rules.fives:
        return " ".join([hand, match, _("Ends that add up to 5, 10, 15 and so on score at once.")])
    return f"{hand} {match}"


def _matching() -> str:
    return _("👉 Tap a blue button to lay a tile that matches an end, in yellow.")


def _drawing() -> str:
    return _(
        "💡 Whoever has no tile that fits must **draw** from the face-down pile until one does."
    )


def _passing() -> str:
    return _("💡 Whoever has no tile that fits, and cannot draw one, **passes** their turn.")
