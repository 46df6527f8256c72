"""Mexican Train or Chicken Foot from one seat, that of the reader who is shown the picture.

Each player has a row, with their plate (a name, score and tile count) beside the felt. The rack
of the reader's own tiles is below. A tile's size is `half`: the side of one of its two squares.
"""

from collections.abc import Callable, Collection, Sequence
from math import ceil

from dominoes_bot.games.hand_by_hand.plates import seat_plates
from dominoes_bot.games.hub.picture.feet import draw_feet
from dominoes_bot.games.hub.picture.trains import draw_trains
from dominoes_bot.games.words import hand_number_of
from dominoes_bot.pictures.canvas import WIDTH, Canvas, even
from dominoes_bot.pictures.held import draw_rack
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import (
    HEIGHT,
    MARGIN,
    PLATE_HEIGHT,
    TRIM,
    Plate,
    draw_plate,
    draw_slim_plate,
)
from dominoes_bot.pictures.png import Strip, stack
from dominoes_bot.pictures.tiles import tile_back, tile_face
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _
from dominoes_engine import Tile
from dominoes_engine.hub import PublicView, SeatView, Trains
from dominoes_engine.moves import Play

_HEADER_HEIGHT = 56
_FELT_LEFT = 272  # the plates are to the left of this
_PLATE_WIDTH = _FELT_LEFT - 2 * MARGIN - 2
_RACK_WIDTH = WIDTH - 2 * MARGIN
_RACK_PADDING = 24  # above and below its tiles, together
# The rack has large tiles if they take one tier or leave roomy rows of felt. Otherwise it has the
# largest of the small ones that leave the least that a row needs.
_LARGE_HALVES = (60, 52, 46)
_SMALL_HALVES = (46, 38, 32, 24, 18)
_ROOMY_ROW = 96
_LEAST_ROW = 48


def draw_table(
    public: PublicView,
    info: TableInfo,
    own: SeatView | None = None,
    playable: Collection[Tile] | None = None,
    draw_footer: Callable[[], Strip] | None = None,
) -> bytes:
    """Draw the table as one seat sees it, or without `own` as the channel does.

    `playable` is None unless it is that seat's turn.
    """
    canvas = Canvas(WIDTH, HEIGHT, Colour.RAIL)
    all_plates = seat_plates(public, info, info.notes)
    rows = _rows(public, own)
    rack_height = _draw_own_tiles(canvas, own, playable, len(rows)) if own else MARGIN
    pitch = (HEIGHT - _HEADER_HEIGHT - rack_height) // len(rows)
    _draw_header(canvas, public, on_turn=playable is not None)
    _draw_seats(canvas, all_plates, rows, pitch)

    felt = Canvas(WIDTH - _FELT_LEFT - MARGIN, pitch * len(rows))
    latest = {tile: all_plates[seat] for tile, seat in latest_plays(public).items()}
    layout = public.layout
    if isinstance(layout, Trains):
        # The ends open to the reader are lit. The channel sees those open to the seat on turn.
        seat = own.seat if own else public.turn or 0
        draw_trains(felt, layout, rows, layout.open_to(seat), latest)
    else:
        draw_feet(felt, layout, latest)
    trimmed = felt.width + 2 * TRIM, felt.height + 2 * TRIM
    canvas.box(_FELT_LEFT - TRIM, _HEADER_HEIGHT - TRIM, *trimmed, 6, Colour.TRIM)
    canvas.put(felt, _FELT_LEFT, _HEADER_HEIGHT)
    return stack(canvas.strip(), draw_footer()) if draw_footer else canvas.png()


def _rows(public: PublicView, own: SeatView | None) -> list[int]:
    """Return the seats from the top down, and the Mexican train's number if the game has one.

    The reader is at the bottom, by their rack, with the Mexican train just above them.
    """
    mexican = [public.layout.mexican] if isinstance(public.layout, Trains) else []
    if not own:
        return [*range(public.players), *mexican]
    others = [public.seat_after(own.seat, places) for places in range(1, public.players)]
    return [*others, *mexican, own.seat]


