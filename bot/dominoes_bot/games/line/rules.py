"""A line game explained from the same data that runs it."""

from collections.abc import Iterator

from dominoes_bot.ui.language import N_, _, all_of, ngettext
from dominoes_bot.ui.screen import lines
from dominoes_engine.line.rules import GAMES, Award, Blocked, Lead, Rules

NAMES = {
    "draw": N_("Draw dominoes"),
    "block": N_("Block dominoes"),
    "family-draw": N_("Family Draw"),
    "family-block": N_("Family Block"),
    "all-fives": N_("All Fives"),
    "partners": N_("Partners"),
    "puerto-rican": N_("Puerto Rican"),
    "jamaican": N_("Jamaican"),
}

_LEADS = {
    Lead.FORCED: N_("The highest double leads every hand, or else the heaviest tile."),
    Lead.WHO_WENT_OUT: N_(
        "The highest double leads first, and after a block. Otherwise whoever went out leads"
        " any tile."
    ),
    Lead.ROTATING: N_("The highest double leads first; then the lead passes round the table."),
    Lead.LAST_TO_PLAY: N_(
        "The highest double leads first. Then whoever laid the last tile leads if their side won,"
        " the next seat if it lost, and the same leader after a tie."
    ),
    Lead.WINNER: N_(
        "The highest double leads at 0–0 and after a tie. Otherwise whoever went out, or held the"
        " lightest hand, leads any tile."
    ),
}
_BLOCKS = {
    Blocked.FEWEST_PIPS: N_("Go out to win the hand. If it is blocked, the fewest pips win."),
    Blocked.FEWEST_TILES: N_(
        "Go out to win the hand. If it is blocked, the fewest tiles win, then the fewest pips."
    ),
    Blocked.LIGHTEST_HAND: N_(
        "Go out to win the hand. If it is blocked, the side with the lightest single hand wins."
    ),
}
_AWARDS = {
    Award.OPPONENTS: N_("The winner scores the opponents' pips. A tie scores nothing."),
    Award.OPPONENTS_LESS_OWN: N_(
        "The winner scores the opponents' pips, less their own when blocked. A tie scores nothing."
    ),
    Award.NEAREST_FIVE: N_(
        "The winner scores the opponents' pips, to the nearest five. A tie scores nothing."
    ),
    Award.ALL_HANDS: N_("The winners score the pips in all four hands. A tie scores nothing."),
    Award.SIX_LOVE: N_(
        "A hand is worth one point, or two after a tie. When the side on zero wins, the score goes"
        " back to 0–0, so a match can run to dozens of hands."
    ),
}


def explained(rules: Rules) -> str:
    points = [
        _deal(rules),
        _("Two against two, with partners opposite.") if rules.partners else None,
        _(_LEADS[rules.lead]),
        _("Match an open end if you can. If you can't, draw until a tile fits.")
        if rules.draws
        else _("Match an open end if you can. If you can't, you pass."),
        _(
            "The first double is the spinner: once both its sides are covered, it opens two more"
            " ends."
        )
        if rules.spinner
        else None,
        _(
            "Make the ends add up to a multiple of five to score it at once. Doubles count both"
            " halves."
        )
        if rules.fives
        else None,
        _(_BLOCKS[rules.blocked]),
        _(_AWARDS[rules.award]),
        _("First to {target} wins the match.", target=rules.target),
        ngettext(
            "Or the best score wins after {n} hand; while it is shared, one more is played.",
            "Or the best score wins after {n} hands; while it is shared, one more is played.",
            rules.hands,
        )
        if rules.hands
        else None,
    ]
    return lines(*(f"- {point}" for point in points if point))


def house_rules(rules: Rules) -> Iterator[str]:
    """How these rules differ from the game's own, the target aside."""
    standard = GAMES[rules.game]
    if rules.deals != standard.deals:
        most, fewest = rules.deals[0][1], rules.deals[-1][1]
        each = ngettext("{n} tile each", "{n} tiles each", most)
        yield each if most == fewest else _("up to {n} tiles each", n=most)
    if rules.spinner != standard.spinner:
        yield _("with a spinner") if rules.spinner else _("no spinner")
    if rules.hands:
        yield ngettext("{n} hand", "{n} hands", rules.hands)


def _deal(rules: Rules) -> str:
    fewest, *more = (size for _players, size in rules.deals)
    if set(more) <= {fewest}:
        return ngettext("Each player gets {n} tile.", "Each player gets {n} tiles.", fewest)
    if len(set(more)) == 1:
        return _(
            "Each player gets {two} tiles, or {more} with three or four.", two=fewest, more=more[0]
        )
    deals = (_("{tiles} for {players} players", tiles=n, players=p) for p, n in rules.deals)
    return _("Tiles each: {deals}.", deals=all_of(deals))


def tips(rules: Rules) -> str:
    points = [
        _("Count the ends before you play, and leave no easy five.") if rules.fives else None,
        _("Shed heavy tiles early: pips left in your hand cost you."),
        _("Shed doubles early: only one number takes them."),
        _("Keep your longest suit showing, so that you can always answer."),
        _("When an opponent is stuck, remember the numbers and show them again."),
        _("Keep off the numbers that your partner passed on.") if rules.partners else None,
        _("Count the tiles. With the lighter hand, locking the line wins."),
    ]
    return lines(*(f"{number}. {tip}" for number, tip in enumerate(filter(None, points), 1)))
