"""Text mode, help and the rules."""

import asyncio
import re
from dataclasses import replace

import pytest

from dominoes_bot.club.settings import Preferences
from dominoes_bot.games import KINDS
from tests.members import moves, text


async def test_text_mode_plays_a_match_in_words(club):
    await club.ana.tap(await club.ana.slash("me"), "Turn text mode on")
    await club.ana.slash("vs-bot", target=25)
    hand = club.ana.hand
    assert not hand.attachments
    assert "Open ends: Left" in text(hand)
    assert f"Your tiles: {', '.join(map(str, club.table.game.view(0).hand))}." in text(hand)
    assert (await club.ben.tap(club.board, "Watch")).attachments
    await club.play_out(club.ana)


async def test_help_names_every_command(club):
    guide = await club.ana.slash("help")
    assert text(guide).count("</dominoes") == 5
    guide = await club.ana.tap(guide, "All commands")
    names = {command.name for command in club.bot.tree.get_command("dominoes").commands}
    assert set(re.findall(r"</dominoes ([\w-]+):\d+>", text(guide))) == names - {"help"}


@pytest.mark.parametrize("game", KINDS)
async def test_every_game_has_rules_with_a_picture(club, game):
    rules = await club.ana.slash("rules", game=game)
    assert KINDS[game].view.name in text(rules)
    assert rules.attachments and len(text(rules)) < 400


async def test_the_rules_are_those_of_the_game_in_hand_with_its_words(club):
    await club.ana.slash("war")
    assert "A trick is" in text(await club.ana.tap(await club.ana.slash("rules"), "All the rules"))
    assert "draw until" in text(await club.ben.tap(await club.ben.slash("rules"), "All the rules"))


async def test_house_rules_are_set_from_the_panel_and_kept_for_each_game(club):
    panel = await club.mod.tap(await club.mod.slash("settings"), "House rules")
    for choice in ("To 50", "5 tiles each", "With a spinner"):
        panel = await club.mod.pick(panel, choice)
    assert "to 50 · 5 tiles each · with a spinner" in text(panel)
    panel = await club.mod.choose(await club.mod.tap(panel, "Back"), "draw")
    assert "to 50" in text(panel)
    panel = await club.mod.choose(panel, "block")
    assert "Other games with house rules: Draw dominoes to 50" in text(panel)
    assert "**Draw dominoes to 50" in text(await club.mod.choose(panel, "draw"))


async def test_an_older_panel_changes_only_what_was_asked(club):
    older = await club.mod.tap(await club.mod.slash("settings", target=50), "House rules")
    await club.mod.choose(await club.mod.slash("settings"), "block")
    await club.mod.slash("settings", target=75)
    assert "has changed since" in text(await club.mod.pick(older, "To 25"))
    assert "has changed since" in text(await club.mod.tap(older, "Clear the house rules"))
    assert "Block dominoes to 75" in text(await club.mod.slash("settings"))


async def test_two_changes_at_once_are_both_kept(club):
    servers, players = club.bot.store.servers, club.bot.store.players
    await asyncio.gather(
        servers.change_settings(1, lambda old: replace(old, clock=60)),
        servers.change_settings(1, lambda old: replace(old, game="block")),
        players.prefer(1, text_mode=True),
        players.prefer(1, pings=False),
    )
    assert (servers.settings(1).clock, servers.settings(1).game) == (60, "block")
    assert await players.preferences(1) == Preferences(text_mode=True, pings=False)


async def test_the_servers_hand_size_gives_way_to_the_number_of_players(club):
    await club.mod.slash("settings", hand_size=10)
    await club.ana.slash("vs-bot", players=3)
    assert club.table.game.rules.hand_size(3) == 9
    await club.ben.slash("table")
    assert len(club.table.seats) == 4


async def test_deleting_the_only_allowed_channel_lifts_the_limit(club):
    games, panel = club.server.create_text_channel("games"), await club.mod.slash("settings")
    await club.mod.actor.select(panel, [games], custom_id="channels")
    club.env.backend.delete_channel(games.id)
    await club.env.settle()
    assert moves(await club.ana.slash("vs-bot"))
