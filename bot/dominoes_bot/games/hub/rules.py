"""A hub game explained from the same data that runs it."""

from collections.abc import Iterator

from dominoes_bot.games.words import bulleted, dealt, hand_sizes, numbered
from dominoes_bot.ui.language import N_, _, ngettext
from dominoes_engine.hub import GAMES, Rules
from dominoes_engine.match import HouseValue

_WORDS: dict[str, dict[HouseValue, str]] = {
    "set": {9: N_("double-nine"), 12: N_("double-twelve")},
    "chain": {True: N_("a chain on the first turn"), False: N_("one tile on the first turn")},
    "short_foot": {True: N_("short feet allowed"), False: N_("no short feet")},
}


def worded(rule: str, value: HouseValue) -> str:
    if rule == "hands":
        return ngettext("{n} hand", "{n} hands", int(value))
    if rule == "hand_size":
        return hand_sizes([int(value)])
    return _(_WORDS[rule][value])


def differences(rules: Rules) -> Iterator[str]:
    """From the game's own rules, the number of hands aside."""
    house = rules.house_rules(rules.players[0])
    if not rules.trains and rules.deals != GAMES[rules.game].deals:
        yield hand_sizes(rules.deals)
    yield from (worded(rule, value) for rule, value in house.items() if rule != "hand_size")


def explained(rules: Rules) -> str:
    return bulleted(
        [
            _("The set is {name}.", name=worded("set", rules.set))
            + " "
            + dealt({players: rules.hand_size(players) for players in rules.players}),
            _(
                "Each hand starts from a double, the hub: first {tile}, then one lower each time.",
                tile=rules.tile_set.tiles[-1],
            ),
            _("Play one tile if you can. If not, you draw one, and play it or pass."),
            *(_trains(rules) if rules.trains else _feet(rules)),
            _("When someone goes out or nobody can play, everyone scores the pips they hold."),
            _("The double blank counts {points}.", points=rules.double_blank)
            if rules.double_blank
            else None,
            ngettext(
                "The lowest total after {n} hand wins.",
                "The lowest total after {n} hands wins.",
                rules.rounds,
            ),
        ]
    )


def _trains(rules: Rules) -> Iterator[str]:
    yield _("Start your own train. From your second turn, the Mexican train is open to you too.")
    if rules.chain:
        yield _("Your first turn goes on for as long as you hold a tile that fits your train.")
    yield _("A pass **marks** your train with a flag: anyone may play on it until you do.")
    yield _("A double must be **covered** before anything else. Whoever lays it goes again.")


def _feet(rules: Rules) -> Iterator[str]:
    yield _("Every end is everyone's. The hub takes four tiles before anything else.")
    yield _("Each later double takes three **toes** before anything else.")
    if rules.short_foot:
        yield _("A double needs no more toes once its number is used up.")
    else:
        yield _("If too few tiles are left for its toes, the hand will block.")


def tips(rules: Rules) -> str:
    if rules.trains:
        return numbered(
            [
                _("Plan the longest chain for your own train, heavy tiles first."),
                _("Save that chain while you shed the rest on other trains."),
                _("Unmark your train quickly, before someone spoils it."),
                _("When anyone is nearly out, dump your heaviest tiles."),
            ]
        )
    return numbered(
        [
            _("Shed the double blank and heavy doubles at once."),
            _("Keep many different numbers."),
            _("Lay a double when you hold its toes, or the others have passed on it."),
            _("With a light hand and a low boneyard, force a block."),
        ]
    )
