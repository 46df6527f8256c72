"""How the engine's house rules are offered and worded in Discord.

A hub game's `rounds` is called `hands` here, so that one option sets the length of any game.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from dominoes_bot.games.words import hand_sizes
from dominoes_bot.model.kind import HouseRules, given
from dominoes_bot.ui.language import N_, _, ngettext
from dominoes_engine.house import HouseValue, MatchRules

RulesT = TypeVar("RulesT", bound=MatchRules)

# These rules have more values than a menu can hold, so it offers only the usual ones.
_USUAL_VALUES: dict[str, Sequence[int]] = {
    "target": (2, 3, 4, 5, 6, 25, 50, 75, 100, 125, 150, 200, 250, 300, 400, 500),
    "hand_size": range(1, 22),
    "hands": (1, 2, 3, 4, 5, 7, 10, 15, 20),
}

# `worded` has the words for the values that are only a number.
_WORDS: dict[str, dict[HouseValue, str]] = {
    "spinner": {True: N_("with a spinner"), False: N_("no spinner")},
    "bonus": {0: N_("no bonuses")},
    "first_score": {0: N_("any first score")},
    "rounding": {
        "nearest": N_("round to the nearest five"),
        "down": N_("round down"),
        "none": N_("no rounding"),
    },
    "reserve": {2: N_("two tiles are never drawn"), 0: N_("every tile can be drawn")},
    "winner_leads": {True: N_("the winner leads"), False: N_("the highest double leads")},
    "partner_lead": {True: N_("a partner may lead"), False: N_("the leader must lead")},
    "reset": {False: N_("no going back to zero"), True: N_("a win from zero resets the score")},
    "side_block": {True: N_("blocks by side"), False: N_("blocks by single hands")},
    "block_bonus": {True: N_("100 for winning a block"), False: N_("nothing for winning a block")},
    "set": {9: N_("double-nine"), 12: N_("double-twelve")},
    "chain": {True: N_("a chain on the first turn"), False: N_("one tile on the first turn")},
    "mexican_first": {
        True: N_("a first tile may go on the Mexican"),
        False: N_("a first tile on your own train"),
    },
    "short_foot": {True: N_("short feet allowed"), False: N_("no short feet")},
}


def applied(standard: RulesT, asked: HouseRules) -> RulesT:
    """Return a game's rules with those house rules on top, or raise `BadRules`."""
    if "rounds" in standard.takes:
        asked = replace(asked, hands=None, rounds=asked.hands)
    return standard.house(**given(asked))


def offers(standard: MatchRules) -> dict[str, Sequence[HouseValue]]:
    """Return each house rule of a game, with the values for its menu."""
    offered: dict[str, Sequence[HouseValue]] = {}
    for rule in standard.takes:
        values = standard.allowed(rule)
        if rule in _USUAL_VALUES:
            values = [value for value in _USUAL_VALUES[rule] if value in values]
        offered["hands" if rule == "rounds" else rule] = values
    return offered


def worded(rule: str, value: HouseValue) -> str:
    """Say what a house rule with that value means, in a few words."""
    if words := _WORDS.get(rule, {}).get(value):
        return _(words)
    match rule:
        case "target":
            return _("to {target}", target=value)
        case "hand_size":
            return hand_sizes([int(value)])
        case "hands" | "rounds":
            return ngettext("{n} hand", "{n} hands", int(value))
        case "first_score":
            return _("{points} to open", points=value)
        case "blank":
            return _("0|0 counts {points}", points=value)
        case "bonus":
            return _("bonuses of {points}", points=value)
    raise LookupError(f"there are no words for {rule} = {value}")


def differences(rules: MatchRules) -> Iterator[str]:
    """Say how these rules differ from the game's own, apart from the length of the match."""
    usual_deals = [rules.usual_hand_size(players) for players in rules.players]
    if "hand_size" in rules.standard.takes and _deals(rules) != usual_deals:
        yield hand_sizes(_deals(rules))
    for rule, value in rules.house_rules(rules.players[0]).items():
        if rule not in ("hand_size", rules.length_rule):
            yield worded(rule, value)


def _deals(rules: MatchRules) -> list[int]:
    return [rules.hand_size(players) for players in rules.players]
