"""The pictures of War, Castle Rock, Concentration and flash cards."""

from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from dominoes_bot.games.castle_rock.picture import draw_castle_rock
from dominoes_bot.games.concentration.picture import draw_concentration
from dominoes_bot.games.flash_cards.picture import draw_flash_cards
from dominoes_bot.games.war.picture import draw_war
from dominoes_bot.pictures.canvas import WIDTH, Canvas
from dominoes_bot.pictures.palette import Colour
from dominoes_bot.ui.game_view import TableInfo
from dominoes_engine.pastimes import CastleRock, Concentration, FlashCards, War
from dominoes_engine.pastimes.castle_rock import Action
from dominoes_engine.pastimes.concentration import Pick
from dominoes_engine.pastimes.flash_cards import Answer
from dominoes_engine.pastimes.war import Move
from tests.engine.kits import KITS
from tests.engine.playing import dealt, steps

NAMES = ("Ana", "Benjamín of the Very Long Name", "Фёдор", "🙂", "Eve", "Flo", "Gus", "Hal")
DRAW = {
    War: draw_war,
    CastleRock: draw_castle_rock,
    Concentration: draw_concentration,
    FlashCards: draw_flash_cards,
}


def info(players):
    return replace(TableInfo.example(players), labels=NAMES[:players], notes=("",) * players)


def picture(game):
    return DRAW[type(game)](game.public(), info(game.players))


def play(game, *moves):
    for move in moves:
        game = game.play(game.to_act[0], move)
    return game


@pytest.fixture
def writing(monkeypatch):
    """Gives all the text in a game's picture, with where it is."""
    written, text = [], Canvas.text

    def spy(canvas, words, x, y, *args, **options):
        if canvas.width == WIDTH:  # and not a sprite
            written.append((words, x, y))
        return text(canvas, words, x, y, *args, **options)

    def read(game):
        written.clear()
        picture(game)
        return list(written)

    monkeypatch.setattr(Canvas, "text", spy)
    return read


@pytest.mark.parametrize(
    "start",
    [
        *(War(players, short=players % 2 == 0) for players in range(2, 9)),
        CastleRock(),
        *(Concentration(n, "equal" if n % 2 else "twelves") for n in range(1, 5)),
        *(FlashCards(players, "mixed", 1 + players % 3) for players in (1, 2, 3, 5, 8)),
    ],
    ids=lambda game: f"{type(game).__name__}-{game.players}",
)
def test_a_game_is_drawn_from_deal_to_end_with_its_text_inside_and_no_secret(start, writing):
    kit, rng = KITS[type(start)], Random(0)
    games = [game for _, game in steps(start, rng, kit.pick)]
    for game in (games[0], games[len(games) // 2], games[-1]):
        image = Image.open(BytesIO(picture(game)))
        image.load()
        assert image.width == WIDTH and image.height <= WIDTH
        assert all(0 < x < WIDTH and 0 < y < image.height for _, x, y in writing(game))
        assert picture(kit.swap(game, None, rng)) == picture(game)
    assert picture(games[0]) != picture(games[-1])


def test_war_puts_the_tiles_taken_under_the_taker(writing):
    for seed in range(8):
        game = play(dealt(War(8), seed), Move.ONE)
        written = writing(game)
        ((x, y),) = [(x, y) for words, x, y in written if words == "+8"]
        assert x * 4 // WIDTH + 4 * (y > 330) == game.last.taker
        lead_numbers = [words for words, _, y in written if y == written[-1][2]][3:]
        assert lead_numbers == list(map(str, game.last.lead_numbers))


def test_castle_rock_marks_every_removal_under_its_tile_in_the_longest_row(writing):
    game = play(dealt(CastleRock()), *[Action.ADD] * 25)
    written = writing(game)
    numbers = {int(words): (x, y) for words, x, y in written if words.isdigit() and y > 100}
    assert list(numbers) == list(range(1, 29))
    marked = [
        (number - 1, int(words[1]))
        for words, x, y in written
        for number, (middle, top) in numbers.items()
        if words.startswith("−") and abs(x - middle) < 40 and 0 < y - top < 190
    ]
    assert marked == [(removal.index, removal.count) for removal in game.public().removals]
    assert {count for _, count in marked} == {1, 3}


def test_castle_rock_shows_each_hint_differently():
    view = play(dealt(CastleRock()), *[Action.ADD] * 20).public()
    hints = None, Action.ADD, *view.removals
    assert len({draw_castle_rock(replace(view, hint=h), info(1)) for h in hints}) == len(hints)


@pytest.mark.parametrize(("pairing", "tiles"), [("equal", 20), ("twelves", 28)])
def test_concentration_numbers_five_across_in_reading_order(writing, pairing, tiles):
    written = writing(dealt(Concentration(pairing=pairing)))
    numbers = [(y, x, int(words)) for words, x, y in written if words.isdigit() and y > 100]
    assert [number for _, _, number in sorted(numbers)] == list(range(1, tiles + 1))
    assert len({x for _, x, _ in numbers}) == 5


def test_concentration_shows_which_tile_is_up():
    pictures = {picture(play(dealt(Concentration(1, "twelves"), s), Pick(0))) for s in range(9)}
    faces = {dealt(Concentration(1, "twelves"), seed).grid[0] for seed in range(9)}
    assert len(pictures) == len(faces) > 1


@pytest.mark.parametrize(("players", "shown"), [(1, True), (2, False)])
def test_a_missed_cards_equation_is_shown_only_once_the_card_is_down(writing, players, shown):
    game = dealt(FlashCards(players))
    written = [words for words, _, _ in writing(play(game, Answer(99)))]
    assert (game.deck[0].equation in written) == shown


@pytest.mark.parametrize("tiles", [1, 2, 3])
def test_a_cards_sign_is_on_a_disc_that_hides_the_line_under_it(tiles, writing):
    game = dealt(FlashCards(1, "subtract", tiles))
    image = Image.open(BytesIO(picture(game)))
    signs = [(x, y) for words, x, y in writing(game) if words == game.public().card.sign]
    assert signs and all(image.getpixel((x, y - 20)) == Colour.GOLD for x, y in signs)
