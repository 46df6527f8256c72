"""Help, and the rules of each game."""

from functools import partial
from random import Random

from dominoes_bot.model.table import Setup
from dominoes_bot.pictures.table import draw_table
from dominoes_bot.views.games import FACES
from dominoes_bot.views.games.line import rules, story
from dominoes_bot.views.games.pastime import Pastime
from dominoes_bot.views.language import _
from dominoes_bot.views.screen import Card, Menu, Option, Private, action, illustrated, paragraphs
from dominoes_engine import computer
from dominoes_engine.line import Match

_EXAMPLE_TILES = 9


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
    return Private(cards=[_example(Setup("draw"), text, _("Dominoes"))], rows=[_rules_menu(None)])


def rules_screen(setup: Setup) -> Private:
    face = FACES[setup.game]
    if isinstance(face, Pastime):
        cards = [face.guide(setup)]
    else:
        cards = [_example(setup, face.rules(setup), _(face.name)), Card(rules.tips(), _("Tips"))]
    return Private(cards=cards, rows=[_rules_menu(setup.game)])


def _rules_menu(chosen: str | None) -> Menu:
    options = [
        Option(_(face.name), action("rules", key), key == chosen) for key, face in FACES.items()
    ]
    return Menu(_("Read the rules of a game"), options)


def _example(setup: Setup, text: str, title: str) -> Card:
    """A card with the opening of a real hand, played by the computer."""
    players, rng = setup.kind.players[0], Random(6)
    match = setup.start(players)
    assert isinstance(match, Match)
    match = match.fold(match.deal(rng))
    while match.to_act and len(match.public().line.laid) < _EXAMPLE_TILES:
        seat = match.to_act[0]
        match = match.play(seat, computer.choose(match.view(seat), "medium", rng))
    names = tuple(_("Player {number}", number=seat + 1) for seat in range(players))
    public = match.public()
    return illustrated(text, partial(draw_table, public, names), story.described(public), title)
