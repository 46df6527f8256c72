"""The pictures and screens of the hub games, at every size of table."""

from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from dominoes_bot.games import KINDS
from dominoes_bot.games.hub.picture.rack import half_for
from dominoes_bot.games.hub.picture.table import draw_table, rack_heights
from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.plates import HEIGHT, initials
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import Reader, reading
from dominoes_engine.hub import GAMES, Match
from tests.engine.kits import HubKit
from tests.engine.playing import dealt, steps

NAMES = ("Ana", "Alba", "Benjamín of the Very Long Name", "Bot 4", "Bot 5", "Фёдор", "Gus", "Hal")
every_table = pytest.mark.parametrize(
    "start",
    [Match.start(game, {"rounds": 1}, players) for game in GAMES for players in range(2, 9)],
    ids=lambda match: f"{match.game}-{match.players}",
)


def info(players):
    names = NAMES[:players]
    return replace(TableInfo.example(players), labels=names, names=names, notes=("",) * players)


def screens(match):
    view, around = KINDS[match.game].view, info(match.players)
    return view.board(match.public(), around), view.hand(match.view(0), around, None)


@every_table
def test_no_screen_depends_on_a_hidden_tile_and_the_picture_keeps_its_size(start):
    rng = Random(start.players)
    *played, end = (match for _, match in steps(start, rng))
    for match in played[:: len(played) // 4]:
        board, hand = screens(match)
        assert screens(HubKit().swap(match, None, rng))[0] == board
        assert screens(HubKit().swap(match, 0, rng))[1] == hand
        assert board.cards[0].picture != hand.cards[0].picture
    for screen in (*screens(played[-1]), *screens(end)):
        assert Image.open(BytesIO(screen.cards[0].picture.data)).size == (WIDTH, HEIGHT)
    with reading(Reader(text_mode=True)):
        words = screens(end)[0].cards[0].text
    assert all(str(tile) in words for held in end.results[0].hands for tile in held)


@every_table
def test_every_tile_of_any_hand_is_whole_and_apart_on_the_rack(start, monkeypatch):
    boxes, put = [], Canvas.put

    def spy(canvas, sprite, x, y):
        if canvas.height == HEIGHT and sprite.height == 2 * sprite.width > 34:
            boxes.append((x, y, x + sprite.width, y + sprite.height))
        put(canvas, sprite, x, y)

    monkeypatch.setattr(Canvas, "put", spy)
    view, everything = dealt(start).view(0), start.to_shuffle
    for count in (1, 15, 28, len(everything) - start.players + 1):
        boxes.clear()
        draw_table(view.public, info(start.players), replace(view, hand=everything[:count]), ())
        assert len(boxes) == count
        assert all(x >= 0 and right <= WIDTH and bottom <= HEIGHT for x, _, right, bottom in boxes)
        for n, (x, y, right, bottom) in enumerate(boxes):
            assert not any(x < r and a < right and y < b and t < bottom for a, t, r, b in boxes[:n])


def test_a_hand_of_up_to_32_keeps_tiles_that_read_on_a_phone():
    sizes = [
        half_for(0, count, *rack_heights(rows)) for count in range(33) for rows in range(2, 10)
    ]
    assert min(sizes) * 310 / WIDTH >= 18


def test_a_mark_and_each_of_eight_seats_show_without_colour():
    public = dealt(Match.start("mexican-train", {}, 8)).public()
    drawn = {
        draw_table(replace(public, layout=replace(public.layout, marked=frozenset([n]))), info(8))
        for n in range(8)
    }
    assert len({Image.open(BytesIO(png)).convert("L").tobytes() for png in drawn}) == 8
    assert len(set(initials(NAMES))) == 8
