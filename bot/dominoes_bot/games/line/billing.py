"""What each line game is called, and how it is offered, in the order in which menus list them."""

from dominoes_bot.ui.game_view import Billing, Group
from dominoes_bot.ui.language import N_
from dominoes_engine.line.rules import Award, Rules


def _classic(blurb: str, minutes: int) -> Billing:
    return Billing(Group.CLASSIC, blurb, minutes)


def _caribbean(blurb: str, minutes: int) -> Billing:
    return Billing(Group.CARIBBEAN, blurb, minutes)


BILLINGS = {
    "draw": (
        N_("Draw dominoes"),
        _classic(N_("The game that most people learn first"), minutes=25),
    ),
    "block": (N_("Block dominoes"), _classic(N_("The pub game: when stuck, you pass"), minutes=35)),
    "family-draw": (
        N_("Family Draw"),
        _classic(N_("For children and grandparents: four ends"), minutes=25),
    ),
    "family-block": (
        N_("Family Block"),
        _classic(N_("For families: four ends, and no drawing"), minutes=25),
    ),
    "all-fives": (N_("All Fives"), _classic(N_("The American game: score as you play"), minutes=7)),
    "partners": (N_("Partners"), _classic(N_("For two couples, partners opposite"), minutes=25)),
    "puerto-rican": (
        N_("Puerto Rican"),
        _caribbean(N_("Puerto Rico's pairs: every dot counts"), minutes=35),
    ),
    "puerto-rican-500": (
        N_("Puerto Rican 500"),
        _caribbean(N_("Puerto Rico's long game, with big bonuses"), minutes=45),
    ),
    "cuban": (
        N_("Cuban"),
        _caribbean(N_("Cuba's and Miami's pairs, with a bigger set"), minutes=15),
    ),
    "dominican": (
        N_("Dominican"),
        _caribbean(N_("Dominican pairs, with bonuses for passes"), minutes=25),
    ),
    "jamaican": (
        N_("Jamaican"),
        _caribbean(N_("Jamaica's pairs: win six hands running"), minutes=65),
    ),
    "cut-throat": (
        N_("Cut-throat"),
        _caribbean(N_("Jamaica's game for three or four, each alone"), minutes=65),
    ),
}

# The hands in a match under a game's own rules: the mean of 80 between the fewest Medium players.
_USUAL_HANDS = {
    "draw": 11,
    "block": 28,
    "family-draw": 18,
    "family-block": 23,
    "all-fives": 4,
    "partners": 11,
    "puerto-rican": 14,
    "jamaican": 34,
    "puerto-rican-500": 16,
    "cuban": 5,
    "dominican": 11,
    "cut-throat": 29,
}


def minutes_for(rules: Rules) -> int:
    """Scale a game's usual time to a house rule on its length."""
    _name, billing = BILLINGS[rules.game]
    hands = _likely_hands(rules)
    if rules.hands:
        hands = min(hands, rules.hands)
    return round(billing.minutes * max(1, hands) / _USUAL_HANDS[rules.game])


def _likely_hands(rules: Rules) -> float:
    usual = _USUAL_HANDS[rules.game]
    share = rules.target / rules.standard.target
    if rules.wipes:  # the further off the target, the more often the scores are wiped on the way
        return usual * share**2
    if rules.award is Award.SIX_LOVE:  # the losers take some hands too
        return 1.6 * rules.target
    return usual * share
