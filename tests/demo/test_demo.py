"""The demo in Chromium, at a phone's width and a desktop's."""

import re

import pytest
from playwright.sync_api import expect

from tests.demo.page import BROWSER, DESKTOP, MOVE, PHONE, chromium, demo

pytestmark = pytest.mark.skipif(BROWSER is None, reason="no Chromium or Chrome is on the PATH")


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_a_newcomer_plays_with_no_typing_and_no_scrolling(browser, size):
    with demo(browser, size) as player:
        assert player.in_view(player.buttons("Play the computer"))
        player.tap("Play the computer")
        for _ in range(4):
            assert player.in_view(player.buttons(MOVE).last)
            board, hand = player.heights[-2:]
            if (
                size is PHONE
                and player.buttons(MOVE).count() <= 4
                and player.buttons("More").count()
            ):
                assert hand <= 450 and board + hand <= 560
            player.tap(MOVE)
            if not player.buttons(MOVE).count():
                break
        expect(player.messages).to_contain_text("Only you can see this")
        assert player.messages.locator("img").last.evaluate("image => image.naturalWidth") > 400

        player.command("table")
        assert player.in_view(player.last_message)
        expect(player.last_message).to_contain_text(re.compile(r"lapses in 7 days"))

        player.command("concentration", pairing="Twelves")
        player.pick("Tiles 21", "28")  # the lowest menu of the tallest message
        expect(player.buttons("01").last).to_be_visible()
        assert "28" in player.last_message.locator("img").last.get_attribute("alt")


def test_the_demo_can_be_read_in_spanish(browser):
    with demo(browser, language="es") as player:
        player.tap("Todos los juegos")
        expect(player.buttons("Ejercicios")).to_be_visible()
