"""Help, and the rules of each game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dominoes_bot.chat.views import choosing
from dominoes_bot.chat.views.door import mention, welcome_buttons
from dominoes_bot.games import KINDS
from dominoes_bot.model.table import Setup, Table
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Button, Card, Menu, Private, Style, dotted, lines, paragraphs

_OWN_COMMANDS = [key for key, kind in KINDS.items() if kind.command]


class Links(NamedTuple):
    """The host's own pages."""

    privacy: str = ""
    support: str = ""


def help_screen(command_id: int | None, has_company: bool, links: Links, every: bool) -> Private:
    """List `every` command, or else only those that a newcomer needs."""

    def listed(*rows: tuple[str, str]) -> str:
        return lines(*(f"{mention(name, command_id)} {words}" for name, words in rows))

    def named(*names: str) -> str:
        return " ".join(mention(name, command_id) for name in names)

    other_commands = paragraphs(
        lines(_("**The club**"), named("leaderboard", "stats", "history", "night", "score")),
        lines(
            _("**Shortcuts**"),
            named("vs-bot", "challenge", "table", "online", "resign", *_OWN_COMMANDS),
        ),
        lines(_("**For moderators**"), named("settings", "end", "moderate")),
    )
    text = paragraphs(
        listed(("play", _("lists your games and starts any other."))),
        _("Only you see your hand. Tap a tile's button to play it."),
        listed(
            ("hand", _("reopens your hand")),
            ("board", _("brings a board down")),
            ("rules", _("explains the game")),
            ("me", _("text mode, pings, forced moves, privacy")),
        ),
        other_commands if every else None,
        dotted(
            [_link(_("Privacy policy"), links.privacy), _link(_("Report a problem"), links.support)]
        ),
    )
    rows = [*welcome_buttons(has_company), _rules_menu()]
    if not every:
        rows.append([Button(_("All commands"), actions.AllCommands(command_id))])
    return Private(text, rows=rows)


def game_rules(setup: Setup, in_full: bool = False) -> Private:
    """Explain a game, and offer to play it."""
    key = setup.kind.key
    play = Button(_("Play"), actions.Choose("game", key), Style.GO)
    turn = _other_page(actions.ShowRules(key, not in_full), in_full)
    return Private(cards=_rules(setup, in_full), rows=[[play, turn], _rules_menu()])


def table_rules(table: Table, in_full: bool = False) -> Private:
    """Explain the game at a table, with its house rules."""
    buttons = [_other_page(actions.Terms(table.id, not in_full), in_full)]
    if table.sealed:
        buttons.append(Button(_("Shuffle"), actions.ShowShuffle(table.id)))
    return Private(cards=_rules(table.setup, in_full), rows=[buttons, _rules_menu()])


def terms(setup: Setup) -> Private:
    """Give all the rules of a game that has no table yet."""
    return Private(cards=_rules(setup, in_full=True))


def _rules(setup: Setup, in_full: bool) -> Sequence[Card]:
    view = setup.kind.view
    if in_full:
        return view.in_full(setup.options)
    card = view.illustration(setup.options)
    return [replace(card, title=view.title(setup.options)) if setup.kind.standings else card]


def _other_page(action: actions.Action, in_full: bool) -> Button:
    return Button(_("Back") if in_full else _("All the rules"), action)


def _link(name: str, url: str) -> str | None:
    return f"[{name}](<{url}>)" if url else None


def _rules_menu() -> Menu:
    return choosing.families(_("Read the rules of a game"), "rules")
