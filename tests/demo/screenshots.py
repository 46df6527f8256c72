"""Retake the README's screenshot: python -m tests.demo.screenshots"""

import re
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.demo.page import MOVE, demo

GAP, AVATAR, HEADER = 16, 92, 76


def last_message(player):
    player.page.mouse.move(0, 0)
    player.page.evaluate("document.activeElement.blur()")
    shot = Image.open(BytesIO(player.messages.locator("> [data-message-id]").last.screenshot()))
    return shot.crop((AVATAR, HEADER, shot.width - 8, shot.height - 2))


def after_turns(player, turns):
    for _ in range(turns):
        player.tap(MOVE)
        if player.buttons("Back").count():
            player.tap(MOVE)
    return last_message(player)


with demo((420, 1200), scale=1.5) as player:
    player.command("vs-bot")
    shots = [after_turns(player, 3)]
    player.command("vs-bot", game="All Fives", players=4)
    shots.append(after_turns(player, 2))
    player.command("castle-rock")
    for _ in range(7):
        player.tap(re.compile("^Add"))
    shots.append(last_message(player))

size = sum(shot.width + GAP for shot in shots), max(shot.height for shot in shots) + 2 * GAP
sheet = Image.new("RGB", size, shots[0].getpixel((2, 2))[:3])
for number, shot in enumerate(shots):
    sheet.paste(shot, (number * (shot.width + GAP), GAP))
sheet.save(Path(__file__).parents[2] / "docs" / "screenshot.png", optimize=True)
