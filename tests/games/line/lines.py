"""Legal lines and positions to draw, and what must hold for any layout."""

from itertools import combinations, pairwise
from random import Random

from dominoes_bot.games.line.picture.felt import FELT_WIDTH as WIDE
from dominoes_bot.games.line.picture.table import FELT_HEIGHT as TALL
from dominoes_engine.line import GAMES, End, Line, Match
from dominoes_engine.tiles import DOUBLE_SIX


def growing_line(rng, spinner, tile_set=DOUBLE_SIX):
    """Each stage of a line. Most are lopsided, and played on until few tiles are left."""
    liking = {end: rng.choice((1, 30, 1000, 100_000)) for end in End}
    for_doubles = rng.choice((1, 20))
    lead, *rest = rng.sample(tile_set.tiles, len(tile_set.tiles))
    line = Line(spinner, (), tile_set).place(lead, None, rng.random() < 0.5)
    yield line
    while plays := [(t, end) for t in rest for end, number in line.ends.items() if number in t]:
        weights = [liking[end] * (for_doubles if tile.is_double else 1) for tile, end in plays]
        [(tile, end)] = rng.choices(plays, weights)
        rest.remove(tile)
        line = line.place(tile, end)
        yield line


def positions(game, players, seed):
    """Each position of a first hand played at random."""
    rng, match = Random(seed), Match(GAMES[game], players)
    match = match.fold(match.deal(rng))
    yield match
    while match.to_act:
        [seat] = match.to_act
        match = match.play(seat, rng.choice(match.moves(seat)))
        yield match


def box(tile, half):
    width, height = (half, 2 * half) if tile.upright else (2 * half, half)
    return tile.x, tile.y, tile.x + width, tile.y + height


def square(x, y, size):
    return x - size // 2, y - size // 2, x + size // 2, y + size // 2


def shared(one, other):
    """The width and height that two boxes share; negative where there is a gap."""
    return (
        min(one[2], other[2]) - max(one[0], other[0]),
        min(one[3], other[3]) - max(one[1], other[1]),
    )


def inside(area, layout):
    return -WIDE / 2 <= area[0] < area[2] <= WIDE / 2 and -TALL / 2 <= area[1] < area[3] <= TALL / 2


def showing(tile, number, half):
    """The part of a tile that shows a number: one half, or all of a double."""
    assert number in (tile.first, tile.second)
    left, top, right, bottom = box(tile, half)
    if tile.first == tile.second:
        return left, top, right, bottom
    if tile.first == number:
        return left, top, left + half, top + half
    return right - half, bottom - half, right, bottom


def check(line, layout):
    half = layout.half
    badges = {end: square(x, y, half) for end, (x, y) in layout.ends.items()}
    areas = [box(tile, half) for tile in layout.tiles] + list(badges.values())
    assert all(inside(area, layout) for area in areas), "outside the picture"
    for (left, top, right, bottom), (x0, y0, x1, y1) in combinations(areas, 2):
        assert right <= x0 or x1 <= left or bottom <= y0 or y1 <= top, "overlap"
    assert badges.keys() == line.ends.keys()

    placed = dict(zip(line.laid, layout.tiles, strict=True))
    neighbours = {laid: [] for laid in line.laid}
    for end, number in line.ends.items():
        chain = [line.laid[0] if end in (End.LEFT, End.RIGHT) else line.spinner, *line.arm(end)]
        for before, after in pairwise(chain):
            halves = (showing(placed[laid], after.inner, half) for laid in (before, after))
            assert sorted(shared(*halves)) == [0, half], "matching halves apart"
            neighbours[before].append(after)
            neighbours[after].append(before)
        tip = showing(placed[chain[-1]], number, half)
        assert sorted(shared(tip, badges[end])) == [0, half], "badge away from its end"

    # At a corner a double can be square to only one of its neighbours.
    for laid, beside in neighbours.items():
        if laid.tile.is_double and len(beside) > 1:
            assert any(placed[laid].upright != placed[n].upright for n in beside), "not crosswise"
