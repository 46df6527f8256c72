import pytest
from playwright.sync_api import expect

from tests.demo.page import BROWSER, MOVE, demo


@pytest.mark.skipif(BROWSER is None, reason="neither Chromium nor Chrome is on the PATH")
def test_a_newcomer_plays_a_hand_against_the_computer_on_a_phone():
    with demo() as player:
        player.command("vs-bot")
        for _ in range(40):
            if not player.buttons(MOVE).count():
                break
            player.tap(MOVE)

        expect(player.buttons("Next hand").or_(player.buttons("Rematch")).last).to_be_visible()
        expect(player.messages).to_contain_text("Only you can see this")
        pictures = player.messages.get_by_role("img", name="Embed 1 image")
        assert pictures.last.evaluate("image => image.naturalWidth") > 400
