"""A line game from one seat: the others across the top, the line, and its own on the rail."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

from dominoes_bot.games.hand_by_hand.plates import is_in_play, seat_plates
from dominoes_bot.games.line.ending import goal
from dominoes_bot.games.line.picture.felt import Mark, draw_line, latest_plays
from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.held import draw_rack
from dominoes_bot.pictures.marks import avatar, crown, pill
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import (
    BAND_HEIGHT,
    HEIGHT,
    MARGIN,
    TRIM,
    Plate,
    draw_plates,
    table,
)
from dominoes_bot.pictures.png import Strip, stack
from dominoes_bot.pictures.tiles import tile_back, tile_face
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _
from dominoes_engine.line import Draw, Line, Pass, PublicView, SeatView, Turn
from dominoes_engine.tiles import Tile, Tiles

RAIL_HEIGHT = 136
FELT_HEIGHT = HEIGHT - BAND_HEIGHT - 12 - RAIL_HEIGHT  # of the part that tiles may use

SHARED = 400  # strips kept, since the board and each hand of a move show the same felt
_BONEYARD = 108  # its width
_RACK = 196  # where the near seat's tiles begin
_OPEN = 68  # under each plate, for its tiles face up


def draw_board(public: PublicView, info: TableInfo) -> bytes:
    """As the channel sees it: from the first seat, with every tile face down."""
    near, *others = seated = plates(public, info)
    rail = _near_rail(public, near, own=False)
    half, places = _rack(public.tile_counts[0], rail.height)
    for x, y in places:
        rail.put(tile_back(half, True, Colour.RAIL), x, y)
    if near.note:
        colours = (Colour.RED, Colour.IVORY) if near.alarm else (Colour.WELL, Colour.GOLD)
        pill(rail, near.note, WIDTH - 16, rail.height - 30, 26, *colours)
    far = _far_strip(tuple(others), _boneyard(public))
    return stack(far, _felt(public, seated, FELT_HEIGHT), rail.strip())


def draw_hand(
    view: SeatView,
    info: TableInfo,
    playable: Collection[Tile] | None,
    under: Callable[[], Strip] | None = None,
) -> bytes:
    public, seat, seated = view.public, view.seat, plates(view.public, info)
    rail = _near_rail(public, seated[seat], own=True)
    _draw_rack(rail, view.hand, playable, public.rules.tile_set.top)
    far = _far_strip((*seated[seat + 1 :], *seated[:seat]), _boneyard(public))
    extra = [under()] if under else []
    return stack(far, _felt(public, seated, FELT_HEIGHT), rail.strip(), *extra)


def draw_open_table(public: PublicView, info: TableInfo, hands: Sequence[Tiles]) -> bytes:
    """With every hand face up, for a match that is over."""
    near, *others = seated = plates(public, info)
    boneyard, top = _boneyard(public), public.rules.tile_set.top
    far = _far_rail([each._replace(tiles=None) for each in others], boneyard, _OPEN)
    pitch = _plates_width(boneyard) // len(others)
    for place, hand in enumerate(hands[1:]):
        half = min(32, (pitch - 2 * MARGIN) // max(1, len(hand)) // 2 * 2)
        for number, tile in enumerate(hand):
            x = MARGIN + place * pitch + number * half
            far.put(
                tile_face(*tile, half, True, ground=Colour.RAIL, set_top=top), x, BAND_HEIGHT - 4
            )
    rail = _near_rail(public, near, own=False)
    _draw_rack(rail, hands[0], None, top)
    felt_height = FELT_HEIGHT - max(0, HEIGHT + _OPEN - WIDTH)  # no taller than wide
    return stack(far.strip(), _felt(public, seated, felt_height), rail.strip())


def plates(public: PublicView, info: TableInfo) -> list[Plate]:
    notes = [_note(public, info, seat) for seat in range(public.players)]
    return seat_plates(public, info, notes)


def _note(public: PublicView, info: TableInfo, seat: int) -> str:
    """Say how the seat's last turn went if it was stuck, or else give the table's note on it."""
    has_room = public.players == 2  # on a narrower plate, a long note would crowd out the tiles
    own = [turn for turn in public.turns if turn.seat == seat]
    if own and is_in_play(public, info):
        numbers = ", ".join(map(str, own[-1].facing))
        if isinstance(own[-1].move, Pass):
            return _("passed on {numbers}", numbers=numbers) if has_room else _("passed")
        if has_room and _drew_last_turn(own):
            return _("drew on {numbers}", numbers=numbers)
    return info.notes[seat] if has_room else ""


def _drew_last_turn(own: Sequence[Turn]) -> bool:
    """A draw is the seat's latest move, or comes just before the play that ended its turn."""
    return any(isinstance(turn.move, Draw) for turn in own[-2:])


