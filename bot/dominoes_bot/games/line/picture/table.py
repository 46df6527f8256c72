"""A line game from one seat, in three strips.

The far rail has the other seats and the boneyard, the felt has the line, and the near rail has
the seat itself with its tiles.
"""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from math import ceil

from dominoes_bot.games.hand_by_hand.plates import is_in_play, seat_plates
from dominoes_bot.games.line.ending import goal
from dominoes_bot.games.line.picture.felt import Mark, draw_line, latest_plays
from dominoes_bot.pictures.canvas import WIDTH, Canvas, even
from dominoes_bot.pictures.held import draw_rack
from dominoes_bot.pictures.marks import avatar, crown
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.pictures.plates import (
    BAND_HEIGHT,
    HEIGHT,
    MARGIN,
    TRIM,
    Plate,
    draw_note,
    draw_plates,
    table,
)
from dominoes_bot.pictures.png import Strip, stack
from dominoes_bot.pictures.tiles import tile_back, tile_face
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _
from dominoes_engine.line import Draw, Line, Pass, PublicView, SeatView, Turn
from dominoes_engine.tiles import Tile, Tiles

RAIL_HEIGHT = 136  # of the near rail
_FELT_PADDING = 12  # above and below the tiles, together
FELT_HEIGHT = HEIGHT - BAND_HEIGHT - _FELT_PADDING - RAIL_HEIGHT  # of the part that tiles may use

_CACHED_STRIPS = 400  # the board and each hand show the same felt after a move
_BONEYARD_WIDTH = 108
_RACK_LEFT = 196  # where the near seat's tiles begin
_TWO_TIER_HALF = 32  # the size of half a tile, on a rack that may need two tiers
_OPEN_HANDS_HEIGHT = 68  # added under the far plates, for their tiles face up


def draw_board(public: PublicView, info: TableInfo) -> bytes:
    """Draw the table as the channel sees it: from the first seat, with every tile face down."""
    seated = plates(public, info)
    near, *others = seated
    rail = _near_rail(public, near, is_readers=False)
    half, corners = _rack(public.tile_counts[0], rail.height)
    for x, y in corners:
        rail.put(tile_back(half, upright=True, ground=Colour.RAIL), x, y)
    if near.note:
        draw_note(rail, near, WIDTH - 16, rail.height - 30, 26)
    far = _far_strip(tuple(others), _boneyard(public))
    return stack(far, _felt(public, seated, FELT_HEIGHT), rail.strip())


def draw_hand(
    view: SeatView,
    info: TableInfo,
    playable: Collection[Tile] | None,
    under: Callable[[], Strip] | None = None,
) -> bytes:
    """Draw the table as one seat sees it, with the others in the order in which they play."""
    public = view.public
    seated = plates(public, info)
    others = (*seated[view.seat + 1 :], *seated[: view.seat])
    rail = _near_rail(public, seated[view.seat], is_readers=True)
    _draw_rack(rail, view.hand, playable, public.tile_set.top)
    far = _far_strip(others, _boneyard(public))
    strips = [far, _felt(public, seated, FELT_HEIGHT), rail.strip()]
    if under:
        strips.append(under())
    return stack(*strips)


