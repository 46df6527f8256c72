"""Two requests that reach the real process together do the thing once."""

import asyncio

from tests.process.test_surprises import public
from tests.standin import audit
from tests.standin.party import Party, new_user
from tests.standin.world import eventually


def stages(bot):
    return [stage for (stage,) in audit.ask(bot.database, "SELECT stage FROM tables ORDER BY id")]


async def test_a_command_sent_twice_starts_one_game(discord, bot):
    channel, user = discord.channel(), new_user()
    await bot.start()
    await asyncio.gather(*(discord.command(channel, user, "vs-bot") for _ in range(2)))
    assert await eventually(lambda: stages(bot)[1:]) == ["draft"]


async def test_two_players_who_both_ask_get_one_rematch(discord, bot):
    party = Party(discord)
    await bot.start()
    await party.sit_down(hands=1)
    await party.finish()
    (result,) = await party.channel.until(
        lambda: [each for each in public(party.channel) if "Rematch" in each.enabled]
    )
    await asyncio.gather(*(discord.click(result, user, "Rematch") for user in party.users))
    await eventually(lambda: stages(bot)[2:] or "playing" in stages(bot))
    assert stages(bot) == ["finished", "playing"]
