from collections import Counter

import pytest

from dominoes_engine import BadRules, Malformed, Tile
from dominoes_engine.errors import Refusal
from dominoes_engine.pastimes.flash_cards import OPERATIONS, Answer, Card, FlashCards, Foul, choose
from dominoes_engine.pastimes.flash_cards.game import Dealt
from tests.engine.playing import dealt, played_out, refused, tiles

SEVEN, TWO = Card(tiles("4|3"), "+", (6, 7, 8, 9)), Card(tiles("1|1"), "+", (1, 2, 3, 4))


def deck(*cards, **options):
    return FlashCards(**options).apply(Dealt(cards))


def say(game, text, seat=0):
    return game.play(seat, game.parse(text))


@pytest.mark.parametrize(
    ("written", "sign", "equation"),
    [
        ("3|4", "+", "4 + 3 = 7"),
        ("2|6", "−", "6 − 2 = 4"),
        ("3|4", "×", "4 × 3 = 12"),
        ("6|5 2|1", "×", "11 × 3 = 33"),
        ("6|5 2|2 2|1", "+", "11 + 4 + 3 = 18"),
        ("6|5 2|2 2|1", "−", "11 − 4 − 3 = 4"),
    ],
)
def test_a_card_uses_the_halves_of_one_tile_or_the_totals_of_several(written, sign, equation):
    assert Card(tiles(written), sign).equation == equation


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("operation", OPERATIONS)
def test_the_cards_dealt(operation, count):
    for seed in range(5):
        cards = dealt(FlashCards(1, operation, count, cards=28), seed).deck
        assert len({(card.tiles, card.sign) for card in cards}) == 28
        assert {card.sign for card in cards} == set(OPERATIONS[operation])
        for card in cards:
            assert len(set(card.tiles)) == (min(count, 2) if card.sign == "×" else count)
            assert list(card.terms) == sorted(card.terms, reverse=True)
            assert len(set(card.choices)) == 4 and card.answer in card.choices
            assert min(card.choices) >= 0
            assert all(abs(c - card.answer) in (0, 1, 2, 3, *card.terms) for c in card.choices)


def test_neither_its_place_nor_its_size_gives_the_answer_away():
    cards = [card for seed in range(40) for card in dealt(FlashCards(tiles=2, cards=25), seed).deck]
    for order in (list, sorted):
        places = Counter(order(card.choices).index(card.answer) for card in cards)
        assert all(200 < places[place] < 300 for place in range(4))


@pytest.mark.parametrize(
    ("written", "sign", "right", "wrong"),
    [
        ("4|3", "+", ["7", " 07 ", "７", "=7", "7.", "3+4=7", " 4 +  3= 7", "7 = 3 + 4"], ["8"]),
        ("4|3", "+", ["4＋3＝7"], ["5+2=7", "4+3=8", "4x3=7", "4x3=12", "4+3+0=7"]),
        ("4|3", "×", ["3x4=12", "4 X 3 = 12", "3*4=12", "4 × 3=12"], ["6x2=12", "4+3=12"]),
        ("4|3", "−", ["4-3=1", "4 − 3 = 1", "4–3=1"], ["3-4=1", "3 - 4 = -1", "-1"]),
        ("6|5 2|2 2|1", "+", ["3+11+4=18"], ["11+7=18"]),
        ("6|5 2|2 2|1", "−", ["11-4-3=4", "11-3-4=4"], ["4-11-3=4"]),
    ],
)
def test_typed_answers(written, sign, right, wrong):
    game = deck(Card(tiles(written), sign))
    assert [text for text in right + wrong if say(game, text).public().last.right] == right
    for text in right + wrong:
        assert game.parse(str(game.parse(text))) == game.parse(text)


@pytest.mark.parametrize(
    "text",
    ["", "=", "seven", "1 2", "3+4", "3+4=", "7=7", "3+4=7=7", "2**3=8", "3+5-1=7", "7" + " " * 40],
)
def test_what_is_no_answer_is_not_marked(text):
    with pytest.raises(Malformed):
        FlashCards().parse(text)


