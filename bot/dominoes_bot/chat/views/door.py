"""The front door, which `/dominoes play` opens: a person's games, and a way into any other."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from dominoes_bot.chat.views import choosing
from dominoes_bot.chat.views.ladder import CHARACTERS
from dominoes_bot.chat.views.names import clock_name, computer_name, escaped, label, seat_names
from dominoes_bot.club.settings import CLOCKS, DEFAULT_GAME, Preferences, seat_counts
from dominoes_bot.games import DAILY_HAND, KINDS
from dominoes_bot.model.kind import DEFAULT_LEVEL, AnyKind, HouseRules
from dominoes_bot.model.table import Setup, Table
from dominoes_bot.model.venue import Venue
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _, all_of, ngettext
from dominoes_bot.ui.screen import (
    MENU,
    ROW,
    Button,
    Card,
    Menu,
    Option,
    Private,
    Public,
    Row,
    Style,
    dotted,
    lines,
)

LENGTHS = (1, 2, 3, 5, 10)  # in hands; every game allows these
_MOST_BUTTONS = 2  # for a person's open games; with more, all but the first go in a menu
_MOST_LISTED = 5
_MOST_TO_JOIN = 3
_MOST_NAMED = 3  # of the others at a table


def door(
    setup: Setup,
    preferences: Preferences,
    tables: Sequence[Table],
    free: Sequence[Table],
    user_id: int,
    venue: Venue,
) -> Private:
    """`tables` are the person's own, and `free` are those that they could join."""
    tables = sorted(tables, key=lambda table: not _is_waiting_for(table, user_id))
    cards = [_chosen_game(setup, preferences)]
    names = _names(tables, user_id)
    if tables:
        entries = (
            _entry(table, names[table.id], user_id, venue) for table in tables[:_MOST_LISTED]
        )
        cards.insert(0, Card(lines(*entries), _("Your games")))
    rows = _resume_rows(tables, names, user_id, venue)
    if free := free[:_MOST_TO_JOIN]:
        cards.insert(
            -1,
            Card(
                lines(*(_free_entry(table, venue) for table in free)), _("Tables with a free seat")
            ),
        )
        rows.append([_join_button(table) for table in free])
    rows += _new_game_rows(setup.kind, venue, is_crowded=len(rows) > 2)
    return Private(cards=cards, rows=rows)


def on_your_own() -> Private:
    text = lines(
        _("**Learn** plays one hand with you, a step at a time."),
        _("**Daily hand** is the same deal for everyone, with one try a day."),
        _("**Puzzles** ask you to find the better move."),
    )
    buttons = [
        _learn(),
        Button(_("Daily hand"), actions.Today(DAILY_HAND)),
        Button(_("Puzzles"), actions.NextPuzzle()),
    ]
    back = Button(_("Back"), actions.FrontDoor())
    return Private(cards=[Card(text, _("Practise"))], rows=[buttons, [back]])


def nothing_yet(text: str) -> Private:
    """Say that there is nothing to show, and offer the way to change that."""
    return Private(text, rows=[[play_the_computer(), _all_games()]])


def options(setup: Setup, preferences: Preferences, venue: Venue) -> Private:
    kind = setup.kind
    level = preferences.level or DEFAULT_LEVEL
    levels = [
        Option(computer_name(key), actions.Choose("level", key), key == level, note=_(character))
        for key, character in CHARACTERS.items()
    ]
    lengths: dict[int | None, str] = {None: _("A whole match")}
    lengths |= {n: ngettext("{n} hand", "{n} hands", n) for n in _lengths(setup)}
    rows: list[Row] = [Menu(levels[0].label, levels), _menu("hands", lengths, preferences.hands)]
    seats = {
        n: ngettext("Against {n} computer", "Against {n} computers", n - 1)
        for n in seat_counts(setup)
    }
    if len(seats) > 1:
        rows.append(_menu("seats", seats, preferences.seats_for(setup)))
    if _has_clocks(venue):
        clocks = {each: _("With people: {clock}", clock=clock_name(each)) for each in CLOCKS}
        rows.append(_menu("clock", clocks, setup.clock or 0))  # 0 is the menu's "no clock"
    house_rules = Button(_("House rules"), actions.OwnRules())
    others = [house_rules, Button(_("Back"), actions.FrontDoor())]
    rows.append([*_deal_buttons(kind.key, venue.has_company), *others])
    text = lines(
        f"**{kind.view.title(setup.options)}**",
        choosing.unrated_notice(setup, preferences.seats_for(setup)),
        _("-# These hold for your commands too, unless a command says otherwise."),
    )
    return Private(text, rows=rows)


