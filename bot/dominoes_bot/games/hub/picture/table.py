"""A hub game from one seat: a row for each player, the felt beside them, and the rack below."""

from collections.abc import Callable, Collection, Sequence
from math import ceil

from dominoes_bot.games.hand_by_hand.plates import seat_plates
from dominoes_bot.games.hub.picture.feet import draw_feet
from dominoes_bot.games.hub.picture.trains import draw_trains
from dominoes_bot.games.words import hand_number_of
from dominoes_bot.pictures.canvas import WIDTH, Canvas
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

HEAD = 56
FELT = 272  # where it begins, right of the plates
_PLATE_WIDTH = FELT - 2 * MARGIN - 2
_LEAST_ROW, _ROOMY_ROW = 48, 96
_RACK_HALVES = (60, 52, 46, 38, 32, 24, 18)


def draw_table(
    public: PublicView,
    info: TableInfo,
    own: SeatView | None = None,
    playable: Collection[Tile] | None = None,
    under: Callable[[], Strip] | None = None,
) -> bytes:
    """With no seat, as the channel sees it."""
    canvas = Canvas(WIDTH, HEIGHT, Colour.RAIL)
    seated = seat_plates(public, info, info.notes)
    layout = public.layout
    players = len(seated)
    rows = [(own.seat + 1 + n) % players if own else n for n in range(players)]
    if isinstance(layout, Trains):  # the Mexican lies beside the reader's own
        rows.insert(players - bool(own), players)
    rack = _draw_rack(canvas, own, playable, len(rows)) if own else MARGIN
    pitch = (HEIGHT - HEAD - rack) // len(rows)
    _draw_head(canvas, public, on_turn=playable is not None)
    _draw_seats(canvas, seated, rows, pitch)

    felt = Canvas(WIDTH - FELT - MARGIN, pitch * len(rows))
    latest = {tile: seated[seat] for tile, seat in latest_plays(public).items()}
    if isinstance(layout, Trains):
        reader = own.seat if own else public.turn or 0
        draw_trains(felt, layout, rows, layout.open_to(reader), latest)
    else:
        draw_feet(felt, layout, latest)
    canvas.box(
        FELT - TRIM, HEAD - TRIM, felt.width + 2 * TRIM, felt.height + 2 * TRIM, 6, Colour.TRIM
    )
    canvas.put(felt, FELT, HEAD)
    return stack(canvas.strip(), *([under()] if under else []))


def latest_plays(public: PublicView) -> dict[Tile, int]:
    """The last tile of each seat that played on its latest turn."""
    last = {turn.seat: turn.move for turn in public.turns}
    return {move.tile: seat for seat, move in last.items() if isinstance(move, Play)}


def rack_for(count: int, rows: int) -> tuple[int, int]:
    """The size of that many tiles and the lines they take, at a table of that many rows."""

    def lines(half: int) -> int:
        return max(1, ceil(count / ((WIDTH - 2 * MARGIN) // (half + 1))))

    def fits(half: int, row: int) -> bool:
        return lines(half) * 2 * half + 24 <= HEIGHT - HEAD - max(3, rows) * row

    roomy = (half for half in _RACK_HALVES[:3] if fits(half, _ROOMY_ROW) or lines(half) == 1)
    half = next(roomy, None) or next(half for half in _RACK_HALVES[2:] if fits(half, _LEAST_ROW))
    return half, lines(half)


def _draw_rack(canvas: Canvas, own: SeatView, playable: Collection[Tile] | None, rows: int) -> int:
    """Gives its height."""
    half, lines = rack_for(len(own.hand), rows)
    height, across = lines * 2 * half + 24, max(1, ceil(len(own.hand) / lines))
    pitch = min(half + 10, (WIDTH - 2 * MARGIN) // across)
    left, top = (WIDTH - pitch * (across - 1) - half) // 2, HEIGHT - height + 14
    placed = (
        (tile, (left + n % across * pitch, top + n // across * 2 * half))
        for n, tile in enumerate(own.hand)
    )
    draw_rack(canvas, placed, half, playable, own.public.rules.set, lift=lines == 1)
    return height


def _draw_head(canvas: Canvas, public: PublicView, on_turn: bool) -> None:
    y, hub = HEAD // 2 - 1, public.layout.hub
    if on_turn:
        canvas.fitted(_("Your turn"), 16, y, 32, FELT - 24, Colour.GOLD)
    canvas.put(tile_face(hub, hub, 42, ground=Colour.RAIL, set_top=public.rules.set), FELT, y - 21)
    progress = hand_number_of(public.hand_number, public.rules.rounds)
    canvas.fitted(progress, FELT + 98, y, 28, 250, Colour.MUTED)
    canvas.put(tile_back(32, ground=Colour.RAIL), WIDTH - 128, y - 16)
    canvas.text(str(public.boneyard), WIDTH - 56, y, 30, align="left")


def _draw_seats(canvas: Canvas, seated: Sequence[Plate], rows: Sequence[int], pitch: int) -> None:
    for place, seat in enumerate(rows):
        middle = HEAD + place * pitch + pitch // 2
        if seat == len(seated):
            canvas.fitted(_("Mexican"), FELT - 20, middle, 32, FELT - 32, Colour.IVORY, "right")
        elif pitch >= PLATE_HEIGHT + 2:
            draw_plate(canvas, seated[seat], MARGIN, middle - PLATE_HEIGHT // 2, _PLATE_WIDTH)
        else:
            height = min(56, pitch - 4) // 2 * 2
            draw_slim_plate(
                canvas, seated[seat], MARGIN, middle - height // 2, _PLATE_WIDTH, height
            )
