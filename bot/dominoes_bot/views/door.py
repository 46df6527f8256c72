"""The front door: a person's games, and a way into any other."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Literal, cast

from dominoes_bot.club.settings import CLOCKS, Preferences
from dominoes_bot.games import DAILY_HAND, KINDS
from dominoes_bot.model.kind import DEFAULT_LEVEL, AnyKind, HouseRules
from dominoes_bot.model.table import Setup, Table, Venue
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _, all_of, ngettext
from dominoes_bot.ui.screen import (
    MENU,
    ROW,
    Button,
    Card,
    Menu,
    Option,
    PersonMenu,
    Private,
    Public,
    Row,
    Style,
    dotted,
    lines,
)
from dominoes_bot.views import choosing
from dominoes_bot.views.ladder import CHARACTERS
from dominoes_bot.views.names import clock_name, computer_name, escaped, seat_names

LENGTHS = (1, 2, 3, 5, 10)  # in hands; every game allows these
_BUTTONS = 2  # games; with more they go in a menu
_LISTED = 5
_NAMED = 3  # of the others at a table


def door(
    setup: Setup,
    chosen: Preferences,
    own: Sequence[Table],
    user_id: int,
    venue: Venue,
) -> Private:
    here, company = venue.channel_id, venue.has_company
    own = sorted(own, key=lambda table: not _wanted(table, user_id))
    kind, rows = setup.kind, _resume(own, user_id, here)
    games = choosing.games(_("Game"), KINDS.values(), partial(actions.Choose, "game"), kind.key)
    if kind.command:
        about, presets = None, enumerate(kind.command.presets)
        rows.append(
            [
                Button(_(name), actions.Preset(kind.key, n), Style.PLAIN if n else Style.GO)
                for n, name in presets
            ]
        )
        rows.append(games)
    else:
        seats = seats_for(kind, chosen)
        about = dotted(
            [
                computer_name(chosen.level or DEFAULT_LEVEL),
                ngettext("{n} player", "{n} players", seats),
                clock_name(setup.clock) if _clocked(venue) else None,
            ]
        )
        rows.append([*_ways_in(kind.key, company), Button(_("Options"), actions.DoorOptions())])
        rows.append(games)
        if company and 2 in kind.players:
            rows.append(PersonMenu(_("Challenge a friend"), actions.Deal("friend", kind.key)))
    alone = _on_your_own()
    if len(rows) < ROW:
        rows.append(alone)
    else:  # beside the one game that has a button
        rows[0] = [*cast(Sequence[Button], rows[0]), *alone]
    cards = [
        Card(
            lines(choosing.billed(kind), about),
            kind.view.title(setup.options) if kind.standings else _(kind.view.name),
        )
    ]
    if own:
        listed = (_line(table, user_id, here) for table in own[:_LISTED])
        cards.insert(0, Card(lines(*listed), _("Your games")))
    return Private(cards=cards, rows=rows)


def options(setup: Setup, chosen: Preferences, venue: Venue) -> Private:
    kind, company = setup.kind, venue.has_company
    level = chosen.level or DEFAULT_LEVEL
    levels = [
        Option(computer_name(key), actions.Choose("level", key), key == level, _(character))
        for key, character in CHARACTERS.items()
    ]
    lengths: dict[object, str] = {None: _("A whole match")}
    lengths |= {n: ngettext("{n} hand", "{n} hands", n) for n in LENGTHS}
    rows: list[Row] = [
        Menu(levels[0].label, levels),
        _menu("hands", lengths, chosen.hands),
    ]
    if len(kind.players) > 1:
        seats = {n: ngettext("{n} player", "{n} players", n) for n in kind.players}
        rows.append(_menu("seats", seats, seats_for(kind, chosen)))
    if _clocked(venue):
        rows.append(_menu("clock", {n: clock_name(n) for n in CLOCKS}, setup.clock or 0))
    others = Button(_("House rules"), actions.OwnRules()), Button(_("Back"), actions.FrontDoor())
    rows.append([_ways_in(kind.key, company)[0], *others])
    return Private(f"**{kind.view.title(setup.options)}**", rows=rows)


def house_rules(setup: Setup, own: HouseRules, servers: HouseRules) -> Private:
    kind = setup.kind
    rows = choosing.house_rules(kind, own, actions.ChooseRule, actions.FrontDoor(), servers)
    card = Card(kind.view.rules(setup.options), kind.view.title(setup.options))
    return Private(cards=[card], rows=rows)


def welcome(command_id: int | None) -> Public:
    text = _(
        "## Dominoes\nPlay the computer now, or open a table for friends.\n{play} is the way in,"
        " and {help} explains.",
        play=mention("play", command_id),
        help=mention("help", command_id),
    )
    return Public(text, rows=first_buttons(company=True))


def first_buttons(company: bool) -> list[Row]:
    daily, _puzzles, learn = _on_your_own()
    return [_ways_in(None, company), [Button(_("All games"), actions.FrontDoor()), daily, learn]]


def _on_your_own() -> list[Button]:
    return [
        Button(_("Daily hand"), actions.Today(DAILY_HAND)),
        Button(_("Puzzles"), actions.NextPuzzle()),
        Button(_("Learn"), actions.Learn()),
    ]


def mention(subcommand: str, command_id: int | None) -> str:
    """A command that can be tapped, which Discord shows in each reader's language."""
    return (
        f"</dominoes {subcommand}:{command_id}>" if command_id else f"`/dominoes {_(subcommand)}`"
    )


