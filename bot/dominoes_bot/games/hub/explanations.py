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
        score = _(
            "💡 Each player's leftover numbers are added (+) to their total, on the right."
            " Lowest is best."
        )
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
                "💡 Passing **marks** your train with a flag. Others may then play on it, until"
                " you play there again."
            ),
        )
    if layout.open_double is not None:
        yield Explanation(
            "covering",
            _(
                "💡 A tile with one number twice, a double, must be **covered** next by another"
                " of that number. Whoever lays it goes again."
            ),
        )
    if view.on_turn and layout.mexican in layout.open_to(view.seat):
        yield Explanation(
            "mexican",
            _("💡 You may now also play on the **Mexican** train, which is everyone's."),
        )


def _goal(rules: Rules) -> str:
    return ngettext(
        "🎯 **Get rid of your tiles.** The numbers on any that you are left with count"
        " against you. The lowest total after {n} hand wins.",
        "🎯 **Get rid of your tiles.** The numbers on any that you are left with count"
        " against you. The lowest total after {n} hands wins.",
        rules.rounds,
    )


def _matching(rules: Rules) -> str:
    if rules.trains:
        return _(
            "👉 You build a row of tiles, your **train**. Tap a blue button: each is a tile"
            " of yours that matches the number in yellow."
        )
    return _("👉 Tap a blue button. Each is a tile of yours that matches an end, shown in yellow.")


def _drawing() -> str:
    return _("💡 Whoever has no tile that fits draws one from the pile, and plays it or passes.")
