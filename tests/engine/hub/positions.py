"""Small hub-game positions, written as a player would."""

from dominoes_engine.hub import Match
from dominoes_engine.hub.events import Dealt
from tests.engine.playing import tiles


def deal(game, *hands, boneyard="", **house):
    """A first hand with only these tiles in it."""
    match = Match.start(game, house, len(hands))
    hub = match.tile_set.tiles[-1]
    return match.apply(Dealt(hub, tuple(map(tiles, hands)), tiles(boneyard), 0))


def play(match, moves):
    """Moves as a record has them, less the word `play`: `0 12|5 train0, 1 draw, 1 pass`."""
    for written in moves.split(", "):
        seat, move = written.split(" ", 1)
        match = match.fold(
            match.decide_recorded(int(seat), f"play {move}" if "|" in move else move)
        )
    return match


def offered(match):
    """The seat on turn, and its moves."""
    (seat,) = match.to_act
    return seat, [str(move).removeprefix("play ") for move in match.moves(seat)]
