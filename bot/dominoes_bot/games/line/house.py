"""The house rules of the line games, each in a few words."""

from collections.abc import Iterator

from dominoes_bot.games.words import hand_sizes
from dominoes_bot.ui.language import N_, _, ngettext
from dominoes_engine.line.rules import GAMES, Rules
from dominoes_engine.match import HouseValue

_WORDS: dict[str, dict[HouseValue, str]] = {
    "spinner": {True: N_("with a spinner"), False: N_("no spinner")},
    "winner_leads": {True: N_("the winner leads"), False: N_("the highest double leads")},
    "reserve": {2: N_("two tiles are never drawn"), 0: N_("every tile can be drawn")},
    "first_score": {0: N_("any first score")},
    "rounding": {
        "nearest": N_("round to the nearest five"),
        "down": N_("round down"),
        "none": N_("no rounding"),
    },
    "reset": {False: N_("no going back to zero"), True: N_("a win from zero resets the score")},
    "partner_lead": {True: N_("a partner may lead"), False: N_("the leader must lead")},
    "side_block": {True: N_("blocks by side"), False: N_("blocks by single hands")},
    "bonus": {0: N_("no bonuses")},
    "block_bonus": {True: N_("100 for a tranque"), False: N_("nothing for a tranque")},
}


def worded(rule: str, value: HouseValue) -> str:
    if words := _WORDS.get(rule, {}).get(value):
        return _(words)
    return {
        "target": _("to {target}", target=value),
        "hand_size": hand_sizes([int(value)]),
        "hands": ngettext("{n} hand", "{n} hands", int(value)),
        "first_score": _("{points} to open", points=value),
        "bonus": _("bonuses of {points}", points=value),
    }[rule]


def differences(rules: Rules) -> Iterator[str]:
    """From the game's own rules, the target aside."""
    if rules.deals != GAMES[rules.game].deals:
        yield hand_sizes([size for _players, size in rules.deals])
    for rule, value in rules.house_rules(rules.players[0]).items():
        if rule != "hand_size":
            yield worded(rule, value)