def test_the_whole_equation_can_be_demanded():
    game = deck(SEVEN, whole_equation=True)
    with refused(Foul.WHOLE_EQUATION):
        say(game, "7")
    assert say(game, "3 + 4 = 7").scores == (1,)
    assert str(game.moves(0)[0]) == "4 + 3 = 6"


def test_a_wrong_answer_shows_the_right_equation_and_the_card_comes_back():
    game = say(deck(SEVEN, TWO), "8")
    seen = game.public()
    assert (seen.last.answer, seen.last.right, seen.last.comes_back) == ("8", False, True)
    assert (seen.last.card.equation, seen.card, seen.left) == ("4 + 3 = 7", TWO, 2)
    game = say(say(game, "2"), "7")
    assert (game.public().right, game.public().wrong, game.winners) == ((2,), (1,), (0,))


def test_a_card_comes_back_only_twice():
    game, _ = played_out(FlashCards(cards=5), pick=lambda *_: Answer(999))
    assert (game.public().right, game.public().wrong) == ((0,), (15,))


def test_in_a_race_a_wrong_answer_sits_the_card_out_and_gives_nothing_away():
    game = say(deck(SEVEN, TWO, players=3), "8", seat=1)
    seen = game.public()
    assert (game.to_act, seen.card, seen.last.card, seen.settled) == ((0, 2), SEVEN, None, 0)
    with refused(Refusal.OUT_OF_TURN):
        say(game, "7", seat=1)


def test_in_a_race_the_first_right_answer_takes_the_card():
    game = say(say(deck(SEVEN, TWO, players=3), "8", seat=1), "7", seat=2)
    assert (game.scores, game.to_act, game.public().settled) == ((0, 0, 1), (0, 1, 2), 1)
    assert say(game, "2", seat=2).winners == (2,)
    assert say(game, "2", seat=1).winners == (1, 2)


def test_a_card_that_everyone_misses_comes_back():
    game = say(say(deck(SEVEN, TWO, players=2), "8", seat=1), "9")
    assert (game.deck, game.to_act, game.public().last.card) == ((TWO, SEVEN), (0, 1), SEVEN)


def test_a_better_computer_is_wrong_less_often():
    def wrong(level):
        start = FlashCards(cards=28, whole_equation=True)
        game, _ = played_out(start, pick=lambda game, _, rng: choose(game.view(0), level, rng))
        return game.public().wrong[0]

    assert wrong("easy") > wrong("hard") > wrong("expert") == 0


@pytest.mark.parametrize(
    "options",
    [{"players": 9}, {"operation": "divide"}, {"tiles": 4}, {"cards": 0}, {"cards": 29}],
)
def test_bad_options(options):
    with pytest.raises(BadRules, match=next(iter(options))):
        FlashCards(**options)


@pytest.mark.parametrize(
    ("tiles", "sign", "written", "right"),
    [
        ("5|5 0|0", "+", "5+5+0+0=10", True),
        ("5|5 0|0", "+", "5+5+0=10", True),
        ("5|5 0|0", "+", "10 = (5+5) + (0+0)", True),
        ("5|5 0|0", "+", "6+4+0=10", False),
        ("6|5 4|3 2|1", "+", "6+5+4+3+2+1=21", True),
        ("6|5 2|1", "−", "6+5-2-1=8", True),
        ("6|5 2|1", "−", "11-(2+1)=8", True),
        ("6|5 2|1", "×", "(6+5)x(2+1)=33", True),
        ("6|5 2|1", "×", "6x5x2x1=33", False),
        ("4|3", "+", "(4+3)=7", True),
    ],
)
def test_a_tile_may_be_written_as_its_halves(tiles, sign, written, right):
    card = Card(tuple(map(Tile.parse, tiles.split())), sign)
    assert FlashCards().parse(written).solves(card) == right
