"""Help, and the rules of each game."""

from typing import NamedTuple

from dominoes_bot.chat.views import choosing
from dominoes_bot.chat.views.door import mention, welcome_buttons
from dominoes_bot.games import KINDS
from dominoes_bot.model.table import Setup
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Button, Menu, Private, dotted, lines, paragraphs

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
        lines(_("**The club**"), named("leaderboard", "stats", "history", "night")),
        lines(_("**Shortcuts**"), named("vs-bot", "challenge", "table", "resign", *_OWN_COMMANDS)),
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
    rows = [*welcome_buttons(has_company), _rules_menu(None)]
    if not every:
        rows.append([Button(_("All commands"), actions.AllCommands(command_id))])
    return Private(text, rows=rows)


def rules_screen(setup: Setup) -> Private:
    return Private(cards=setup.kind.view.guide(setup.options), rows=[_rules_menu(setup.kind.key)])


def _link(name: str, url: str) -> str | None:
    return f"[{name}](<{url}>)" if url else None


def _rules_menu(game: str | None) -> Menu:
    """Offer the rules of every game, with `game` selected if one is being shown."""
    return choosing.games(_("Read the rules of a game"), KINDS.values(), actions.ShowRules, game)