def _boneyard(public: PublicView) -> int | None:
    return public.boneyard if public.rules.draws else None


def _plates_width(boneyard: int | None) -> int:
    return WIDTH if boneyard is None else WIDTH - _BONEYARD


def _far_rail(others: Sequence[Plate], boneyard: int | None, extra: int = 0) -> Canvas:
    canvas = Canvas(WIDTH, BAND_HEIGHT + extra - TRIM, Colour.RAIL)
    draw_plates(canvas, others, 0, _plates_width(boneyard))
    if boneyard is not None:
        x = WIDTH - _BONEYARD // 2 - 4
        canvas.put(tile_back(36, ground=Colour.RAIL), x - 36, 12)
        canvas.text(str(boneyard), x, 71, 32)
    return canvas


@lru_cache(maxsize=SHARED)
def _far_strip(others: tuple[Plate, ...], boneyard: int | None) -> Strip:
    return _far_rail(others, boneyard).strip()


def _felt(public: PublicView, seated: Sequence[Plate], height: int) -> Strip:
    latest = latest_plays(public).items()
    marks = tuple(Mark(number, seated[by].initial, seated[by].side) for number, by in latest)
    return _felt_strip(public.line, marks, height)


@lru_cache(maxsize=SHARED)
def _felt_strip(line: Line, marks: tuple[Mark, ...], height: int) -> Strip:
    canvas = table(height + 12 + 2 * TRIM, TRIM, TRIM)
    draw_line(canvas, line, marks, TRIM + 8, height)
    return canvas.strip()


def _near_rail(public: PublicView, plate: Plate, own: bool) -> Canvas:
    canvas = Canvas(WIDTH, RAIL_HEIGHT - TRIM, Colour.RAIL)
    top, left, rules = canvas.height - RAIL_HEIGHT, 16, public.rules
    name = _("Your turn") if own and plate.on_turn else plate.name
    ink = Colour.GOLD if plate.on_turn else Colour.IVORY
    canvas.fitted(name, left, top + 28, 32, _RACK - left - 8, ink)
    avatar(canvas, plate.initial, plate.side, left + 17, top + 72, 34)
    right = left + 44 + canvas.text(str(plate.score), left + 44, top + 72, 48, Colour.GOLD, "left")
    if plate.won:
        crown(canvas, right + 26, top + 72, 36)
    if rules.fives and public.line.laid:
        small = _("ends: {count}", count=public.line.count)
    else:
        small = goal(public, public.hand_number)
    canvas.fitted(small, left, top + 114, 28, _RACK - left - 8, Colour.MUTED)
    return canvas


def _rack(count: int, bottom: int) -> tuple[int, list[tuple[int, int]]]:
    """The size of that many tiles on the near rail, and the top left corner of each."""
    room = WIDTH - _RACK - MARGIN
    half = next((size for size in (60, 52, 42) if count * (size + 4) <= room), 32)
    across = count if count * (half + 4) <= room else (count + 1) // 2
    pitch = min(half + 12, room // max(1, across))
    left = _RACK + (room - pitch * across + pitch - half) // 2
    rows = 1 if across == count else 2
    top = bottom - (RAIL_HEIGHT + rows * 2 * half) // 2 + 4
    return half, [(left + n % across * pitch, top + n // across * 2 * half) for n in range(count)]


def _draw_rack(canvas: Canvas, tiles: Tiles, playable: Collection[Tile] | None, top: int) -> None:
    half, places = _rack(len(tiles), canvas.height)
    draw_rack(canvas, zip(tiles, places, strict=True), half, playable, top, lift=half > 32)