def draw_open_table(public: PublicView, info: TableInfo, hands: Sequence[Tiles]) -> bytes:
    """Draw the table with every hand face up, for a match that is over."""
    seated = plates(public, info)
    near, *others = seated
    boneyard = _boneyard(public)
    set_top = public.tile_set.top
    far = _far_rail([plate._replace(tiles=None) for plate in others], boneyard, _OPEN_HANDS_HEIGHT)
    pitch = _plates_width(boneyard) // len(others)
    for column, hand in enumerate(hands[1:]):
        half = even(min(32, (pitch - 2 * MARGIN) // max(1, len(hand))))
        for place, tile in enumerate(hand):
            face = tile_face(*tile, half, upright=True, ground=Colour.RAIL, set_top=set_top)
            far.put(face, MARGIN + column * pitch + place * half, BAND_HEIGHT - 4)
    rail = _near_rail(public, near, is_readers=False)
    _draw_rack(rail, hands[0], playable=None, set_top=set_top)
    # The felt gives up whatever would make the picture taller than it is wide.
    excess = max(0, HEIGHT + _OPEN_HANDS_HEIGHT - WIDTH)
    return stack(far.strip(), _felt(public, seated, FELT_HEIGHT - excess), rail.strip())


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
    """A game in which nobody draws shows no boneyard."""
    return public.boneyard if public.rules.draws else None


def _plates_width(boneyard: int | None) -> int:
    return WIDTH if boneyard is None else WIDTH - _BONEYARD_WIDTH


def _far_rail(others: Sequence[Plate], boneyard: int | None, extra_height: int = 0) -> Canvas:
    canvas = Canvas(WIDTH, BAND_HEIGHT + extra_height - TRIM, Colour.RAIL)
    draw_plates(canvas, others, width=_plates_width(boneyard))
    if boneyard is not None:
        x = WIDTH - _BONEYARD_WIDTH // 2 - 4
        canvas.put(tile_back(36, ground=Colour.RAIL), x - 36, 12)
        canvas.text(str(boneyard), x, 71, 32)
    return canvas


@lru_cache(maxsize=_CACHED_STRIPS)
def _far_strip(others: tuple[Plate, ...], boneyard: int | None) -> Strip:
    return _far_rail(others, boneyard).strip()


def _felt(public: PublicView, seated: Sequence[Plate], height: int) -> Strip:
    latest = latest_plays(public).items()
    marks = tuple(Mark(place, seated[seat].initial, seated[seat].side) for place, seat in latest)
    return _felt_strip(public.line, marks, height)


@lru_cache(maxsize=_CACHED_STRIPS)
def _felt_strip(line: Line, marks: tuple[Mark, ...], height: int) -> Strip:
    canvas = table(height + _FELT_PADDING + 2 * TRIM, top=TRIM, bottom=TRIM)
    draw_line(canvas, line, marks, TRIM + 8, height)
    return canvas.strip()


def _near_rail(public: PublicView, plate: Plate, is_readers: bool) -> Canvas:
    """Draw the seat's name, its score and some small print, to the left of its rack."""
    canvas = Canvas(WIDTH, RAIL_HEIGHT - TRIM, Colour.RAIL)  # its trim is part of the felt's strip
    top = -TRIM
    left = 16
    room = _RACK_LEFT - left - 8
    name = _("Your turn") if is_readers and plate.on_turn else plate.name
    canvas.fitted(name, left, top + 28, 32, room, Colour.GOLD if plate.on_turn else Colour.IVORY)
    avatar(canvas, plate.initial, plate.side, left + 17, top + 72, 34)
    score_width = canvas.text(str(plate.score), left + 44, top + 72, 48, Colour.GOLD, "left")
    if plate.won:
        crown(canvas, left + 44 + score_width + 26, top + 72, 36)
    if public.rules.fives and public.line.laid:
        small_print = _("ends: {count}", count=public.line.count)
    else:
        small_print = goal(public, public.hand_number)
    canvas.fitted(small_print, left, top + 114, 28, room, Colour.MUTED)
    return canvas


def _rack(count: int, bottom: int) -> tuple[int, list[tuple[int, int]]]:
    """Return the size of half a tile on a rack of that many, and the top left corner of each."""
    room = WIDTH - _RACK_LEFT - MARGIN

    def fits_one_tier(half: int) -> bool:
        return count * (half + 4) <= room

    half = next(filter(fits_one_tier, (60, 52, 42)), _TWO_TIER_HALF)
    tiers = 1 if fits_one_tier(half) else 2
    across = max(1, ceil(count / tiers))
    pitch = min(half + 12, room // across)
    left = _RACK_LEFT + (room - pitch * (across - 1) - half) // 2
    top = bottom - (RAIL_HEIGHT + tiers * 2 * half) // 2 + 4
    cells = (divmod(place, across) for place in range(count))
    return half, [(left + column * pitch, top + tier * 2 * half) for tier, column in cells]


def _draw_rack(
    canvas: Canvas, tiles: Tiles, playable: Collection[Tile] | None, set_top: int
) -> None:
    half, corners = _rack(len(tiles), canvas.height)
    placed = zip(tiles, corners, strict=True)
    draw_rack(canvas, placed, half, playable, set_top, lift=half > _TWO_TIER_HALF)