def _lengths(setup: Setup) -> list[int]:
    """A game that has a hand for each double also offers all of them."""
    assert setup.kind.standings
    most = setup.kind.standings.most_hands(setup.options)
    return sorted({*LENGTHS, most}) if most else list(LENGTHS)


def house_rules(setup: Setup, own_rules: HouseRules, server_rules: HouseRules) -> Private:
    kind = setup.kind
    rows = choosing.house_rules(
        kind, own_rules, actions.ChooseRule, actions.FrontDoor(), server_rules
    )
    card = Card(kind.view.rules(setup.options), kind.view.title(setup.options))
    return Private(cards=[card], rows=rows)


def welcome(command_id: int | None) -> Public:
    text = _(
        "Your tiles stay private. Come back any time with {play}", play=mention("play", command_id)
    )
    example = KINDS[DEFAULT_GAME]
    picture = example.view.illustration(example.standard).picture
    alt = _("A line of dominoes on a green table.")
    card = Card(text, _("Dominoes, right here in the chat"), picture and replace(picture, alt=alt))
    return Public(cards=[card], rows=welcome_buttons(has_company=True))


def welcome_buttons(has_company: bool) -> list[Row]:
    return [_deal_buttons(None, has_company), [_all_games(), _learn()]]


def play_the_computer(game: str | None = None) -> Button:
    return Button(_("Play the computer"), actions.Deal("computer", game), Style.GO)


def mention(subcommand: str, command_id: int | None) -> str:
    """Write a command so that it can be tapped. Discord shows it in each reader's language."""
    if not command_id:
        return f"`/dominoes {_(subcommand)}`"
    return f"</dominoes {subcommand}:{command_id}>"


def _chosen_game(setup: Setup, preferences: Preferences) -> Card:
    kind = setup.kind
    blurb = choosing.blurb(kind, setup.options)
    if kind.command:  # a pastime, whose choices are its own buttons
        return Card(blurb, _(kind.view.name))
    choices = [
        _("Computer: {name}", name=computer_name(preferences.level or DEFAULT_LEVEL)),
        ngettext("{n} player", "{n} players", preferences.seats_for(setup)),
    ]
    unrated = choosing.unrated_notice(setup, preferences.seats_for(setup))
    return Card(lines(blurb, dotted(choices), unrated), kind.view.title(setup.options))


def _free_entry(table: Table, here: Venue) -> str:
    free = len([seat for seat in table.seats if seat.empty])
    seats = ngettext("*{n} free seat*", "*{n} free seats*", free)
    return dotted([escaped(label(table)), seats, _where(table, here)])


def _join_button(table: Table) -> Button:
    words = _("Join {name}", name=seat_names(table)[table.host])
    return Button(
        dotted([words, _(table.kind.view.name)]), actions.JoinFromDoor(table.id), Style.MAIN
    )


def _new_game_rows(kind: AnyKind, venue: Venue, is_crowded: bool) -> list[Row]:
    games = choosing.families(_("Choose another game"), "play")
    practise = Button(_("Practise"), actions.OnYourOwn())
    if kind.command:
        presets = [
            Button(_(name), actions.Preset(kind.key, n), Style.GO if n == 0 else Style.PLAIN)
            for n, name in enumerate(kind.command.presets)
        ]
        has_room = len(presets) < ROW
        return [[*presets, practise] if has_room else presets, games]
    deals = _deal_buttons(kind.key, venue.has_company)
    others = [
        Button(_("Play online"), actions.ShowOnline(kind.key)),
        Button(_("Options"), actions.DoorOptions()),
        practise,
    ]
    return [[*deals, *others], games] if is_crowded else [deals, others, games]


