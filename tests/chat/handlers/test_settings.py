"""Text mode, help and the rules."""

import re

import pytest

from dominoes_bot.games import KINDS
from tests.simulated import text


async def test_text_mode_plays_a_match_in_words(club):
    await club.ana.tap(await club.ana.slash("me"), "Turn text mode on")
    await club.ana.slash("vs-bot", target=25)
    hand = club.ana.hand
    assert not hand.attachments
    assert "Open ends: Left" in text(hand)
    assert f"Your tiles: {', '.join(map(str, club.table.game.view(0).hand))}." in text(hand)
    assert club.board.attachments
    await club.play_out(club.ana)


async def test_help_names_every_command(club):
    guide = await club.ana.slash("help")
    assert guide.attachments
    names = {command.name for command in club.bot.tree.get_command("dominoes").commands}
    assert set(re.findall(r"`([\w-]+)`", text(guide))) == names - {"help"}


@pytest.mark.parametrize("game", KINDS)
async def test_every_game_has_rules_with_a_picture(club, game):
    rules = await club.ana.slash("rules", game=game)
    assert KINDS[game].view.name in text(rules)
    assert rules.attachments
