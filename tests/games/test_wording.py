"""What a game says of itself is true of the table that it is said at."""

from io import BytesIO

import pytest
from PIL import Image

from dominoes_bot.chat.views.choosing import blurb
from dominoes_bot.games import KINDS, LESSONS
from dominoes_bot.games.line.picture.table import draw_hand
from dominoes_bot.model.kind import HouseRules
from dominoes_bot.ui.actions import InLesson
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import Reader, reading
from dominoes_engine import catalogue
from tests.engine.line.positions import deal, play


@pytest.mark.parametrize(
    ("language", "count"),
    [("en", "You have 7 tiles"), ("es", "Tienes 7 fichas"), ("pt_BR", "Você tem 7 pedras")],
)
def test_the_lesson_addresses_its_reader(language, count):
    with reading(Reader(language, text_mode=True)):
        assert count in LESSONS["draw"].screen(InLesson("draw", 0)).cards[0].text


@pytest.mark.parametrize("game", catalogue.GAMES)
def test_one_hand_is_said_to_take_less_time_than_a_match(game):
    kind = KINDS[game]
    one_hand = kind.standings.house(HouseRules(hands=1))
    assert kind.view.minutes(kind.standard) == kind.view.billing.minutes
    assert 1 <= kind.view.minutes(one_hand) <= kind.view.billing.minutes / 3


@pytest.mark.parametrize(
    ("house", "minutes"), [({}, 25), ({"hands": 1}, 2), ({"target": 200}, 50)], ids=str
)
def test_the_time_on_offer_follows_the_house_rules(house, minutes):
    kind = KINDS["draw"]
    assert blurb(kind, kind.standard.house(**house)).endswith(f"about {minutes} min")


def test_a_tip_lights_every_tile_that_fits():
    match = play(deal("block", "6|6 0|0", "6|5 6|4 6|3 1|1"), "6|6")
    seen = match.view(1)
    better, played, _third = seen.plays
    tip = KINDS["block"].coach.tutor.against(seen, better, played, 3)
    card = KINDS["block"].coach.show_tip(seen, tip, TableInfo.example(2), "")
    assert "you can play 6|5, 6|4, or 6|3." in card.picture.alt
    with Image.open(BytesIO(card.picture.data)) as shown:
        fitting = [play.tile for play in seen.plays]
        plain = Image.open(BytesIO(draw_hand(seen, TableInfo.example(2), fitting)))
        assert shown.crop((0, 0, *plain.size)).tobytes() == plain.tobytes()