def latest_plays(public: PublicView) -> dict[Tile, int]:
    """Find each seat whose latest move was a play. Return them by the tile that they played."""
    latest_moves = {turn.seat: turn.move for turn in public.turns}
    return {move.tile: seat for seat, move in latest_moves.items() if isinstance(move, Play)}


def rack_for(count: int, rows: int) -> tuple[int, int]:
    """Return the size of half a tile and the tiers on a rack, under that many rows of felt."""

    def tiers(half: int) -> int:
        in_a_tier = _RACK_WIDTH // (half + 1)
        return max(1, ceil(count / in_a_tier))

    def leaves_rows_of(row_height: int, half: int) -> bool:
        felt_height = max(3, rows) * row_height
        return _rack_height(half, tiers(half)) <= HEIGHT - _HEADER_HEIGHT - felt_height

    for half in _LARGE_HALVES:
        if tiers(half) == 1 or leaves_rows_of(_ROOMY_ROW, half):
            return half, tiers(half)
    half = next(half for half in _SMALL_HALVES if leaves_rows_of(_LEAST_ROW, half))
    return half, tiers(half)


def _rack_height(half: int, tiers: int) -> int:
    return tiers * 2 * half + _RACK_PADDING


def _draw_own_tiles(
    canvas: Canvas, own: SeatView, playable: Collection[Tile] | None, rows: int
) -> int:
    """Draw the reader's tiles along the bottom, and return the height that they take."""
    half, tiers = rack_for(len(own.hand), rows)
    height = _rack_height(half, tiers)
    across = max(1, ceil(len(own.hand) / tiers))
    pitch = min(half + 10, _RACK_WIDTH // across)
    left = (WIDTH - pitch * (across - 1) - half) // 2
    top = HEIGHT - height + 14
    placed = []
    for place, tile in enumerate(own.hand):
        tier, column = divmod(place, across)
        placed.append((tile, (left + column * pitch, top + tier * 2 * half)))
    draw_rack(canvas, placed, half, playable, own.public.tile_set.top, lift=tiers == 1)
    return height


def _draw_header(canvas: Canvas, public: PublicView, on_turn: bool) -> None:
    """Draw whether it is the reader's turn, the hub, which hand this is, and the boneyard."""
    y = _HEADER_HEIGHT // 2 - 1
    if on_turn:
        canvas.fitted(_("Your turn"), 16, y, 32, _FELT_LEFT - 24, Colour.GOLD)
    hub = tile_face(*public.layout.tiles[0], 42, ground=Colour.RAIL, set_top=public.tile_set.top)
    canvas.put(hub, _FELT_LEFT, y - 21)
    progress = hand_number_of(public.hand_number, public.rules.rounds)
    canvas.fitted(progress, _FELT_LEFT + 98, y, 28, 250, Colour.MUTED)
    canvas.put(tile_back(32, ground=Colour.RAIL), WIDTH - 128, y - 16)
    canvas.text(str(public.boneyard), WIDTH - 56, y, 30, align="left")


def _draw_seats(
    canvas: Canvas, all_plates: Sequence[Plate], rows: Sequence[int], pitch: int
) -> None:
    for row, seat in enumerate(rows):
        y = _HEADER_HEIGHT + row * pitch + pitch // 2
        is_mexican = seat == len(all_plates)  # that train is numbered after the seats
        if is_mexican:
            canvas.fitted(_("Mexican"), _FELT_LEFT - 20, y, 32, _FELT_LEFT - 32, align="right")
        elif pitch >= PLATE_HEIGHT + 2:
            draw_plate(canvas, all_plates[seat], MARGIN, y - PLATE_HEIGHT // 2, _PLATE_WIDTH)
        else:
            height = even(min(56, pitch - 4))
            draw_slim_plate(canvas, all_plates[seat], MARGIN, y - height // 2, _PLATE_WIDTH, height)
