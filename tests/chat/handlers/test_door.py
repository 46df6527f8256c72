"""The front door, the welcome and the user command."""

import re

from dominoes_bot.games import KINDS
from tests.simulated import Member, held, items, labels, moves, text


def menu(message, prompt):
    return next(item for item in items(message) if getattr(item, "placeholder", "") == prompt)


async def test_the_welcome_leads_to_a_deal_in_one_tap(club):
    await club.hear("guild_join", club.bot.get_guild(club.server.id))
    (welcome,) = club.channel.history()
    assert re.findall(r"</dominoes (\w+):\d+>", welcome.content) == ["play", "help"]
    assert moves(await club.ana.tap(welcome, "Play the computer"))
    assert "Join" in labels(await club.ben.tap(welcome, "Open a table"))
    assert club.ana.again(welcome).content == welcome.content


async def test_the_door_remembers_the_last_choice_and_goes_once_it_has_served(club):
    door = await club.ana.pick(await club.ana.slash("play"), "All Fives")
    door = await club.ana.tap(door, "Options")
    for choice in ("Easy", "Quick: 3", "3 players"):
        door = await club.ana.pick(door, choice)
    await club.restart()

    door = await club.ana.slash("play")
    await club.ana.tap(door, "Play the computer")

    rules = club.table.game.rules
    assert (rules.game, rules.hands) == ("all-fives", 3)
    assert [seat.level for seat in club.table.seats] == [None, "easy", "easy"]
    assert not club.ana.again(door)
    assert "Draw dominoes to 100" in text(await club.ben.slash("play"))


async def test_every_game_starts_from_the_door(club):
    for number, kind in enumerate(KINDS.values()):
        member = club.member(f"Guest{number}")
        door = await member.slash("play")
        await member.actor.select(door, [f"choose:game:{kind.key}"], custom_id="menu:1")
        for n in range(len(kind.command.presets) if kind.command else 1):
            door = await member.slash("play")
            ways = list(kind.command.presets) if kind.command else ["Play the computer"]
            if "Start a new game" in labels(answer := await member.tap(door, ways[n])):
                await member.tap(answer, "Start a new game")
            assert (club.table.kind, club.table.seats[0].user_id) == (kind, member.id)


async def test_a_friend_is_challenged_from_the_door_or_from_their_name(club):
    door = await club.ana.slash("play")
    friends = menu(door, "Challenge a friend").custom_id
    await club.ana.actor.select(door, [club.ben.actor], custom_id=friends)
    assert club.pinged(club.board) == [club.ben.id]

    await club.cy.actor.context_menu(club.channel, "Challenge to dominoes", club.di.actor)
    assert club.pinged(club.board) == [club.di.id]
    await club.di.tap(club.board, "Accept")
    assert held(club.cy.hand)


async def test_the_door_lists_your_games_with_your_turn_first(club):
    first, second = await club.duel()
    elsewhere = Member(club, second.actor, club.server.create_text_channel("other"))
    await elsewhere.slash("vs-bot", game="block")
    await second.slash("challenge", opponent=club.cy)

    door = await second.slash("play")

    listed = door.embeds[0].description.splitlines()
    assert listed == [
        f"**Your turn** · Block dominoes · Bot · {elsewhere.channel.mention}",
        "not started · Draw dominoes · Cy",
        f"waiting · Draw dominoes · {first.actor.name}",
    ]
    assert moves(await second.tap(door, "Block dominoes · Bot"))
    assert "Your games" not in text(await club.di.slash("play"))


async def test_in_a_direct_message_the_door_offers_only_what_works_there(club):
    user = club.env.create_user("Eve")
    door = await Member(club, user, user.dm_channel).slash("play")
    assert labels(door) == ["Play the computer", "Options"]


async def test_anyone_may_watch_a_game_against_the_computer(club):
    await club.ana.slash("vs-bot")
    assert (labels(club.board), club.board.attachments) == (["My hand", "Watch"], [])
    watched = await club.ben.tap(club.board, "Watch")
    await club.ana.move()
    assert text(club.ben.again(watched)) != text(watched)
    assert not held(club.ben.again(watched))
