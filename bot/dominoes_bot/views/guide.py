"""Help, and the rules of each game."""

from dataclasses import replace

from dominoes_bot.club.settings import DEFAULT_GAME
from dominoes_bot.games import KINDS
from dominoes_bot.model.table import Setup
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Menu, Option, Private, paragraphs


def help_screen() -> Private:
    text = paragraphs(
        _("Type `/dominoes` and pick a command. Only you see your hand: tap a lit tile to play."),
        _(
            "**Play**\n"
            "- `vs-bot` the computer\n"
            "- `challenge` a friend\n"
            "- `table` up to four, or partners\n"
            "- `war`, `castle-rock`, `concentration`, `math`"
        ),
        _(
            "**During a game**\n"
            "- `hand` reopens your hand\n"
            "- `board` reposts the board\n"
            "- `rules` explains the game\n"
            "- `resign` gives up"
        ),
        _(
            "**The club**\n"
            "- `leaderboard`, `stats`, `history`\n"
            "- `me` text mode, pings, privacy\n"
            "- `settings`, `end` for moderators"
        ),
    )
    kind = KINDS[DEFAULT_GAME]
    example = kind.view.guide(kind.standard)[0]
    return Private(
        cards=[replace(example, text=text, title=_("Dominoes"))], rows=[_rules_menu(None)]
    )


def rules_screen(setup: Setup) -> Private:
    return Private(cards=setup.kind.view.guide(setup.options), rows=[_rules_menu(setup.kind.key)])


def _rules_menu(chosen: str | None) -> Menu:
    options = [
        Option(_(kind.view.name), actions.ShowRules(key), key == chosen)
        for key, kind in KINDS.items()
    ]
    return Menu(_("Read the rules of a game"), options)
