"""Retake the README's pictures: python -m tests.demo.screenshots"""

from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.demo.page import MOVE, chromium, demo

DOCS = Path(__file__).parents[2] / "docs"
SCALE = 2
GAP, AVATAR = 12 * SCALE, 56 * SCALE


def last_message(player):
    player.page.mouse.move(0, 0)
    player.page.evaluate("document.activeElement.blur()")
    message = player.last_message
    header = message.locator(".message-content").bounding_box()["y"] - message.bounding_box()["y"]
    shot = Image.open(BytesIO(message.screenshot()))
    return shot.crop((AVATAR, int(header * SCALE), shot.width, shot.height))


def after_turns(player, turns):
    for _ in range(turns):
        if player.buttons(MOVE).count():
            player.tap(MOVE)
        if player.buttons("Back").count():
            player.tap(MOVE)
    return last_message(player)


def save_a_hand_as_a_gif(player):
    player.command("history")
    player.pick("Step through", "Dominican")
    player.tap("This hand as a GIF")
    with player.page.expect_download() as download:
        player.last_message.locator(".attachment-image").evaluate(
            "image => Object.assign(document.createElement('a'), {href: image.src, download:"
            " ''}).click()"
        )
    download.value.save_as(DOCS / "hand.gif")


def main():
    with chromium(SCALE) as page, demo(page) as player:
        save_a_hand_as_a_gif(player)
        player.command("vs-bot")
        shots = [after_turns(player, 3)]
        player.command("vs-bot", game="Mexican Train", players=3)
        shots.append(after_turns(player, 5))
        player.command("vs-bot", game="Puerto Rican")
        shots.append(after_turns(player, 8))

    size = sum(shot.width for shot in shots) + GAP, max(shot.height for shot in shots) + 2 * GAP
    sheet = Image.new("RGB", size, shots[0].getpixel((1, 1))[:3])
    for number, shot in enumerate(shots):
        sheet.paste(shot, (GAP + number * shot.width, GAP))
    sheet.save(DOCS / "screenshot.png", optimize=True)


if __name__ == "__main__":
    main()
