"""The end of a hand shows whatever decided its score, in words and in the picture."""

from dataclasses import replace

import pytest

from dominoes_bot.games import KINDS
from dominoes_bot.games.line.picture.reveal import draw_reveal
from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import Reader, reading
from tests.engine.hub import positions as hub
from tests.engine.line.positions import deal, finish, play, standing_at, table

LARGE = 50  # the least size of a number that stands out


def board(match, **around):
    view = KINDS[match.game].view
    info = replace(TableInfo.example(match.players), title=view.title(match.rules), **around)
    (card,) = view.board(match.public(), info).cards
    return card


def words(match, language="en", **around):
    with reading(Reader(language, text_mode=True)):
        return board(match, **around).text


@pytest.fixture
def large_numbers(monkeypatch):
    """Gives the numbers that stand out beside the hands in a match's picture, from the top down."""
    written = []
    text = Canvas.text

    def spy(canvas, words, x, y, size, *args, **options):
        if canvas.width == WIDTH and words.isdigit() and size >= LARGE:
            written.append((y, int(words)))
        return text(canvas, words, x, y, size, *args, **options)

    def read(match):
        draw_reveal.cache_clear()
        board(match)
        return [number for _y, number in sorted(written)]

    monkeypatch.setattr(Canvas, "text", spy)
    return read


@pytest.mark.parametrize(
    ("match", "hands", "said", "large"),
    [
        (
            table("dominican"),
            ("4|3", "3|1", "5|4", "6|6 5|1"),
            "Ana locked it. Dots left: Ana 7, Ben 4.",
            [7, 4],
        ),
        (
            table("dominican"),
            ("4|3", "5|2", "5|4", "1|1"),
            "Dots left: Ana 7, Ben 7. Level, so it goes to Ana, who started.",
            [7, 7],
        ),
        (
            table("dominican", side_block=True),
            ("4|3", "3|1", "5|4", "6|6 5|1"),
            "Dots left: Ana and Carla 16, Ben and Dev 22.",
            [16, 22],
        ),
        (
            table("cuban"),
            ("9|9 9|8", "6|6", "3|2", "7|6"),
            "The lightest single hand wins. Dots left: Carla 5, Ben 12.",
            [5, 12],
        ),
        (table("family-block"), ("6|6", "2|1 1|1"), "Tiles left: Ana 1, Ben 2.\n", [1, 2]),
        (
            table("family-block", 3),
            ("6|6", "2|1 1|1", "5|4"),
            "Tiles left: Ana 1, Ben 2, Carla 1. Dots left: Ana 12, Carla 9.",
            [12, 9],
        ),
        (
            table("block"),
            ("6|6", "2|1"),
            "Blocked. The fewest dots win. Dots left: Ana 12",
            [12, 3],
        ),
    ],
)
def test_a_block_shows_the_counts_that_were_compared(match, hands, said, large, large_numbers):
    match = finish(match, *hands)
    assert said in words(match)
    assert large_numbers(match) == large


def test_two_points_after_a_tie_are_explained():
    match = finish(table("jamaican"), "3|1", "2|2", "6|6", "5|5")
    match = finish(match, "", "2|2", "6|6", "5|5")
    assert "Ana and Carla score 1 + 1 after a tie = 2" in words(match)


def test_a_pair_who_wipe_the_scores_are_plural():
    match = finish(standing_at(table("jamaican"), 0, 3), "", "2|2", "6|6", "5|5")
    assert "Ana y Carla ganan desde cero" in words(match, "es")
    assert "Ana e Carla vencem do zero" in words(match, "pt_BR")


def test_a_double_blank_that_costs_more_than_its_pips_is_explained():
    match = hub.play(hub.deal("chicken-foot", "9|1", "0|0 2|1"), "0 9|1 9")
    assert "Ben: 2|1, 0|0 = 53\n0|0 = 50" in words(match)


def test_a_tie_break_is_announced_and_then_called_one():
    match = table("block", hands=1)
    assert board(deal(match, "6|6", "6|5")).title == "Block dominoes to 100 · 1 hand"
    match = finish(match, "3|1", "2|2")
    assert "one more hand is played" in words(match)
    assert "one more hand" not in words(match, over=True)

    match = deal(match, "6|6", "6|5")
    assert board(match).title == "Block dominoes to 100 · 1 hand · Tie-break"
    assert "Ana 0, Ben 0, tie-break." in words(match)
    with reading(Reader(text_mode=True)):
        last = KINDS["block"].view.last_hand(match.public(), TableInfo.example(2))
    assert "hand 1 of 1" in last.text
    assert "one more hand" not in words(play(match, "6|6"))
