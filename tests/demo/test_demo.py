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


def test_a_newcomer_plays_on_a_phone_and_a_slow_hint_and_review_arrive(page):
    with demo(page, PHONE, script=SLOW) as player:
        for board, hand in first_turns(player):
            assert hand <= 450 and board + hand <= 560
        take_a_hint(player)
        open_a_review_and_a_menu_under_it(player)
        open_a_lobby_and_the_lowest_menu(player)


def test_a_newcomer_plays_on_a_desktop(page):
    with demo(page, DESKTOP, script=SEEDED) as player:
        first_turns(player)
        open_a_lobby_and_the_lowest_menu(player)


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


def first_turns(player):
    """Play with no typing and no scrolling. Returns the heights of the board and hand each time."""
    assert player.in_view(player.buttons("Play the computer"))
    player.tap("Play the computer")
    heights = []
    for _turn in range(2):
        assert player.in_view(player.buttons(MOVE).last)
        player.tap(MOVE)
        heights.append(player.heights[-2:])
    assert player.in_view(player.buttons(MOVE).last)
    expect(player.messages).to_contain_text("Only you can see this")
    assert player.messages.locator("img").last.evaluate("image => image.naturalWidth") > 400
    return heights


def take_a_hint(player):
    player.tap("Hint")
    expect(player.last_message).to_contain_text("A loss still counts")
    player.tap("Hint")
    expect(player.last_message).to_contain_text("💡")


def open_a_review_and_a_menu_under_it(player):
    player.command("history")
    player.pick("Step through", "Dominican")  # a long match, which is sure to have a mistake
    player.tap("Review")
    assert player.in_view(player.last_message)
    player.tap("Show me")
    assert player.in_view(player.last_message)
    player.command("history")
    player.pick("Step through", "2 ·")
    expect(player.last_message).to_contain_text("Move 0")


def open_a_lobby_and_the_lowest_menu(player):
    player.command("table")
    player.tap("Live")
    expect(player.buttons("Over days")).to_have_count(0)
    assert player.in_view(player.last_message)
    expect(player.last_message).to_contain_text(re.compile(r"lapses in 1[45] minutes"))

    player.command("concentration", pairing="Twelves")
    player.pick("Tiles 21", "28")  # the lowest menu of the tallest message
    expect(player.buttons("01").last).to_be_visible()
    assert "28" in player.last_message.locator("img").last.get_attribute("alt")
