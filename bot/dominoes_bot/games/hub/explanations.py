"""What a newcomer to a hub game is told, a line at a time, as each thing first happens."""

from collections.abc import Iterator

from dominoes_bot.ui.language import _, ngettext
from dominoes_bot.ui.screen import Explanation
from dominoes_engine.hub import Rules, SeatView, Trains
from dominoes_engine.moves import Play


def in_brief(rules: Rules) -> list[str]:
    return [_goal(rules), _matching(rules), _drawing()]


def of_a_hand(view: SeatView) -> Iterator[Explanation]:
    public = view.public
    rules = public.rules
    layout = public.layout
    if public.reveal:
        if public.reveal.went_out is None:
            blocked = _("💡 When nobody can play, the hand is **blocked**, and ends.")
            yield Explanation("block", blocked)
        score = _("💡 Everyone adds the dots left in their hand to their total. Lowest is best.")
        yield Explanation(f"score of {rules.game}", score)
        return
    yield Explanation(f"goal of {rules.game}", _goal(rules))
    if view.plays:
        yield Explanation(f"matching in {rules.game}", _matching(rules))
    if not all(isinstance(turn.move, Play) for turn in public.turns):
        yield Explanation("drawing one", _drawing())
    if isinstance(layout, Trains):
        yield from _of_trains(view, layout)
    elif layout.owed:
        toes = _("💡 A double needs its **toes** before anything else: more tiles of its number.")
        yield Explanation("toes", toes)


def _of_trains(view: SeatView, layout: Trains) -> Iterator[Explanation]:
    if layout.marked:
        yield Explanation(
            "marks",
            _(
                "💡 A pass **marks** a train with a flag. Anyone may play on it until its owner"
                " does."
            ),
        )
    if layout.open_double is not None:
        yield Explanation(
            "covering",
            _("💡 A double must be **covered** next, by another tile of its number."),
        )
    if view.on_turn and layout.mexican in layout.open_to(view.seat):
        yield Explanation(
            "mexican", _("💡 The **Mexican** train is open to everyone, you included.")
        )


def _goal(rules: Rules) -> str:
    return ngettext(
        "🎯 **Get rid of your tiles.** The dots on any that you are left with count against you."
        " The lowest total after {n} hand wins.",
        "🎯 **Get rid of your tiles.** The dots on any that you are left with count against you."
        " The lowest total after {n} hands wins.",
        rules.rounds,
    )


def _matching(rules: Rules) -> str:
    if rules.trains:
        return _(
            "👉 Each player builds a row of tiles, their **train**. Tap one of your tiles that has"
            " the number shown in yellow."
        )
    return _("👉 Tap one of your tiles that has a number shown in yellow.")


def _drawing() -> str:
    return _("💡 Whoever has no tile that fits draws one from the pile, and plays it or passes.")
