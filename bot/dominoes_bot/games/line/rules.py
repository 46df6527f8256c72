"""Explains a line game to its players, from the same data that runs it."""

from collections.abc import Iterator

from dominoes_bot.games.words import bulleted, dealt, numbered
from dominoes_bot.ui.language import N_, _, ngettext
from dominoes_engine.line.rules import Award, Blocked, Lead, Rules, Scored
from dominoes_engine.tiles import DOUBLE_NINE

_LEADS = {
    Lead.FORCED: N_("The highest double leads every hand, or else the heaviest tile."),
    Lead.WHO_WENT_OUT: N_(
        "The highest double leads first, and after a block. Otherwise whoever played"
        " their last tile leads any tile."
    ),
    Lead.ROTATING: N_("The highest double leads first; then the lead passes round the table."),
    Lead.LAST_TO_PLAY: N_(
        "The highest double leads first. Then whoever laid the last tile leads if their side won,"
        " the next seat if it lost, and the same leader after a tie."
    ),
    Lead.WINNER: N_(
        "The highest double leads first, and after a hand that nobody scores. Otherwise the last"
        " hand's winner leads any tile."
    ),
    Lead.WINNER_OR_NEXT: N_(
        "The highest double leads first. Then the winner leads any tile; after a tie, the seat"
        " after the last leader."
    ),
}
_BLOCKS = {
    Blocked.FEWEST_PIPS: N_(
        "Play your last tile to win the hand. If it is blocked, the fewest dots win."
    ),
    Blocked.FEWEST_TILES: N_(
        "Play your last tile to win the hand. If it is blocked, the fewest tiles win,"
        " then the fewest dots."
    ),
    Blocked.LIGHTEST_HAND: N_(
        "Play your last tile to win the hand. If it is blocked, the side with the"
        " lightest single hand wins."
    ),
    Blocked.LOCKER_OR_NEXT: N_(
        "Play your last tile to win the hand. If it is blocked, the lighter of whoever"
        " locked it and the next seat wins; if they are level, the leader."
    ),
}
_AWARDS = {
    Award.OPPONENTS: N_("The winner scores the opponents' dots. A tie scores nothing."),
    Award.OPPONENTS_LESS_OWN: N_(
        "The winner scores the opponents' dots, less their own when blocked. A tie scores nothing."
    ),
    Award.NEAREST_FIVE: N_(
        "The winner scores the opponents' dots, to the nearest five. A tie scores nothing."
    ),
    Award.ALL_HANDS: N_("The winners score the dots in all four hands. A tie scores nothing."),
    Award.SIX_LOVE: N_("A hand is worth one point, or two after a tie."),
}
# A house rule on rounding replaces the sentence for `Award.NEAREST_FIVE`.
_ROUNDED = {
    "down": N_(
        "The winner scores the opponents' dots, rounded down to five. A tie scores nothing."
    ),
    "none": _AWARDS[Award.OPPONENTS],
}
_BONUSES = {
    Scored.EARLY_HAND: N_("Winning hand 1, 2, 3 or 4 adds 100, 75, 50 or 25."),
    Scored.CAPICUA: N_("**Capicúa**, finishing with a tile that fits both ends, adds {points}."),
    Scored.CHUCHAZO: N_("**Chuchazo**, finishing on the double blank, adds {points}."),
    Scored.TRANQUE: N_("**Tranque**, winning a block, adds {points}."),
    Scored.SALIDA: N_(
        "**Salida**: if the next seat passes on the lead and the leader's partner plays, their side"
        " scores {points}, or twice that if the lead was no double."
    ),
    Scored.PASE_CORRIDO: N_(
        "**Pase corrido**: when three pass in a row, the fourth's side scores {points}. Neither"
        " this nor a salida is paid if it would reach the target."
    ),
}


def explained(rules: Rules) -> str:
    return bulleted([*_deal(rules), *_play(rules), *_scoring(rules), *_winning(rules)])


def _deal(rules: Rules) -> Iterator[str]:
    if rules.tile_set == DOUBLE_NINE and rules.draws:
        yield _("The set is {name}.", name=_("double-nine"))
    elif rules.tile_set == DOUBLE_NINE:
        yield _("The set is double-nine, and the tiles not dealt stay out of play.")
    yield dealt(dict(rules.deals))
    if players := rules.short_set_for:
        yield _("With {players} players, the double blank is left out.", players=players)
    if rules.partners:
        yield _("Two against two, with partners opposite.")


def _play(rules: Rules) -> Iterator[str]:
    yield _(_LEADS[rules.lead_in_force])
    if rules.partner_lead:
        yield _("A leader who may play any tile may also let their partner lead.")
    if rules.draws:
        yield _("Match an open end if you can. If you can't, draw until a tile fits.")
    else:
        yield _("Match an open end if you can. If you can't, you pass.")
    if rules.reserve:
        yield _("The last two tiles are never drawn.")
    if rules.spinner:
        yield _(
            "The first double is the spinner: once both its sides are covered, it opens two more"
            " ends."
        )
    if rules.fives:
        yield _(
            "Make the ends add up to a multiple of five to score it at once. Doubles count both"
            " halves."
        )


def _scoring(rules: Rules) -> Iterator[str]:
    yield _(_BLOCKS[rules.blocked_in_force])
    if rules.leader_takes_ties and rules.side_block:
        yield _("If the sides are level, the leader's wins.")
    yield award(rules)
    if rules.wipes:
        yield _(
            "When the only side on zero wins a hand, all go back to zero, so a match can run to"
            " dozens of hands."
        )
    if rules.first_score:
        yield _("A player on zero scores nothing under {points}.", points=rules.first_score)
    for bonus, words in _BONUSES.items():
        if rules.pays(bonus):
            yield _(words, points=rules.pays(bonus))


def award(rules: Rules) -> str:
    """Say what a hand is worth."""
    if rules.leader_takes_ties and rules.award is Award.ALL_HANDS:
        return _("The winners score the dots in all four hands.")
    return _(_ROUNDED.get(rules.rounding, _AWARDS[rules.award]))


def _winning(rules: Rules) -> Iterator[str]:
    yield _("First to {target} wins the match.", target=rules.target)
    if rules.hands:
        yield ngettext(
            "Or the best score wins after {n} hand; while it is shared, one more is played.",
            "Or the best score wins after {n} hands; while it is shared, one more is played.",
            rules.hands,
        )


def tips(rules: Rules) -> str:
    return numbered(_tips(rules))


def _tips(rules: Rules) -> Iterator[str]:
    if rules.fives:
        yield _("Count the ends before you play, and leave no easy five.")
    yield _("Shed heavy tiles early: dots left in your hand cost you.")
    yield _("Shed doubles early: only one number takes them.")
    yield _("Keep showing the number that you hold most of, so that you can always answer.")
    yield _("When an opponent is stuck, remember the numbers and show them again.")
    if rules.partners:
        yield _("Cover the numbers that your partner passed on.")
    yield _("Count the tiles. With the lighter hand, locking the line wins.")