def _deal_buttons(game: str | None, has_company: bool) -> list[Button]:
    buttons = [play_the_computer(game)]
    if has_company:
        buttons.append(Button(_("Open a table"), actions.Deal("anyone", game)))
    return buttons


def _all_games() -> Button:
    return Button(_("All games"), actions.FrontDoor())


def _learn() -> Button:
    return Button(_("Learn"), actions.Learn())


def _menu(
    field: Literal["seats", "hands", "clock"], names: Mapping[Any, str], current: object
) -> Menu:
    options = [
        Option(name, actions.Choose(field, None if key is None else str(key)), key == current)
        for key, name in names.items()
    ]
    return Menu(names.get(current, options[0].label), options)


def _has_clocks(venue: Venue) -> bool:
    """A clock needs an opponent, and a place where the bot can post to warn them."""
    return venue.has_company and not venue.tokens_only


def _is_waiting_for(table: Table, user_id: int) -> bool:
    has_yet_to_accept = user_id in table.guests
    return has_yet_to_accept or table.seat_of(user_id) in table.waiting_for


def _short_name(table: Table, user_id: int) -> str:
    own_seat = table.seat_of(user_id)
    others = [name for seat, name in enumerate(seat_names(table)) if name and seat != own_seat]
    if len(others) > _MOST_NAMED:
        opponents = ngettext("{n} player", "{n} players", len(table.seats))
    else:
        opponents = all_of(others)
    return dotted([_(table.kind.view.name), opponents])


def _entry(table: Table, name: str, user_id: int, here: Venue) -> str:
    if table.state is None:
        state = _("**Your answer**") if user_id in table.guests else _("not started")
    elif table.adjourned:
        state = _("adjourned")
    else:
        state = _("**Your turn**") if _is_waiting_for(table, user_id) else _("waiting")
    return dotted([state, escaped(name), _where(table, here)])


def _where(table: Table, here: Venue) -> str | None:
    if table.venue.is_online:
        return _("online")
    channel_id = table.venue.channel_id
    return None if channel_id == here.channel_id else f"<#{channel_id}>"


def _names(tables: Sequence[Table], user_id: int) -> dict[int, str]:
    """Name each table, by its id. Those that would read the same are numbered, oldest first."""
    names = {table.id: _short_name(table, user_id) for table in tables}
    told_apart = {}
    for table_id, name in names.items():
        alike = sorted(each for each in names if names[each] == name)
        told_apart[table_id] = f"{name} ({alike.index(table_id) + 1})" if alike[1:] else name
    return told_apart


def _resume_rows(
    tables: Sequence[Table], names: Mapping[int, str], user_id: int, here: Venue
) -> list[Row]:
    offered = (_resume_button(table, names[table.id], user_id, here) for table in tables[:MENU])
    buttons = [button for button in offered if button]
    if len(buttons) <= _MOST_BUTTONS:
        return [buttons] if buttons else []
    first, *others = buttons
    options = [Option(each.label, each.action) for each in others]
    return [[first], Menu(_("Your other games"), options)]


def _resume_button(table: Table, name: str, user_id: int, here: Venue) -> Button | None:
    """A hand opens anywhere, and a board only in its own channel."""
    action: actions.Action
    if table.state and (table.kind.hidden_hands or table.solitaire):
        action = actions.ShowHand(table.id)
    elif table.venue.channel_id == here.channel_id:
        action = actions.Resume(table.id)
    else:
        return None
    style = Style.MAIN if _is_waiting_for(table, user_id) else Style.PLAIN
    return Button(name, action, style)
