"""What Discord does only now and then."""

import asyncio
import math

import pytest

from tests.standin import audit
from tests.standin.night import Knockout
from tests.standin.party import Party, new_user
from tests.standin.world import DM, THREAD


def public(channel):
    return [each for each in channel.messages.values() if not each.viewer]


async def answer_to(event):
    await event.channel.until(lambda: event.original and event.original.text)
    return event.original


async def test_a_nights_matches_open_in_threads_or_else_in_the_channel(discord, bot):
    free, limited = Knockout(discord), Knockout(discord)
    discord.rate_limit(
        lambda call: call.route == "open_thread" and call.channel is limited.channel, 219
    )
    await bot.start()
    for night in (free, limited):
        await night.start(entrants=4)
        await night.channel.until(lambda night=night: len(night.showing("Forfeit")) == 2)

    assert [call.channel.type for call in free.showing("Forfeit")] == [THREAD] * 2
    assert [call.channel for call in limited.showing("Forfeit")] == [limited.channel] * 2
    assert discord.rest.served["open_thread", 429] == 1


async def test_a_board_whose_edits_are_limited_for_long_is_posted_again(discord, bot):
    party = Party(discord)
    await bot.start()
    await party.sit_down(clock=86400)  # a live table would post its board again by token
    old = party.board
    discord.rest.board_tokens_expire_at = math.inf
    discord.rate_limit(lambda call: call.route == "edit" and call.message is old, 600)
    await party.move()
    await party.channel.until(lambda: party.board is not old)
    assert discord.rest.served["edit", 429] == 1


async def test_an_answer_forced_private_is_posted_to_the_channel(discord, bot):
    party, night = Party(discord), Knockout(discord)
    party.channel.forces_private = night.channel.forces_private = True
    host, guest = party.users
    await bot.start()

    await discord.command(party.channel, host, "challenge", opponent=guest)
    (challenge,) = await party.channel.until(lambda: public(party.channel))
    assert challenge.pinged == [guest] and list(party.channel.messages) == [challenge.id]
    await party.click(challenge, guest, "Accept")
    await party.channel.until(lambda: len(party.hands) == 2)
    assert await party.move()

    await discord.command(night.channel, night.organiser, "night")
    (sign_up,) = await night.channel.until(lambda: public(night.channel))
    await discord.click(sign_up, new_user(), "Enter")
    await night.channel.until(lambda: "Entered: 1" in sign_up.text)


async def test_two_night_commands_at_once_leave_one_message(discord, bot):
    channel = discord.channel()
    await bot.start()
    both = await asyncio.gather(*(discord.command(channel, new_user(), "night") for _ in range(2)))
    await channel.until(lambda: all(event.original for event in both))
    await channel.until(lambda: any("already" in each.text for each in channel.messages.values()))
    await channel.until(lambda: len(public(channel)) == 1)


@pytest.mark.parametrize("place", ["server", "chat"])
async def test_no_table_opens_where_discord_names_no_channel(discord, bot, place):
    channel = discord.channel() if place == "server" else discord.chat(DM)
    channel.unnamed = True
    await bot.start()
    for command in ("vs-bot", "table", "daily"):
        answer = await answer_to(await discord.command(channel, new_user(), command))
        assert "did not tell me which channel" in answer.text
    assert not audit.ask(bot.database, "SELECT 1 FROM tables")
    assert "Traceback" not in bot.log


async def test_a_game_goes_on_though_discord_names_no_channel(discord, bot):
    party = Party(discord)
    await bot.start()
    await party.sit_down()
    party.channel.unnamed = True
    logged = audit.logged(bot.database)
    await party.move()
    await party.channel.until(lambda: audit.logged(bot.database) > logged)
    assert "Traceback" not in bot.log


async def test_a_form_is_read_when_its_box_comes_back_inside_a_label(discord, bot):
    channel, user = discord.channel(), new_user()
    await bot.start()
    card = await answer_to(await discord.command(channel, user, "math", mode="practice"))
    [(table, turn)] = audit.ask(bot.database, "SELECT id, turn FROM tables")
    before = card.text
    await discord.submit(card, user, f"write:{table}:{turn}", "not a sum")
    await channel.until(lambda: card.text != before)
    assert "Traceback" not in bot.log


async def test_a_ping_that_its_token_could_only_send_privately_goes_through_the_channel(
    discord, bot
):
    party = Party(discord)
    await bot.start()
    await party.sit_down()
    user = await party.channel.until(party.on_turn)
    (other,) = set(party.users) - {user}
    party.channel.forces_private = True
    discord.refuse(lambda call: call.message is party.hands[other], 401, 50027)
    while party.on_turn() == user:
        await party.move()

    def pings():
        return [each for each in party.channel.messages.values() if "your turn" in each.content]

    await party.channel.until(lambda: [each.pinged for each in pings()] == [[other]])
    assert discord.rest.served["send", 200] == 1


async def test_a_tap_on_a_hand_just_as_it_moves_down_leaves_the_new_one_live(discord, bot):
    party = Party(discord)
    await bot.start()
    await party.sit_down()
    await bot.stop()
    await discord.gateway.connected(0)
    await bot.start()  # so that the board must be posted again, and the hands after it
    await party.come_back()
    before = dict(party.hands)

    def moved():
        return next((user for user, old in before.items() if party.hands[user] is not old), None)

    while not moved():
        await party.move()
    user = moved()
    old, new = before[user], party.hands[user]
    await party.channel.until(lambda: old.id not in party.channel.messages)
    await party.click(old, user, "More")
    await party.channel.until(lambda: party.hands[user] is new, timeout=20)
    assert new.id in party.channel.messages
