"""The table of a line game, in which tiles are laid end to end, as seen from one seat.

A rail is the wood along one edge. From the top down, the picture has:

- the far rail, with the boneyard and a plate (a name, score and tile count) for each other seat;
- the felt, with the line of tiles;
- the near rail, with the seat itself and its rack of tiles.

Each part is compressed by itself, as a `Strip`, so that pictures can share it.
A tile's size is given as `half`: the side of one of its two squares, in pixels.
"""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from math import ceil

from dominoes_bot.games.hand_by_hand.plates import is_in_play, seat_plates
from dominoes_bot.games.line.ending import goal
from dominoes_bot.games.line.picture.felt import Mark, draw_line, latest_plays
from dominoes_bot.games.line.story import last_stuck, stuck_on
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
from dominoes_engine.line import Line, Pass, PublicView, SeatView
from dominoes_engine.tiles import Tile, Tiles

RAIL_HEIGHT = 136  # of the near rail
_FELT_PADDING = 12  # above and below the tiles, together
FELT_HEIGHT = HEIGHT - BAND_HEIGHT - _FELT_PADDING - RAIL_HEIGHT  # of the part that tiles may use

# After a move, the board and each hand show the same felt. This many strips let hundreds of
# other tables move in between, and at about 11 KB for a felt they take under 5 MB.
_CACHED_STRIPS = 400
_BONEYARD_WIDTH = 108
_RACK_LEFT = 196  # where the near seat's tiles begin
_ONE_TIER_HALVES = (60, 52, 42)  # a rack has the largest of these at which its tiles fit one row
_TWO_TIER_HALF = 32  # or else this, with a second row if need be
_OPEN_HANDS_HEIGHT = 68  # added under the far plates, for their tiles face up


def draw_board(public: PublicView, info: TableInfo) -> bytes:
    """Draw the table as the channel sees it: from the first seat, with every tile face down."""
    all_plates = plates(public, info)
    near, *others = all_plates
    rail = _near_rail(public, near, is_own_seat=False)
    half, corners = _lay_out_rack(public.tile_counts[0], rail.height)
    for x, y in corners:
        rail.put(tile_back(half, upright=True, ground=Colour.RAIL), x, y)
    if near.note:
        draw_note(rail, near, WIDTH - 16, rail.height - 30, size=26)
    far = _far_strip(tuple(others), _boneyard(public))
    return stack(far, _felt(public, all_plates, FELT_HEIGHT), rail.strip())


def draw_hand(
    view: SeatView,
    info: TableInfo,
    playable: Collection[Tile] | None,
    draw_footer: Callable[[], Strip] | None = None,
) -> bytes:
    """Draw the table as one seat sees it, with the others in the order in which they play.

    `playable` is None off the seat's turn, when its tiles are plain. On its turn the tiles that are
    not in it are dimmed, so an empty one dims them all.
    """
    public = view.public
    all_plates = plates(public, info)
    others = (*all_plates[view.seat + 1 :], *all_plates[: view.seat])
    rail = _near_rail(public, all_plates[view.seat], is_own_seat=True)
    _draw_face_up(rail, view.hand, playable, public.tile_set.top)
    far = _far_strip(others, _boneyard(public))
    strips = [far, _felt(public, all_plates, FELT_HEIGHT), rail.strip()]
    if draw_footer:
        strips.append(draw_footer())
    return stack(*strips)


def draw_open_table(public: PublicView, info: TableInfo, hands: Sequence[Tiles]) -> bytes:
    """Draw the table with every hand face up, for a match that is over."""
    all_plates = plates(public, info)
    near, *others = all_plates
    boneyard = _boneyard(public)
    set_top = public.tile_set.top  # the set's highest number, which decides on pips or numerals
    without_backs = [plate._replace(tiles=None) for plate in others]
    far = _far_rail(without_backs, boneyard, _OPEN_HANDS_HEIGHT)
    column_width = _plates_width(boneyard) // len(others)
    for column, hand in enumerate(hands[1:]):
        room_for_each = (column_width - 2 * MARGIN) // max(1, len(hand))
        half = even(min(32, room_for_each))
        left = MARGIN + column * column_width
        for place, tile in enumerate(hand):
            face = tile_face(*tile, half, upright=True, ground=Colour.RAIL, set_top=set_top)
            far.put(face, left + place * half, BAND_HEIGHT - 4)
    rail = _near_rail(public, near, is_own_seat=False)
    _draw_face_up(rail, hands[0], playable=None, set_top=set_top)
    # The felt gives up whatever would make the picture taller than it is wide.
    excess = max(0, HEIGHT + _OPEN_HANDS_HEIGHT - WIDTH)
    return stack(far.strip(), _felt(public, all_plates, FELT_HEIGHT - excess), rail.strip())


def plates(public: PublicView, info: TableInfo) -> list[Plate]:
    notes = [_note(public, info, seat) for seat in range(public.players)]
    return seat_plates(public, info, notes)


