"""Small line-game positions, written as a player would."""

from dominoes_engine.line import GAMES, Match
from dominoes_engine.line.events import Dealt
from tests.engine.playing import tiles


def table(game, players=None, **house):
    rules = GAMES[game].house(**house)
    return Match(rules, players or rules.players[0])


def deal(match, *hands, boneyard="", leader=0):
    """A hand with only these tiles in it, which `leader` opens with any tile."""
    if isinstance(match, str):
        match = table(match, len(hands))
    return match.apply(Dealt(tuple(map(tiles, hands)), tiles(boneyard), leader, None))


def play(match, *moves):
    """Make each move for the seat on turn: `6|3 left`, `draw` or `pass`."""
    for move in moves:
        match = match.play(*match.to_act, match.parse(f"play {move}" if "|" in move else move))
    return match


def finish(match, *hands, by=0, boneyard=""):
    """A hand that ends with these tiles held, when seat `by` lays a 0|0 that nobody can follow."""
    hands = [f"{hand} 0|0" if seat == by else hand for seat, hand in enumerate(hands)]
    return play(deal(match, *hands, boneyard=boneyard, leader=by), "0|0")


def lay(match, *moves):
    """Two seats lay these tiles in turn, and each keeps a 6|0 or a 6|1 so as not to go out."""
    laid = [move.split()[0] for move in moves]
    hands = " ".join([*laid[::2], "6|0"]), " ".join([*laid[1::2], "6|1"])
    return play(deal(match, *hands, boneyard="6|2"), *moves)


def written(moves):
    return sorted(str(move).removeprefix("play ") for move in moves)
