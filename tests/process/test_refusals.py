"""Whatever Discord refuses, a command ends in a sentence or a playable game."""

import pytest

from tests.standin.bot import Bot
from tests.standin.party import Party
from tests.standin.server import StandIn

COMMANDS = ("vs-bot", "hand", "help", "castle-rock", "rules", "table")


async def test_where_uploads_are_refused_a_match_is_played_in_words(discord: StandIn, bot: Bot):
    party = Party(discord, level="easy")
    discord.refuse(lambda call: call.uploads, 400, 400001)
    await bot.start()
    await party.sit_down(hands=1)
    assert "Your tiles" in party.hands[party.users[0]].text
    await party.finish()


@pytest.mark.parametrize("code", [400001, 50035, 200000, 40005, 50013, 12345])
async def test_no_command_is_left_thinking(discord: StandIn, bot: Bot, code: int):
    channel = discord.channel()
    discord.refuse(lambda call: call.uploads, 400, code)
    await bot.start()
    for name in COMMANDS:
        event = await discord.command(channel, 7, name)
        await channel.until(lambda event=event: event.original and event.original.text)
    assert not any(message.loading for message in channel.messages.values())
    assert "Traceback" not in bot.log


async def test_the_bot_connects_while_registering_is_rate_limited(discord: StandIn, bot: Bot):
    party, registering = Party(discord), discord.hold(lambda call: call.route == "sync")
    await bot.start()
    await registering.sprung()
    await party.sit_down()
    assert await party.move()
