"""Help, and the rules of each game."""

from dominoes_bot.model.table import Setup
from dominoes_bot.views.games import FACES
from dominoes_bot.views.games.line.example import example
from dominoes_bot.views.language import _
from dominoes_bot.views.screen import Menu, Option, Private, action, paragraphs
from dominoes_engine.line import GAMES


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
    return Private(cards=[example(GAMES["draw"], text, _("Dominoes"))], rows=[_rules_menu(None)])


def rules_screen(setup: Setup) -> Private:
    return Private(cards=FACES[setup.game].guide(setup), rows=[_rules_menu(setup.game)])


def _rules_menu(chosen: str | None) -> Menu:
    options = [
        Option(_(face.name), action("rules", key), key == chosen) for key, face in FACES.items()
    ]
    return Menu(_("Read the rules of a game"), options)
