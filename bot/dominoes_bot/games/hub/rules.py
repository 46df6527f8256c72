"""Explains a hub game to its players, from the same data that runs it."""

from collections.abc import Iterator

from dominoes_bot.games.hand_by_hand import house
from dominoes_bot.games.words import bulleted, dealt, numbered
from dominoes_bot.ui.language import _, ngettext
from dominoes_engine.hub import Rules


def explained(rules: Rules) -> str:
    return bulleted(_sentences(rules))


def _sentences(rules: Rules) -> Iterator[str]:
    the_set = _("The set is {name}.", name=house.worded("set", rules.set))
    the_deal = dealt({players: rules.hand_size(players) for players in rules.players})
    yield f"{the_set} {the_deal}"
    yield _(
        "Each hand starts from a double, the hub: first {tile}, then one lower each time.",
        tile=rules.tile_set.tiles[-1],
    )
    yield _("Play one tile if you can. If not, you draw one, and play it or pass.")
    yield from _trains(rules) if rules.trains else _feet(rules)
    yield _(
        "When someone plays their last tile or nobody can play, everyone scores the dots they hold."
    )
    if rules.double_blank:
        yield _("The double blank counts {points}.", points=rules.double_blank)
    yield ngettext(
        "The lowest total after {n} hand wins.",
        "The lowest total after {n} hands wins.",
        rules.rounds,
    )


def _trains(rules: Rules) -> Iterator[str]:
    yield _("Start your own train. From your second turn, the Mexican train is open to you too.")
    if rules.mexican_first:
        yield _("Your very first tile may go on the Mexican train instead, which ends that turn.")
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
                _("When anyone has few tiles left, dump your heaviest tiles."),
            ]
        )
    return numbered(
        [
            _("Shed the double blank and heavy doubles at once."),
            _("Keep many different numbers."),
            _("Lay a double when you hold its toes, or the others have passed on it."),
            _("With a light hand and few tiles left to draw, force a block."),
        ]
    )
