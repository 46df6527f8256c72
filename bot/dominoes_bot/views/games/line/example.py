"""A picture for the rules and the help: the opening of a real hand, played by the computer."""

from functools import partial
from random import Random

from dominoes_bot.pictures.table import draw_table
from dominoes_bot.views.games.line import story
from dominoes_bot.views.language import _
from dominoes_bot.views.screen import Card, illustrated
from dominoes_engine import computer
from dominoes_engine.line import Match, Rules

_TILES = 9


def example(rules: Rules, text: str, title: str) -> Card:
    match, rng = Match(rules, rules.players[0]), Random(6)
    match = match.fold(match.deal(rng))
    while match.to_act and len(match.public().line.laid) < _TILES:
        seat = match.to_act[0]
        match = match.play(seat, computer.choose(match.view(seat), "medium", rng))
    names = tuple(_("Player {number}", number=seat + 1) for seat in range(match.players))
    public = match.public()
    return illustrated(text, partial(draw_table, public, names), story.described(public), title)
