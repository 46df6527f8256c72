import re
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from dominoes_bot.games import KINDS
from dominoes_bot.games.line import ending
from dominoes_bot.games.line.picture.felt import latest_plays
from dominoes_bot.games.line.picture.layout import lay_out
from dominoes_bot.games.line.picture.table import (
    HEIGHT,
    RAIL_HEIGHT,
    draw_board,
    draw_hand,
    draw_open_table,
)
from dominoes_bot.pictures.canvas import WIDTH
from dominoes_bot.pictures.palette import RGB, Colour
from dominoes_bot.pictures.plates import BAND_HEIGHT
from dominoes_bot.ui.game_view import TableInfo
from dominoes_engine import SET, Tile
from dominoes_engine.line import GAMES, Draw, End, Line, Match, Pass, Play, Turn
from dominoes_engine.tiles import DOUBLE_SIX
from tests.games.line.lines import TALL, WIDE, box, positions

RAIL = 190, HEIGHT - RAIL_HEIGHT + 4, WIDTH, HEIGHT


def picture(public):
    (card,) = KINDS[public.rules.game].view.board(public, TableInfo.example(public.players)).cards
    return card.picture.data


def opened(png):
    return Image.open(BytesIO(png)).convert("RGB")


def ink_in(image):
    """A byte for each pixel, which is 1 where there is ink."""
    away = ImageChops.difference(image, Image.new("RGB", image.size, RGB[Colour.INK]))
    red, green, blue = away.split()
    furthest = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    return furthest.point([1] + [0] * 255).tobytes()


def pips_in(image):
    """How many separate blots of ink there are. Each is found as runs of ink that touch."""
    pixels, width = ink_in(image), image.width
    blots, above = set(), []
    for top in range(0, len(pixels), width):
        row = []
        for run in re.finditer(b"\1+", pixels[top : top + width]):
            start, end = run.span()
            touched = {blot for left, right, blot in above if left <= end and start <= right}
            blot = min(touched, default=(top, start))
            blots = blots - touched | {blot}
            for each in (*above, *row):
                if each[2] in touched:
                    each[2] = blot
            row.append([start, end, blot])
        above = row
    return len(blots)


@pytest.mark.parametrize("game", GAMES)
def test_every_move_changes_the_picture_and_never_its_size(game):
    for players in GAMES[game].players:
        views = [match.public() for match in positions(game, players, seed=players)]
        pictures = set(map(picture, views))
        assert len(pictures) == len(views)
        assert {Image.open(BytesIO(each)).size for each in pictures} == {
            (WIDTH, HEIGHT)
        } and HEIGHT <= WIDTH


def test_each_half_on_the_felt_shows_its_number():
    view = replace(list(positions("partners", 4, seed=3))[-2].public(), turns=())
    image, layout = opened(picture(view)), lay_out(view.line, WIDE, TALL)
    assert len(layout.tiles) > 12
    for tile in layout.tiles:
        on_felt = tile._replace(x=tile.x + WIDTH // 2, y=tile.y + BAND_HEIGHT + 8 + TALL // 2)
        left, top, right, bottom = box(on_felt, layout.half)
        assert pips_in(image.crop((left, top, left + layout.half, top + layout.half))) == tile.first
        second = right - layout.half, bottom - layout.half, right, bottom
        assert pips_in(image.crop(second)) == tile.second


@pytest.mark.parametrize("count", [1, 7, 9, 12, 14, 21, 26])
def test_a_hand_of_any_size_shows_every_pip_on_the_rail(count):
    view = replace(next(positions("draw", 2, seed=1)).view(0), hand=SET[-count:])
    drawn = opened(draw_hand(view, TableInfo.example(2), None))
    assert pips_in(drawn.crop(RAIL)) == sum(tile.pips for tile in view.hand)


def test_a_playable_tile_is_raised_not_only_brighter():
    def top(playable):
        image = opened(draw_hand(view, TableInfo.example(2), playable)).crop(RAIL)
        return ink_in(image).index(1)

    view = replace(next(positions("draw", 2, seed=1)).view(0), hand=SET[-1:])
    assert top(SET) < top(None) - 3 * (WIDTH - RAIL[0])


@pytest.mark.parametrize("counts", [(1, 20), (7, 7), (21, 0), (7, 7, 7, 6), (8, 1, 2)])
def test_open_hands_and_a_reveal_show_every_pip(counts):
    view, tiles = list(positions("draw", len(counts), seed=1))[-1].public(), iter(SET)
    hands = tuple(tuple(next(tiles) for _ in range(count)) for count in counts)
    blanks = tuple((Tile(0, 0),) * count for count in counts)
    total, info = sum(tile.pips for hand in hands for tile in hand), TableInfo.example(len(counts))
    for draw in (
        lambda held: draw_open_table(view, info, held),
        lambda held: picture(replace(view, results=(replace(view.reveal, hands=held),))),
    ):
        assert pips_in(opened(draw(hands))) - pips_in(opened(draw(blanks))) == total


def test_hands_turn_over_only_with_a_result():
    view = list(positions("draw", 2, seed=1))[-1].public()
    abandoned = replace(view, results=())
    assert picture(abandoned) == draw_board(abandoned, TableInfo.example(2)) != picture(view)


@pytest.mark.parametrize(
    "change", [{"turn": None}, {"boneyard": 1}, {"scores": (0, 5)}, {"tile_counts": (1, 1)}]
)
def test_the_picture_tells(change):
    view = list(positions("all-fives", 2, seed=1))[3].public()
    assert picture(replace(view, **change)) != picture(view)


def test_moments_have_the_players_own_names():
    named = {}
    for seed in range(60):
        *_, before, after = positions("jamaican", 4, seed)
        view, ends = after.public(), sorted(before.public().line.ends.values())
        last, out = view.turns[-1].move.tile, view.reveal.went_out is not None
        both = out and not last.is_double and ends == sorted(last)
        named.setdefault((out, both), set()).add(ending.headline(view))
    assert named == {
        (True, True): {"Capicúa!"},
        (True, False): {"Domino!"},
        (False, False): {"Blocked"},
    }
    six_love = replace(view.reveal, scores=(0, 6))
    assert ending.headline(replace(view, results=(six_love,))) == "Six-love!"


def test_only_the_last_round_is_marked():
    plays = Play(Tile(6, 6)), Play(Tile(6, 5), End.LEFT), Play(Tile(6, 4), End.RIGHT)
    line = Line(False, (), DOUBLE_SIX)
    for play in plays:
        line = line.place(play.tile, play.end)
    moves = (0, plays[0]), (1, plays[1]), (2, Draw()), (2, plays[2]), (0, Pass())
    turns = tuple(Turn(seat, move, ()) for seat, move in moves)
    view = replace(Match(GAMES["draw"], 3).public(), line=line, turns=turns)
    assert latest_plays(view) == {1: 1, 2: 2}
