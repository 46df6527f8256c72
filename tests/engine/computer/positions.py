"""Tables and positions for the tests of the computer players."""

from dataclasses import replace
from random import Random

from dominoes_engine.line import GAMES, Match, Play
from dominoes_engine.line.events import Dealt
from dominoes_engine.tiles import SET, TileSet
from tests.engine.playing import tiles

TABLES = {
    **{
        f"{game}-{players}": Match(rules, players)
        for game, rules in GAMES.items()
        for players in rules.players
    },
    "draw-spinner": Match(GAMES["draw"].house(spinner=True)),
    "fives-no-spinner": Match(GAMES["all-fives"].house(spinner=False, target=40)),
    "partners-spinner": Match(GAMES["partners"].house(spinner=True, hand_size=5), 4),
    "fives-house": Match(GAMES["all-fives"].house(first_score=15, rounding="down", reserve=2)),
    "tranque": Match(GAMES["puerto-rican-500"].house(block_bonus=True), 4),
    "block-all-dealt": Match(GAMES["block"].house(hand_size=14)),
    "draw-two-each": Match(GAMES["draw"].house(hand_size=2), 3),
    "double-nine": Match(replace(GAMES["partners"].house(hand_size=7), tile_set=TileSet(9)), 4),
    "double-nine-five": Match(replace(GAMES["draw"], deals=((5, 7),), tile_set=TileSet(9)), 5),
}

# After this opening seat 0 holds 6|0 1|1 2|1 between a six and a blank, and can lock the line.
HANDS = ["6|6 5|4 6|3 6|2 1|0 6|0 1|1 2|1", "6|5 6|4 3|2 6|1 0|0 5|5 4|4 3|3"]
OPENING = ["play 6|6"]
OPENING += [f"play {tile} right" for tile in tiles("6|5 5|4 6|4 6|3 3|2 6|2 6|1 1|0 0|0")]


def positions(start, seed, hands=2):
    """Each position with a seat on turn, in the first hands of a match played at random."""
    rng, match = Random(seed), start
    while match.winners is None and len(match.results) < hands:
        if match.needs_deal:
            match = match.fold(match.deal(rng))
        yield match
        seat = match.to_act[0]
        match = match.play(seat, rng.choice(match.moves(seat)))


def choices(start, seed, hands=2):
    """Those positions in which the seat on turn has more than one move."""
    return [it for it in positions(start, seed, hands) if len(on_turn(it).moves) > 1]


def on_turn(match):
    return match.view(match.to_act[0])


def staged(game, hands, moves, boneyard="", **house):
    """The start, log and position of a hand dealt as written, in which seat 0 leads any tile."""
    held = tuple(map(tiles, hands))
    start = Match(GAMES[game].house(hand_size=len(held[0]), **house), len(held))
    placed = (*sum(held, ()), *tiles(boneyard))
    log = [Dealt(held, (*tiles(boneyard), *(t for t in SET if t not in placed)), 0, None)]
    for move in moves:
        match = start.fold(log)
        log += match.decide(match.to_act[0], match.parse(move))
    return start, log, start.fold(log)


def plays(view):
    return [move for move in view.moves if isinstance(move, Play)]