def _note(public: PublicView, info: TableInfo, seat: int) -> str:
    """Say how the seat's last turn went if it was stuck, or else give the table's note on it."""
    stuck = last_stuck(public, seat) if is_in_play(public, info) else None
    if public.players == 2:
        return stuck_on(stuck) if stuck else info.notes[seat]
    # On a narrower plate, a long note would crowd out the tiles.
    return _("passed") if stuck and isinstance(stuck.move, Pass) else ""


def _boneyard(public: PublicView) -> int | None:
    """Return how many tiles the boneyard has, or None in a game without drawing, to show none."""
    return public.boneyard if public.rules.draws else None


def _plates_width(boneyard: int | None) -> int:
    return WIDTH if boneyard is None else WIDTH - _BONEYARD_WIDTH


def _far_rail(others: Sequence[Plate], boneyard: int | None, extra_height: int = 0) -> Canvas:
    canvas = Canvas(WIDTH, BAND_HEIGHT + extra_height - TRIM, Colour.RAIL)
    draw_plates(canvas, others, width=_plates_width(boneyard))
    if boneyard is not None:
        x = WIDTH - _BONEYARD_WIDTH // 2 - 4
        back = tile_back(36, ground=Colour.RAIL)
        canvas.put(back, x - back.width // 2, y=12)
        canvas.text(str(boneyard), x, y=71, size=32)
    return canvas


@lru_cache(maxsize=_CACHED_STRIPS)
def _far_strip(others: tuple[Plate, ...], boneyard: int | None) -> Strip:
    return _far_rail(others, boneyard).strip()


def _felt(public: PublicView, all_plates: Sequence[Plate], height: int) -> Strip:
    latest = latest_plays(public).items()
    marks = tuple(
        Mark(place, all_plates[seat].initial, all_plates[seat].side) for place, seat in latest
    )
    return _felt_strip(public.line, marks, height)


@lru_cache(maxsize=_CACHED_STRIPS)
def _felt_strip(line: Line, marks: tuple[Mark, ...], height: int) -> Strip:
    canvas = table(height + _FELT_PADDING + 2 * TRIM, top=TRIM, bottom=TRIM)
    draw_line(canvas, line, marks, TRIM + 8, height)
    return canvas.strip()


def _near_rail(public: PublicView, plate: Plate, is_own_seat: bool) -> Canvas:
    """Draw the seat's name, its score and some small print, to the left of its rack."""
    canvas = Canvas(WIDTH, RAIL_HEIGHT - TRIM, Colour.RAIL)  # its trim is part of the felt's strip
    name_y = 28 - TRIM
    score_y = name_y + 44
    small_print_y = score_y + 42
    left = 16
    score_left = left + 44  # after the avatar
    room = _RACK_LEFT - left - 8
    name = _("Your turn") if is_own_seat and plate.on_turn else plate.name
    canvas.fitted(name, left, name_y, 32, room, Colour.GOLD if plate.on_turn else Colour.IVORY)
    avatar(canvas, plate.initial, plate.side, left + 17, score_y, size=34)
    score_width = canvas.text(str(plate.score), score_left, score_y, 48, Colour.GOLD, "left")
    if plate.won:
        crown(canvas, score_left + score_width + 26, score_y, size=36)
    if public.rules.fives and public.line.laid:
        small_print = _("ends: {count}", count=public.line.count)
    else:
        small_print = goal(public, public.hand_number)
    canvas.fitted(small_print, left, small_print_y, 28, room, Colour.MUTED)
    return canvas


def _lay_out_rack(count: int, bottom: int) -> tuple[int, list[tuple[int, int]]]:
    """Return the size of half a tile on a rack of that many, and the top left corner of each."""
    room = WIDTH - _RACK_LEFT - MARGIN

    def fits_one_tier(half: int) -> bool:
        return count * (half + 4) <= room

    half = next(filter(fits_one_tier, _ONE_TIER_HALVES), _TWO_TIER_HALF)
    tiers = 1 if fits_one_tier(half) else 2
    across = max(1, ceil(count / tiers))
    pitch = min(half + 12, room // across)
    left = _RACK_LEFT + (room - pitch * (across - 1) - half) // 2
    tile_height = 2 * half
    rack_height = tiers * tile_height
    rail_middle = bottom - RAIL_HEIGHT // 2
    top = rail_middle - rack_height // 2 + 4  # a little low, since playable tiles are raised
    cells = (divmod(place, across) for place in range(count))
    return half, [(left + column * pitch, top + tier * tile_height) for tier, column in cells]


def _draw_face_up(
    canvas: Canvas, tiles: Tiles, playable: Collection[Tile] | None, set_top: int
) -> None:
    """Lay a hand out on the near rail, and draw it."""
    half, corners = _lay_out_rack(len(tiles), canvas.height)
    placed = zip(tiles, corners, strict=True)
    # Playable tiles are raised to stand out, unless they could run into a tier above.
    draw_rack(canvas, placed, half, playable, set_top, lift=half in _ONE_TIER_HALVES)
