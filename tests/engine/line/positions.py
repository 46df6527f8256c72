"""Small line-game positions, written as a player would."""

from dataclasses import replace

from dominoes_engine.line import GAMES, HandResult, Match
from dominoes_engine.line.events import Dealt
from dominoes_engine.line.scoring import Finish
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


def standing_at(match, *scores, winner=0):
    """The match after a first hand which that side went out of, and which left these scores."""
    hands = tuple(() if seat == winner else tiles("1|0") for seat in range(match.players))
    before = HandResult(hands, scores, scores, 0, 0, winner, 0, wiped=False, items=(), seat=winner)
    return replace(match, results=(before,), hand_number=1)


def finished(**how):
    """How a hand went: plainly, but for what is given. It is too late a hand for an early bonus."""
    plain = Finish(hand_number=9, after_tie=False, leader=0, last_to_play=0, flourish=None)
    return plain._replace(**how)
