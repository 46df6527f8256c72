"""Menus for choosing a game and its house rules."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Literal

from dominoes_bot.club.settings import DEFAULT_GAME, ServerSettings, seat_counts
from dominoes_bot.games import KINDS, RANKED
from dominoes_bot.model.kind import EVERY_RULE, AnyKind, HouseRules, Options, given
from dominoes_bot.model.table import Setup
from dominoes_bot.ui import actions
from dominoes_bot.ui.actions import Action, SetHouseRule
from dominoes_bot.ui.game_view import Group
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import (
    Button,
    Card,
    Menu,
    Option,
    Private,
    Row,
    Style,
    dotted,
    in_rows,
    lines,
)
from dominoes_engine import BadRules
from dominoes_engine.house import HouseValue

# The rules that have a menu each, and its first line. The rest share one.
_OWN_MENUS = {
    "target": N_("The game's own target"),
    "hand_size": N_("The game's own hand size"),
    "hands": N_("The game's own length"),
}


Purpose = Literal["play", "rules", "default"]


def families(prompt: str, purpose: Purpose) -> Menu:
    """Offer the families of games. Picking one leads to `family`."""
    options = [
        Option(
            _(group.title),
            actions.ShowFamily(purpose, group.name),
            note=_(group.blurb),
            emoji=group.emoji,
        )
        for group in Group
        if _games_for(purpose, group)
    ]
    return Menu(prompt, options)


def family(purpose: Purpose, group: Group) -> Private:
    """List a family's games, each with who plays it and a button."""
    kinds = _games_for(purpose, group)
    listed = [f"**{_(kind.view.name)}**\n{_(kind.view.billing.blurb)}" for kind in kinds]
    pick: Callable[[str], Action]
    back: Action
    if purpose == "play":
        pick = partial(actions.Choose, "game")
        back = actions.FrontDoor()
    elif purpose == "default":
        pick = partial(actions.Set, "default")
        back = actions.ShowSettings()
    else:
        pick = actions.ShowRules
        back = actions.ShowRules(DEFAULT_GAME)
    buttons = [Button(_(kind.view.name), pick(kind.key), Style.MAIN) for kind in kinds]
    card = Card(lines(*listed), f"{group.emoji} {_(group.title)}")
    return Private(cards=[card], rows=[*in_rows(buttons, 2), [Button(_("Back"), back)]])


def _games_for(purpose: Purpose, group: Group) -> list[AnyKind]:
    kinds = RANKED if purpose == "default" else KINDS
    return [kind for kind in kinds.values() if kind.view.billing.group is group]


def blurb(kind: AnyKind, options: Options) -> str:
    length = _("about {minutes} min", minutes=kind.view.minutes(options))
    return dotted([_(kind.view.billing.blurb), length])


def unrated_notice(setup: Setup, players: int) -> str | None:
    """Say beforehand that these rules keep a match from moving any rating."""
    standings = setup.kind.standings
    if standings is None or standings.rated(setup.options, players):
        return None
    return _("-# No rating or ladder: those need the game's own hand size and full length.")


def house_rules(
    kind: AnyKind,
    house: HouseRules,
    action: type[SetHouseRule],
    back: Action,
    under: HouseRules | None = None,
) -> list[Row]:
    """Give the menus that change a server's house rules, or a person's.

    A person's own lie over the server's, which are `under`. They choose the length in Options.
    """
    standings = kind.standings
    assert standings

    def option(rule: str, value: HouseValue, chosen: bool = False) -> Option:
        words = standings.worded(rule, value)
        return Option(words[0].upper() + words[1:], action(kind.key, rule, _sent(value)), chosen)

    in_force = under | house if under else house
    rows: list[Row] = []
    for rule, games_own in _OWN_MENUS.items():
        is_in_options = under is not None and rule == "hands"
        if rule in standings.offers and not is_in_options:
            current = given(house).get(rule)
            first = Option(_(games_own), action(kind.key, rule), chosen=current is None)
            rest = (
                option(rule, value, value == current)
                for value in standings.offers[rule]
                if _can_be_played(kind, in_force.changed(rule, _sent(value)))
            )
            rows.append(Menu(first.label, [first, *rest]))
    if others := [option(rule, value) for rule, value in _changes(kind, in_force)]:
        rows.append(Menu(_("Change a rule"), others))
    buttons = [Button(_("Back"), back)]
    if given(house):
        buttons.append(Button(_("Clear the house rules"), action(kind.key, EVERY_RULE)))
    return [*rows, buttons]


def _can_be_played(kind: AnyKind, house: HouseRules) -> bool:
    try:
        return bool(seat_counts(ServerSettings().setup(kind, asked=house)))
    except BadRules:
        return False


def _changes(kind: AnyKind, house: HouseRules) -> Iterator[tuple[str, HouseValue]]:
    """List the changes for the shared menu that would make a difference, and can be played."""
    assert kind.standings
    current: Options | None = None
    with suppress(BadRules):  # the server's may have changed under a person's own
        current = kind.standings.house(house)
    for rule, values in kind.standings.offers.items():
        if rule in _OWN_MENUS:
            continue
        for value in values:
            changed = house.changed(rule, _sent(value))
            if _can_be_played(kind, changed) and kind.standings.house(changed) != current:
                yield rule, value


def _sent(value: HouseValue) -> str:
    """Write a value for a button's id. True and false become 1 and 0."""
    return value if isinstance(value, str) else str(int(value))
