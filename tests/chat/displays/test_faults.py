"""What goes wrong at Discord, and how a table lives through it."""

import asyncio
import re

import discord
import pytest
from simcord.backend.models import Overwrite

from dominoes_bot.chat.transport.responder import Token
from dominoes_bot.model.seat import Ending
from dominoes_bot.tables.rights import PERMISSIONS
from tests.members import Member, held, labels, moves, seen, text

EDIT = "PATCH", "/channels/*/messages/*"
SEND = "POST", "/channels/*/messages"
TOKEN_EDIT = "PATCH", "/webhooks/*"
ANSWER = "POST", "/interactions/*"
NEEDED = [name for name in PERMISSIONS if name != "send_messages_in_threads"]


def channel_calls(club):
    return [each for each in club.env.http_requests if each.path.startswith("/channels")]


async def without_board_token(club):
    first, second = await club.duel()
    await club.restart()
    await first.tap(await first.tap(first.hand, "More"), "Back")
    await second.tap(second.hand, "Refresh")
    for display in club.bot.tables.live_for(club.table.id).watchers:
        display.state.answers_are_private = True  # so that no click's token can post a board
    return first, second


def deny(club, **permissions):
    """Set the bot's permissions in the channel, as a moderator would."""
    _, denied = discord.PermissionOverwrite(**permissions).pair()
    club.env.backend.set_overwrite(
        club.channel.id, Overwrite(target_id=club.bot.user.id, type=1, allow=0, deny=denied.value)
    )


async def test_a_move_makes_no_call_against_the_global_limit(club):
    first, second = await club.duel()
    await first.move()
    await second.move()
    assert not channel_calls(club)


@pytest.mark.parametrize("by_token", [True, False])
async def test_a_deleted_board_is_posted_again(club, by_token):
    first, _ = await (club.duel() if by_token else without_board_token(club))
    await (
        club.bot.get_partial_messageable(club.channel.id)
        .get_partial_message(club.board.id)
        .delete()
    )
    await first.move()
    assert f"{first.actor.name} played" in text(club.board)
    assert (await club.bot.store.tables.posts(club.table.id))[0].board_id == club.board.id


@pytest.mark.parametrize("code", [30046, 50083])
async def test_a_board_that_cannot_be_edited_is_replaced(club, code):
    first, _ = await without_board_token(club)
    old = club.board
    club.env.inject_error(*EDIT, status=400, code=code)
    await first.move()
    assert [message.id for message in club.public()] == [club.board.id] != [old.id]


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027)])
async def test_a_dead_token_falls_back_to_the_channel_and_a_ping(club, status, code):
    first, second = await club.duel()
    club.env.inject_error(*TOKEN_EDIT, status=status, code=code, times=None)
    await first.move()
    assert f"{first.actor.name} played" in text(club.board)
    assert club.pinged(club.reminders()[0]) == [second.id]


@pytest.mark.parametrize("code", [10003, 10004])
async def test_a_channel_found_gone_closes_the_table(club, code):
    first, _ = await without_board_token(club)
    table = club.table
    club.env.inject_error(*EDIT, status=404, code=code)
    await first.move()
    assert (await club.stored(table.id)).ending is Ending.CHANNEL_GONE
    assert not list(club.bot.tables)


@pytest.mark.parametrize("place", ["channel", "thread"])
async def test_a_deleted_channel_or_thread_closes_the_table(club, place):
    channel = club.channel
    if place == "thread":
        kind = discord.ChannelType.public_thread
        await club.bot.get_channel(channel.id).create_thread(name="game", type=kind)
        (channel,) = club.channel.threads
    await Member(club, club.ana.actor, channel).slash("vs-bot")
    table = club.table
    club.env.backend.delete_channel(channel.id)
    await club.env.settle()
    assert (await club.stored(table.id)).ending is Ending.CHANNEL_GONE
    assert not list(club.bot.tables)


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 40060)])
async def test_an_answer_that_came_too_late_is_not_retried_and_the_hand_catches_up(
    club, status, code
):
    first, _ = await club.duel()
    tile, before = moves(first.hand)[0], len(club.env.http_requests)
    club.env.inject_error(*ANSWER, status=status, code=code)
    await first.actor.click(first.hand, label=tile)
    answers = [each for each in club.env.http_requests[before:] if "/callback" in each.path]
    assert len(answers) == 1
    assert tile not in held(first.hand)
    assert f"played {tile}" in text(club.board)


@pytest.mark.parametrize("code", [50035, 200000])
async def test_a_rejected_message_is_sent_plain_and_without_names(club, code):
    first, _ = await without_board_token(club)
    club.env.inject_error(*EDIT, status=400, code=code)
    await first.move()
    (plain,) = club.public()
    assert not plain.embeds
    assert "Player 1" in plain.content
    assert "Open ends" in plain.content
    assert "Ana" not in plain.content
    assert labels(plain) == ["My hand", "We got next"]


