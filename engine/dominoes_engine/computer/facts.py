"""Finds the true things to say for a move."""

from collections.abc import Iterator
from itertools import islice

from dominoes_engine.computer.clues import lacking
from dominoes_engine.computer.line_tutor import after
from dominoes_engine.computer.reasons import (
    Advice,
    GoesOut,
    KeepsVariety,
    LeavesEnds,
    LocksLine,
    OnlyMove,
    Reason,
    Scores,
    ShedsDouble,
    ShedsPips,
    ShowsSuit,
    SparesPartner,
    Starves,
)
from dominoes_engine.line import Draw, Line, Move, Pass, Play, SeatView
from dominoes_engine.line.moves import points_for
from dominoes_engine.tiles import Tiles, pips


def advise(view: SeatView, move: Move, instead_of: Move | None = None) -> Advice:
    """A move with its reasons, less those that hold as well for the move it is set against."""
    plays = [play for play in view.moves if isinstance(play, Play)]
    if len(plays) < 2 or not isinstance(move, Play):
        return Advice(move, (OnlyMove(),))
    rivals = [instead_of] if isinstance(instead_of, Play) else [p for p in plays if p != move]
    shared = set.intersection(*(set(_facts(view, rival, plays)) for rival in rivals))
    shared.discard(GoesOut())
    telling = (fact for fact in _facts(view, move, plays) if fact not in shared)
    return Advice(move, tuple(islice(telling, 3)) or (_ends_left(view, move),))


def _facts(view: SeatView, play: Play, plays: list[Play]) -> Iterator[Reason]:
    line, kept = after(view, play)
    if points := points_for(view.public.rules, line, view.on_zero):
        yield Scores(points)
    if not kept:
        yield GoesOut()
        return
    if line.locked:
        yield LocksLine(pips(kept))
        return
    yield from _clues(view, line)
    ends = list(line.ends.values())
    suits = [ShowsSuit(n, ends.count(n), sum(n in tile for tile in kept)) for n in sorted(ends)]
    suit = max(suits, key=lambda suit: suit.held * suit.ends)
    if suit.held * suit.ends > 1:
        yield suit
    replies = [_ends_left(view, other).unseen for other in plays]
    if _ends_left(view, play).unseen == min(replies) < max(replies):
        yield _ends_left(view, play)
    if play.tile.is_double:
        yield ShedsDouble(play.tile.high)
    weights = [other.tile.pips for other in plays]
    if play.tile.pips == max(weights) > min(weights):
        yield ShedsPips(play.tile.pips)
    varieties = [_variety(after(view, other)[1]) for other in plays]
    if _variety(kept) == max(varieties) > min(varieties):
        yield KeepsVariety(_variety(kept))


def _clues(view: SeatView, line: Line) -> Iterator[Starves | SparesPartner]:
    table, players = view.public, len(view.public.tile_counts)
    for places in range(1, players):
        seat = (view.seat + places) % players
        lacks = lacking(table.turns, seat)
        if table.rules.partners and places == 2:
            covered = lacks & table.line.numbers - line.numbers
            yield from (SparesPartner(seat, number) for number in covered)
            continue
        for stuck in (Pass(), Draw()):
            faced = {n for t in table.turns if (t.seat, t.move) == (seat, stuck) for n in t.facing}
            if numbers := lacks & faced & line.numbers:
                yield Starves(seat, tuple(sorted(numbers)), drew=stuck == Draw())
                break


def _ends_left(view: SeatView, play: Play) -> LeavesEnds:
    line, kept = after(view, play)
    unseen = set(line.tile_set.tiles) - set(kept) - {laid.tile for laid in line.laid}
    held, hidden = sum(map(line.fits, kept)), sum(map(line.fits, unseen))
    return LeavesEnds(tuple(sorted(line.numbers)), held, hidden)


def _variety(tiles: Tiles) -> int:
    return len({number for tile in tiles for number in tile})
