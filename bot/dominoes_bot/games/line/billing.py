"""What each line game is called, and how it is offered."""

from dominoes_bot.ui.game_view import Billing, Group
from dominoes_bot.ui.language import N_

_CLASSIC, _CARIBBEAN = Group.CLASSIC, Group.CARIBBEAN

GAMES = {
    "draw": (N_("Draw dominoes"), Billing(_CLASSIC, N_("The classic: draw when stuck"), 25)),
    "block": (N_("Block dominoes"), Billing(_CLASSIC, N_("No drawing: pass when stuck"), 35)),
    "family-draw": (N_("Family Draw"), Billing(_CLASSIC, N_("Draw, with four ends"), 25)),
    "family-block": (N_("Family Block"), Billing(_CLASSIC, N_("Block, with four ends"), 25)),
    "all-fives": (N_("All Fives"), Billing(_CLASSIC, N_("Score the ends as you play"), 7)),
    "partners": (N_("Partners"), Billing(_CLASSIC, N_("Block for two pairs"), 25)),
    "puerto-rican": (N_("Puerto Rican"), Billing(_CARIBBEAN, N_("Pairs: every pip counts"), 35)),
    "puerto-rican-500": (
        N_("Puerto Rican 500"),
        Billing(_CARIBBEAN, N_("Pairs, with capicúa and chuchazo"), 45),
    ),
    "cuban": (N_("Cuban"), Billing(_CARIBBEAN, N_("Pairs, on the double-nine set"), 15)),
    "dominican": (N_("Dominican"), Billing(_CARIBBEAN, N_("Pairs, with bonuses for passes"), 25)),
    "jamaican": (N_("Jamaican"), Billing(_CARIBBEAN, N_("Pairs: six hands to love"), 65)),
    "cut-throat": (N_("Cut-throat"), Billing(_CARIBBEAN, N_("Three or four, each alone"), 65)),
}