def seats_for(kind: AnyKind, chosen: Preferences) -> int:
    return chosen.seats if chosen.seats and chosen.seats in kind.players else kind.players[0]


def _ways_in(game: str | None, company: bool) -> list[Button]:
    table = [Button(_("Open a table"), actions.Deal("anyone", game))] if company else []
    return [Button(_("Play the computer"), actions.Deal("computer", game), Style.GO), *table]


def _menu(
    field: Literal["seats", "hands", "clock"],
    names: Mapping[Any, str],
    current: object,
) -> Menu:
    options = [
        Option(name, actions.Choose(field, None if key is None else str(key)), key == current)
        for key, name in names.items()
    ]
    return Menu(options[0].label, options)


def _clocked(venue: Venue) -> bool:
    return venue.has_company and not venue.tokens_only


def _wanted(table: Table, user_id: int) -> bool:
    return table.seat_of(user_id) in table.waiting_for or user_id in table.guests


def _short(table: Table, user_id: int) -> str:
    others = [
        name for n, name in enumerate(seat_names(table)) if name and n != table.seat_of(user_id)
    ]
    crowd = ngettext("{n} player", "{n} players", len(table.seats))
    return dotted([_(table.kind.view.name), crowd if others[_NAMED:] else all_of(others)])


def _line(table: Table, user_id: int, here: int) -> str:
    if table.state is None:
        state = _("**Your answer**") if user_id in table.guests else _("not started")
    else:
        state = _("**Your turn**") if _wanted(table, user_id) else _("waiting")
    where = None if table.venue.channel_id == here else f"<#{table.venue.channel_id}>"
    return dotted([state, escaped(_short(table, user_id)), where])


def _resume(own: Sequence[Table], user_id: int, here: int) -> list[Row]:
    """A hand opens anywhere, and a board only in its own channel."""
    buttons = []
    for table in own[:MENU]:
        private = table.state and (table.kind.hidden_hands or table.solitaire)
        if private or table.venue.channel_id == here:
            action = actions.ShowHand(table.id) if private else actions.Resume(table.id)
            style = Style.MAIN if _wanted(table, user_id) else Style.PLAIN
            buttons.append(Button(_short(table, user_id), action, style))
    if len({button.label for button in buttons}) == len(buttons) <= _BUTTONS:
        return [buttons] if buttons else []
    options = [Option(f"{n} · {each.label}", each.action) for n, each in enumerate(buttons[1:], 2)]
    return [buttons[:1], Menu(_("Your other games"), options)]
