"""The reader's own tiles, along the bottom. Every one can be read, playable or not."""

from collections.abc import Collection, Sequence
from math import ceil

from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import MARGIN
from dominoes_bot.pictures.tiles import Look, frame, tile_face
from dominoes_bot.ui.game_view import Chain
from dominoes_engine.hub import SeatView
from dominoes_engine.tiles import Tile

_WIDTH = WIDTH - 2 * MARGIN
_PADDING = 24  # above and below the tiles, together
_GAP = 14  # between a plan and the spare tiles
_SPACE = 1  # the least between two tiles
_RAISED = 10  # pixels by which a playable tile stands out of a single tier
_LARGE_HALVES = (60, 52, 46)
_SMALL_HALVES = (46, 38, 32, 24, 18)


def draw_rack(
    canvas: Canvas,
    own: SeatView,
    plan: Chain,
    playable: Collection[Tile],
    roomy: int,
    most: int,
) -> int:
    """Draw the tiles, and return the height that they take.

    They are as large as fits the `roomy` height, or failing that the `most`.
    """
    planned = {Tile.of(*laid) for laid in plan}
    spares = [tile for tile in own.hand if tile not in planned]
    half = half_for(len(plan), len(spares), roomy, most)
    height = _height(len(plan), len(spares), half)
    top = canvas.height - height + 14
    set_top = own.public.tile_set.top
    if plan:
        top += _draw_plan(canvas, plan, playable, top, half, set_top)
    _draw_upright(canvas, spares, playable, top, half, set_top)
    return height


def half_for(planned: int, spare: int, roomy: int, most: int) -> int:
    for half in _LARGE_HALVES:
        is_one_tier = not planned and _tiers(spare, half) == 1
        if is_one_tier or _height(planned, spare, half) <= roomy:
            return half
    return next(half for half in _SMALL_HALVES if _height(planned, spare, half) <= most)


def _tiers(count: int, width: int) -> int:
    return ceil(count / (_WIDTH // (width + _SPACE)))


def _height(planned: int, spare: int, half: int) -> int:
    plan_height = _tiers(planned, 2 * half) * half + _GAP if planned else 0
    return plan_height + _tiers(spare, half) * 2 * half + _PADDING


def _draw_plan(
    canvas: Canvas, plan: Chain, playable: Collection[Tile], top: int, half: int, set_top: int
) -> int:
    """Lay the plan end to end on a strip of felt, as it would be played. Returns its height."""
    across = _WIDTH // (2 * half + _SPACE)
    height = _tiers(len(plan), 2 * half) * half
    canvas.box(MARGIN - 4, top - 6, _WIDTH + 8, height + 12, 10, Colour.SHADOW)
    for place, laid in enumerate(plan):
        tier, column = divmod(place, across)
        x = MARGIN + column * (2 * half + _SPACE)
        y = top + tier * half
        canvas.put(tile_face(*laid, half, False, Look.COLOURED, Colour.SHADOW, set_top), x, y)
        if Tile.of(*laid) in playable:
            frame(canvas, x, y, half, upright=False, ink=Colour.GOLD, ground=Colour.SHADOW)
    return height + _GAP


def _draw_upright(
    canvas: Canvas,
    tiles: Sequence[Tile],
    playable: Collection[Tile],
    top: int,
    half: int,
    set_top: int,
) -> None:
    if not tiles:
        return
    tiers = _tiers(len(tiles), half)
    across = ceil(len(tiles) / tiers)
    pitch = min(half + 10, _WIDTH // across)
    left = (WIDTH - pitch * (across - 1) - half) // 2
    for place, tile in enumerate(tiles):
        tier, column = divmod(place, across)
        x = left + column * pitch
        y = top + tier * 2 * half
        if playable and tiers == 1:
            y += -_RAISED // 2 if tile in playable else _RAISED // 2
        canvas.put(tile_face(*tile, half, True, Look.COLOURED, Colour.RAIL, set_top), x, y)
        if tile in playable:
            frame(canvas, x, y, half, upright=True, ink=Colour.GOLD, ground=Colour.RAIL)
