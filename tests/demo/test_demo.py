"""The demo in Chromium, at a phone's width and a desktop's."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.demo.page import BROWSER, DESKTOP, MOVE, PHONE, chromium, demo

SEEDED = str(Path(__file__).with_name("seeded.py"))
SLOW = str(Path(__file__).with_name("slow.py"))

pytestmark = pytest.mark.skipif(BROWSER is None, reason="no Chromium or Chrome is on the PATH")


@pytest.fixture(scope="module")
def page():
    with chromium() as opened:
        yield opened


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_a_newcomer_plays_with_no_typing_and_no_scrolling(page, size):
    with demo(page, size, script=SEEDED) as player:
        assert player.in_view(player.buttons("Play the computer"))
        player.tap("Play the computer")
        for _turn in range(2):
            assert player.in_view(player.buttons(MOVE).last)
            player.tap(MOVE)
            board, hand = player.heights[-2:]
            assert size is DESKTOP or (hand <= 450 and board + hand <= 560)
        assert player.in_view(player.buttons(MOVE).last)
        expect(player.messages).to_contain_text("Only you can see this")
        assert player.messages.locator("img").last.evaluate("image => image.naturalWidth") > 400

        player.command("table")
        player.tap("Live")
        expect(player.buttons("Over days")).to_have_count(0)
        assert player.in_view(player.last_message)
        expect(player.last_message).to_contain_text(re.compile(r"lapses in 1[45] minutes"))

        player.command("concentration", pairing="Twelves")
        player.pick("Tiles 21", "28")  # the lowest menu of the tallest message
        expect(player.buttons("01").last).to_be_visible()
        assert "28" in player.last_message.locator("img").last.get_attribute("alt")


def test_the_demo_is_wholly_spanish_and_has_a_past(page):
    with demo(page, language="es") as player:
        expect(player.page).to_have_title("Dominó")
        player.command("ranking", juego="Dominicano")
        expect(player.last_message).to_contain_text(re.compile("Solo tú puedes verlo.*1 victoria"))
        words = player.page.locator("body").inner_text()
        assert "SimCord" in words and not re.search(r"\b(you|used|the|Message|Viewing)\b", words)
        pictures = "images => images.map(image => image.naturalWidth)"
        faces = player.page.locator(".message-avatar img, .brand-mark").evaluate_all(pictures)
        assert len(faces) >= 4 and all(faces)


def test_a_slow_hint_arrives_and_a_menu_opens_under_a_review(page):
    with demo(page, script=SLOW) as player:
        player.tap("Play the computer")
        player.tap(MOVE)  # the first turn has no choice, and so no hint
        player.tap("Hint")
        expect(player.last_message).to_contain_text("A loss still counts")
        player.tap("Hint")
        expect(player.last_message).to_contain_text("💡")

        player.command("history")
        player.pick("Step through", "Dominican")  # a long match, which is sure to have a mistake
        player.tap("Review")
        assert player.in_view(player.last_message)
        player.tap("Show me")
        assert player.in_view(player.last_message)
        player.command("history")
        player.pick("Step through", "2 ·")
        expect(player.last_message).to_contain_text("Move 0")
