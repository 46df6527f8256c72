"""Menus for choosing a game and its house rules."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from dominoes_bot.model.kind import EVERY_RULE, AnyKind, HouseRules, Options, given
from dominoes_bot.ui.actions import Action, SetHouseRule
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import Button, Menu, Option, Row, dotted
from dominoes_engine import BadRules
from dominoes_engine.house import HouseValue

# The rules that have a menu each, and its first line. The rest share one.
_OWN_MENUS = {
    "target": N_("The game's own target"),
    "hand_size": N_("The game's own hand size"),
    "hands": N_("The game's own length"),
}


def games(
    prompt: str, kinds: Iterable[AnyKind], action: Callable[[str], Action], chosen: str | None
) -> Menu:
    options = [
        Option(
            _(kind.view.name),
            action(kind.key),
            kind.key == chosen,
            billed(kind),
            kind.view.billing.group.value,
        )
        for kind in kinds
    ]
    return Menu(prompt, options)


def billed(kind: AnyKind) -> str:
    _group, line, minutes = kind.view.billing
    return dotted([_(line), _("about {minutes} min", minutes=minutes)])


def house_rules(
    kind: AnyKind,
    house: HouseRules,
    action: type[SetHouseRule],
    back: Action,
    under: HouseRules | None = None,
) -> list[Row]:
    """A person's own lie over the server's, which are `under`, and leave the length to Options."""
    standings = kind.standings
    assert standings

    def option(rule: str, value: HouseValue, chosen: bool = False) -> Option:
        words = standings.worded(rule, value)
        return Option(words[0].upper() + words[1:], action(kind.key, rule, _sent(value)), chosen)

    rows: list[Row] = []
    for rule, own in _OWN_MENUS.items():
        if rule in standings.offers and not (under and rule == "hands"):
            now = given(house).get(rule)
            first = Option(_(own), action(kind.key, rule), now is None)
            rest = (option(rule, value, value == now) for value in standings.offers[rule])
            rows.append(Menu(first.label, [first, *rest]))
    if others := [option(*each) for each in _changes(kind, under | house if under else house)]:
        rows.append(Menu(_("Change a rule"), others))
    clear = Button(_("Clear the house rules"), action(kind.key, EVERY_RULE))
    return [*rows, [Button(_("Back"), back), *([clear] if given(house) else [])]]


def _changes(kind: AnyKind, house: HouseRules) -> Iterator[tuple[str, HouseValue]]:
    """Those that would make a difference, and can be played."""
    assert kind.standings
    now: Options | None = None
    with suppress(BadRules):  # the server's may have changed under a person's own
        now = kind.standings.house(house)
    for rule, values in kind.standings.offers.items():
        for value in () if rule in _OWN_MENUS else values:
            with suppress(BadRules):
                if kind.standings.house(house.changed(rule, _sent(value))) != now:
                    yield rule, value


def _sent(value: HouseValue) -> str:
    return value if isinstance(value, str) else str(int(value))
