"""The players of PyPI's `dominoes` package, as arena players for `puerto-rican`.

dominoes-bot arena expert benchmarks.outsiders:bota_gorda --game puerto-rican
"""

import random

import dominoes

from dominoes_engine.computer import Player
from dominoes_engine.line import End, Move, Play, SeatView
from dominoes_engine.tiles import SET, Tile


def entered(*preferences) -> Player:
    """Chain that package's players into one. Each reorders the moves after the one before."""

    def player(view: SeatView, rng: random.Random) -> Move:
        random.seed(rng.random())  # the package uses the shared generator
        game = _game(view)
        for prefer in preferences:
            prefer(game)
        domino, left = game.valid_moves[0]
        end = (End.LEFT if left else End.RIGHT) if view.public.line.laid else None
        return Play(Tile.of(domino.first, domino.second), end)

    return player


def _game(view: SeatView) -> dominoes.Game:
    """Give the position as that package's game.

    The unseen tiles are dealt out in any order, since an honest player only pools them.
    """
    table = view.public
    board = dominoes.Board()
    moves = []
    laid = iter(table.line.laid)
    for turn in table.turns:
        if isinstance(turn.move, Play):
            inner, outer, end = next(laid)
            moves.append((dominoes.Domino(inner, outer), end is not End.RIGHT))
            board.add(*moves[-1])
        else:
            moves.append(None)
    unseen = iter(sorted(set(SET) - {*view.hand, *(it.tile for it in table.line.laid)}))
    hands = [
        dominoes.Hand(
            dominoes.Domino(*tile)
            for tile in (view.hand if seat == view.seat else [next(unseen) for _ in range(count)])
        )
        for seat, count in enumerate(table.tile_counts)
    ]
    valid = tuple((dominoes.Domino(*play.tile), play.end is not End.RIGHT) for play in view.moves)
    leader = table.turns[0].seat if table.turns else view.seat
    return dominoes.Game(board, hands, moves, view.seat, valid, leader, None)


_theirs = dominoes.players
bota_gorda = entered(_theirs.random, _theirs.bota_gorda)
double = entered(_theirs.random, _theirs.double)
# Its exact search takes minutes from the first move, so it starts at the ninth.
alphabeta = entered(
    _theirs.random,
    _theirs.bota_gorda,
    _theirs.probabilistic_alphabeta(start_move=8, sample_size=16),
)