@pytest.mark.parametrize("code", [50001, 50013, 160005])
async def test_a_refusal_stops_the_clocks_until_the_next_click(club, code):
    first, second = await without_board_token(club)
    club.env.inject_error(*EDIT, status=403, code=code)
    await first.move()
    assert "the clocks are stopped" in text(second.hand)
    calls = len(channel_calls(club))
    await club.wait(600)
    assert len(channel_calls(club)) == calls
    assert not any(seat.strikes for seat in club.table.seats)

    await second.tap(await second.tap(second.hand, "More"), "Back")
    assert "stopped" not in text(second.hand)
    assert f"{first.actor.name} played" in text(club.board)
    await club.wait(175)
    assert "missed" not in text(club.board)
    await club.wait(6)
    assert "missed 1" in text(club.board)


async def test_an_outage_stops_the_clocks_and_the_board_catches_up_by_itself(club):
    first, _ = await without_board_token(club)
    club.env.inject_error(*EDIT, status=503, times=14)
    await first.move()
    await club.wait(200)
    assert not any(seat.strikes for seat in club.table.seats)
    await club.wait(15)
    assert f"{first.actor.name} played" in text(club.board)
    assert "time runs out" in text(club.board)


async def test_time_off_the_gateway_counts_against_nobody(club):
    await club.duel()
    await club.wait(100)
    await club.hear("shard_disconnect", 0)
    await club.wait(500)
    await club.hear("shard_resumed", 0)
    await club.wait(75)
    assert "missed" not in text(club.board)
    await club.wait(6)
    assert "missed 1" in text(club.board)


@pytest.mark.parametrize("permission", NEEDED)
async def test_a_permission_missing_at_the_start_is_named(club, permission):
    deny(club, **{permission: False})
    assert PERMISSIONS[permission] in text(await club.ana.slash("vs-bot"))
    assert not list(club.bot.tables)


@pytest.mark.parametrize("permission", NEEDED)
async def test_a_permission_lost_mid_match_is_named_and_play_goes_on(club, permission):
    first, second = await club.duel()
    deny(club, **{permission: False})
    assert PERMISSIONS[permission] in text(await first.move())
    await club.wait(600)
    assert not any(seat.strikes for seat in club.table.seats)

    deny(club)
    await second.move()
    assert f"{second.actor.name} played" in text(club.board)
    assert "time runs out" in text(club.board)


async def test_a_click_during_an_outage_starts_the_clock_again(club):
    first, second = await without_board_token(club)
    club.env.inject_error(*EDIT, status=503)
    await first.move()
    await second.tap(club.board, "My hand")
    await club.wait(181)
    assert "missed 1" in text(club.board)


async def test_a_server_outage_outlasts_a_reconnection(club):
    await club.duel()
    server = club.bot.get_guild(club.server.id)
    await club.hear("guild_unavailable", server)
    await club.hear("shard_disconnect", 0)
    await club.hear("shard_resumed", 0)
    await club.wait(600)
    assert "missed" not in text(club.board)
    await club.hear("guild_available", server)
    await club.wait(181)
    assert "missed 1" in text(club.board)


async def test_a_result_that_could_not_be_shown_appears_on_the_next_click(club):
    first, _ = await without_board_token(club)
    club.env.inject_error(*EDIT, status=403, code=50013)
    await first.tap(await first.slash("resign"), "Resign")
    assert "resigned" not in text(club.board)
    await first.tap(club.board, "My hand")
    assert "resigned" in text(club.board)


async def test_a_table_whose_first_answer_is_lost_still_gets_its_board(club):
    await club.ana.slash("challenge", opponent=club.ben)
    offer = await club.ana.slash("challenge", opponent=club.ben)
    club.env.inject_error(*ANSWER, status=404, code=10062)
    await club.ana.actor.click(offer, label="Start a new game")
    assert [labels(message)[0] for message in club.public()] == ["Accept", "Accept"]


async def test_games_go_on_when_the_commands_cannot_be_registered(club):
    first, _ = await club.duel()
    club.env.inject_error("GET", "/applications/*/commands", status=503)
    await club.restart()
    await first.move()
    assert f"{first.actor.name} played" in text(club.board)


async def test_the_clock_stands_still_while_messages_hang(club, monkeypatch):
    for member in (club.ana, club.ben):
        await member.tap(await member.slash("me"), "Turn pings off")
    first, second = await club.duel(clock=30)
    edit = Token.edit

    async def slowly(token, message):
        await asyncio.sleep(100)
        await edit(token, message)

    with monkeypatch.context() as slow:
        slow.setattr(Token, "edit", slowly)
        await first.move()
    await club.wait(125)
    assert moves(second.hand)
    assert "missed" not in text(club.board)
    await club.wait(6)
    assert "missed 1" in text(club.board)


async def test_one_dropped_connection_does_not_cost_a_hand_its_token(club):
    first, second = await club.duel()
    club.env.inject_error(*TOKEN_EDIT, status=503, times=2)
    await first.move()
    assert moves(second.hand)
    assert not channel_calls(club)


async def test_in_a_private_thread_the_board_goes_by_token_and_the_bot_stops_knocking(club):
    first, second = await without_board_token(club)
    before = len(channel_calls(club))
    for route in (EDIT, SEND):
        club.env.inject_error(*route, status=403, code=50001, times=None)
    for _ in range(8):
        await club.step([first, second])
        assert re.search("Open ends.*", seen(club.board))[0] in seen(first.hand)
        await club.wait(50)
    assert len([each for each in channel_calls(club)[before:] if each.method != "DELETE"]) <= 2
    assert len(club.public()) <= 3
