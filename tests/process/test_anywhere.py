"""Where the bot is not, and only the tokens of clicks work."""

import pytest

from tests.standin import audit
from tests.standin.party import Party, moves, new_user
from tests.standin.world import DM, GROUP_DM, TEXT, TOKEN_LIFE

CHANNEL_ROUTES = {"send", "edit", "delete"}


def public(channel):
    return [each for each in channel.messages.values() if not each.viewer]


def refusals(discord):
    served = discord.rest.served
    return {each for each in served if each[0] in CHANNEL_ROUTES or each[1] in (400, 401, 403)}


async def go_away(discord, bot):
    """Until every token has expired. The bot keeps none across a restart."""
    await bot.stop()
    await discord.gateway.connected(0)
    for event in discord.rest.interactions.values():
        event.created -= TOKEN_LIFE + 60
    await bot.start()


async def come_back(party, user, message):
    party.hands.clear()
    await party.click(message, user, "My hand")
    await party.channel.until(lambda: user in party.hands)


async def until_the_turn_passes(party, user):
    while not party.finished and moves(party.hands[user]):
        await party.click(party.hands[user], user, party.choose(user))


async def test_a_whole_match_in_a_friends_dm_with_long_gaps(discord, bot):
    party = Party(discord, seed=1, channel=discord.chat(DM))
    await bot.start()
    await party.sit_down(game="draw", hands=1, clock=30)
    first_board = party.board
    assert "time runs out" not in first_board.text and "We got next" not in first_board.enabled
    mover = await party.channel.until(party.on_turn)
    for _gap in range(2):
        await go_away(discord, bot)
        await come_back(party, mover, first_board)
        before = party.board
        await until_the_turn_passes(party, mover)
        (mover,) = set(party.users) - {mover}
        await party.channel.until(lambda old=before: party.board is not old and party.board.pinged)
        assert party.board.pinged == [mover] and "your turn" in party.board.text
    await party.click(party.board, mover, "My hand")
    await party.finish()
    await party.channel.until(lambda: "wins!" in public(party.channel)[-1].text)
    assert not refusals(discord) and "Traceback" not in bot.log

    async def board_in(channel):
        asked = await discord.command(channel, party.users[0], "leaderboard")
        await channel.until(lambda: asked.original and not asked.original.loading)
        return asked.original.text

    name = f"player{party.users[0] % 100_000}"
    assert name in await board_in(party.channel)
    assert name not in await board_in(discord.chat(DM))

    asked = await discord.command(party.channel, party.users[1], "me")
    for label in ("Forget me", "Erase me"):
        await party.channel.until(lambda: asked.original and asked.original.enabled)
        pressed = next(each for each in asked.original.enabled if each.startswith(label))
        await party.click(asked.original, party.users[1], pressed)
    past = await discord.command(party.channel, party.users[0], "history")
    await party.channel.until(lambda: past.original and "Former player" in past.original.text)


@pytest.mark.parametrize(("kind", "game"), [(GROUP_DM, "mexican-train"), (TEXT, "draw")])
async def test_three_play_from_a_lobby(discord, bot, kind, game):
    party = Party(discord, seed=2, channel=discord.chat(kind))
    host, *guests = party.users = [*party.users, new_user()]
    await bot.start()
    await discord.command(party.channel, host, "table", game=game, hands=1)
    for user, label in (*((guest, "Join") for guest in guests), (host, "Start")):
        await party.click(await party.channel.until(lambda: party.board), user, label)
    await party.channel.until(lambda: len(party.hands) == 3)
    for _move in range(5):
        await party.move()
    await go_away(discord, bot)
    old = party.board
    for user in party.users:
        await party.click(old, user, "My hand")
    await party.finish()
    assert not refusals(discord) and "Traceback" not in bot.log
    assert len(audit.ask(bot.database, "SELECT * FROM results")) == 3


@pytest.mark.parametrize("command", ["war", "concentration"])
async def test_a_game_played_on_its_board_goes_on_from_an_old_one(discord, bot, command):
    party = Party(discord, channel=discord.chat(GROUP_DM))
    host, guest = party.users
    await bot.start()
    await discord.command(party.channel, host, command, against="friends")
    await party.click(await party.channel.until(lambda: party.board), guest, "Join")
    await party.click(party.board, host, "Start")
    await party.channel.until(lambda: party.board.uploads)
    await go_away(discord, bot)
    before, label = audit.logged(bot.database), party.board.enabled[0]
    for user in party.users:
        if label in party.board.enabled and audit.logged(bot.database) == before:
            await party.click(party.board, user, label)
    assert audit.logged(bot.database) > before and not refusals(discord)


async def test_a_shared_game_does_not_start_where_answers_are_private(discord, bot):
    party = Party(discord, channel=discord.chat(TEXT))
    party.channel.forces_private = True
    host, guest = party.users
    await bot.start()
    asked = await discord.command(party.channel, host, "challenge", opponent=guest)
    await party.channel.until(lambda: asked.original and "can't start" in asked.original.text)
    assert not asked.original.enabled

    await discord.command(party.channel, host, "vs-bot", level="easy", hands=1)
    await party.channel.until(lambda: any(map(moves, party.hands.values())))
    while "Rematch" not in (hand := party.hands[host]).enabled:
        await party.click(hand, host, party.choose(host))
    stages = audit.ask(bot.database, "SELECT stage FROM tables WHERE stage != 'closed'")
    assert [stage for (stage,) in stages] == ["finished"] and not refusals(discord)


async def test_in_a_server_without_the_bot_the_friend_can_ask_for_the_rematch(discord, bot):
    party = Party(discord, channel=discord.chat(TEXT))
    host, friend = party.users
    await bot.start()
    await party.sit_down(hands=1)
    await party.finish()
    result = await party.channel.until(
        lambda: next((each for each in public(party.channel) if "Rematch" in each.enabled), None)
    )
    asked = await party.click(result, friend, "Rematch")
    assert asked.installer == host
    await party.channel.until(lambda: asked.original.text)
    assert "Accept" in asked.original.enabled and not asked.original.viewer
    assert [only for (only,) in audit.ask(bot.database, "SELECT tokens_only FROM tables")] == [1, 1]
    assert not refusals(discord)


async def test_a_server_with_the_commands_but_no_bot_plays_by_token(discord, bot):
    party = Party(discord, channel=discord.chat(TEXT))
    party.channel.commands_only = True
    await bot.start()
    night = await discord.command(party.channel, party.users[0], "night")
    await party.channel.until(lambda: night.original and night.original.text)
    assert "A night needs me in the server" in night.original.text
    await party.sit_down(clock=30)
    assert "time runs out" not in party.board.text
    assert await party.move()
    assert not refusals(discord)


@pytest.mark.parametrize(("portal", "installs"), [("01", [0, 1]), ("0", [0])])
async def test_the_commands_are_offered_wherever_the_portal_allows(discord, bot, portal, installs):
    discord.rest.installs = portal
    await bot.start()
    assert [each["integration_types"] for each in discord.rest.commands] == [installs] * 2
    assert discord.rest.commands[0]["contexts"] == [0, 1, 2]
