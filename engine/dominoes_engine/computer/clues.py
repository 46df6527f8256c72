"""What draws and passes give away."""

from collections.abc import Sequence

from dominoes_engine.line import Draw, Play, Turn


def lacking(turns: Sequence[Turn], seat: int) -> frozenset[int]:
    """The numbers that a seat has shown it does not hold, a tile it has just drawn apart."""
    lacks: frozenset[int] = frozenset()
    fresh = False  # it holds a tile just drawn, which could be anything
    for turn in turns:
        if turn.seat != seat:
            continue
        if not isinstance(turn.move, Play):
            # Still stuck, so the tile just drawn stays, and may show a number lacked before.
            lacks = frozenset(turn.facing) if fresh else lacks.union(turn.facing)
        fresh = isinstance(turn.move, Draw)
    return lacks
