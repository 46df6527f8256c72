"""Mexican Train or Chicken Foot from one seat, that of the reader who is shown the picture.

Each player has a row, with their plate (a name, score and tile count) beside the felt. The rack
of the reader's own tiles is below. A tile's size is `half`: the side of one of its two squares.
"""

from collections.abc import Callable, Collection, Sequence

from dominoes_bot.games.hand_by_hand.plates import seat_plates
from dominoes_bot.games.hub.picture.feet import draw_feet
from dominoes_bot.games.hub.picture.rack import draw_rack
from dominoes_bot.games.hub.picture.trains import draw_trains
from dominoes_bot.games.words import hand_number_of
from dominoes_bot.pictures.canvas import WIDTH, Canvas, even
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
from dominoes_bot.pictures.tiles import Look, tile_back, tile_face
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _
from dominoes_engine import Tile
from dominoes_engine.hub import PublicView, SeatView, Trains
from dominoes_engine.moves import Play

_HEADER_HEIGHT = 56
_FELT_LEFT = 272  # the plates are to the left of this
_PLATE_WIDTH = _FELT_LEFT - 2 * MARGIN - 2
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
    rack_height = MARGIN
    if own:
        rack_height = draw_rack(canvas, own, info.plan, playable or (), *rack_heights(len(rows)))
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


def rack_heights(rows: int) -> tuple[int, int]:
    """Return the height of a rack that leaves roomy rows of felt, and the most it can have."""
    below_header = HEIGHT - _HEADER_HEIGHT
    return below_header - max(3, rows) * _ROOMY_ROW, below_header - max(3, rows) * _LEAST_ROW


def _draw_header(canvas: Canvas, public: PublicView, on_turn: bool) -> None:
    """Draw whether it is the reader's turn, the hub, which hand this is, and the boneyard."""
    y = _HEADER_HEIGHT // 2 - 1
    if on_turn:
        canvas.fitted(_("Your turn"), 16, y, 32, _FELT_LEFT - 24, Colour.GOLD)
    hub = tile_face(
        *public.layout.tiles[0],
        42,
        look=Look.COLOURED,
        ground=Colour.RAIL,
        set_top=public.tile_set.top,
    )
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
