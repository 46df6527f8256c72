"""The front door, the welcome and the user command."""

import re

from discord import ButtonStyle

from dominoes_bot.games import KINDS
from tests.members import Member, buttons, held, items, labels, moves, text


def menu(message, prompt):
    return next(item for item in items(message) if getattr(item, "placeholder", "") == prompt)


async def test_the_welcome_leads_to_a_deal_in_one_tap(club):
    await club.hear("guild_join", club.bot.get_guild(club.server.id))
    (welcome,) = club.channel.history()
    assert re.findall(r"</dominoes (\w+):\d+>", welcome.content) == ["play"]
    assert moves(await club.ana.tap(welcome, "Play the computer"))
    assert "Join" in labels(await club.ben.tap(welcome, "Open a table"))
    assert club.ana.again(welcome).content == welcome.content


async def test_the_door_remembers_the_last_choice_and_goes_once_it_has_served(club):
    door = await club.ana.choose(await club.ana.slash("play"), "all-fives")
    door = await club.ana.tap(door, "Options")
    for choice in ("Pip (Easy)", "3 hands", "Against 2"):
        door = await club.ana.pick(door, choice)
    await club.restart()

    door = await club.ana.slash("play")
    await club.ana.tap(door, "Play the computer")

    rules = club.table.game.rules
    assert (rules.game, rules.hands) == ("all-fives", 3)
    assert [seat.level for seat in club.table.seats] == [None, "easy", "easy"]
    assert not club.ana.again(door)
    assert "Draw dominoes to 100" in text(await club.ben.slash("play"))


async def test_house_rules_are_a_tap_further_in_and_belong_to_one_game(club):
    door = await club.ana.choose(await club.ana.slash("play"), "jamaican")
    rules = await club.ana.tap(await club.ana.tap(door, "Options"), "House rules")
    assert "go back to zero" in text(rules)
    rules = await club.ana.pick(await club.ana.pick(rules, "No going back to zero"), "To 3")
    assert "go back to zero" not in text(rules)
    await club.restart()

    await club.ana.tap(await club.ana.slash("play"), "Open a table")
    assert "Jamaican to 3 · no going back to zero" in text(club.board)
    door = await club.ana.choose(await club.ana.slash("play"), "mexican-train")
    assert "Mexican Train · 4 hands" in text(door) and "min" in text(door)
    assert "Jamaican to 3" in text(await club.ana.choose(door, "jamaican"))


async def test_a_command_comes_before_the_door_and_the_door_before_the_server(club):
    await club.mod.slash("settings", target=50, spinner=True)
    options = await club.ana.tap(await club.ana.slash("play"), "Options")
    options = await club.ana.pick(options, "Pip")
    assert "hold for your commands too" in text(options)
    await club.ana.pick(await club.ana.tap(options, "House rules"), "To 25")

    for command, given, title in (
        ("challenge", {"opponent": club.ben}, "to 25 · with a spinner"),
        ("table", {"target": 75}, "to 75 · with a spinner"),
        ("vs-bot", {}, "to 25 · with a spinner"),
    ):
        await club.ana.slash(command, **given)
        assert title in text(club.board)
    assert club.table.seats[1].level == "easy"


async def test_options_offer_no_more_seats_than_there_are_tiles_for(club):
    options = await club.ana.tap(await club.ana.slash("play"), "Options")
    options = await club.ana.pick(options, "Against 3")
    rules = await club.ana.pick(await club.ana.tap(options, "House rules"), "9 tiles each")
    options = await club.ana.tap(await club.ana.tap(rules, "Back"), "Options")
    offered = [each.label for item in items(options) for each in getattr(item, "options", ())]
    assert [label for label in offered if "Against" in label] == [
        "Against 1 computer",
        "Against 2 computers",
    ]
    await club.ana.tap(options, "Play the computer")
    assert len(club.table.seats) == 2


async def test_two_games_with_one_friend_are_told_apart(club):
    await club.duel()
    await club.ana.tap(await club.ana.slash("challenge", opponent=club.ben), "Start a new game")
    await club.ben.tap(club.board, "Accept")
    door = await club.ana.slash("play")
    assert sorted(labels(door)[:2]) == ["Draw dominoes · Ben (1)", "Draw dominoes · Ben (2)"]


async def test_a_servers_house_rules_lie_under_a_persons_own(club):
    panel = await club.mod.choose(await club.mod.slash("settings"), "mexican-train")
    panel = await club.mod.pick(await club.mod.tap(panel, "House rules"), "13 hands")
    offered = [each.label for each in menu(panel, "Change a rule").options]
    assert "A chain on the first turn" in offered and "13 hands" not in offered
    await club.mod.pick(await club.mod.pick(panel, "2 hands"), "A chain")
    door = await club.ana.tap(await club.ana.slash("play"), "Options")
    door = await club.ana.pick(await club.ana.tap(door, "House rules"), "Double-nine")
    assert "Mexican Train · 2 hands · double-nine · a chain on the first turn" in text(door)


async def test_a_house_rule_that_the_game_lacks_is_refused_by_name(club):
    assert "`target`" in text(await club.ana.slash("vs-bot", game="chicken-foot", target=50))
    assert "1 to 10 hands" in text(await club.ana.slash("vs-bot", game="chicken-foot", hands=11))
    assert "2 to 4 players" in text(await club.ana.slash("vs-bot", players=5))
    assert not club.in_use()


async def test_every_game_starts_from_the_door(club):
    for number, kind in enumerate(KINDS.values()):
        member = club.member(f"Guest{number}")
        door = await member.choose(await member.slash("play"), kind.key)
        assert len([each for each in items(door) if "joindoor" not in each.custom_id]) <= 6
        assert [each.style for each in buttons(door)].count(ButtonStyle.green) == 1
        for n in range(len(kind.command.presets) if kind.command else 1):
            door = await member.slash("play")
            ways = list(kind.command.presets) if kind.command else ["Play the computer"]
            if "Start a new game" in labels(answer := await member.tap(door, ways[n])):
                await member.tap(answer, "Start a new game")
            assert (club.table.kind, club.table.seats[0].user_id) == (kind, member.id)


async def test_a_friend_is_challenged_from_their_name(club):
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
        f"**Your turn** · Block dominoes · Dotty · {elsewhere.channel.mention}",
        "not started · Draw dominoes · Cy",
        f"waiting · Draw dominoes · {first.actor.name}",
    ]
    assert moves(await second.tap(door, "Block dominoes · Dotty"))
    assert "Your games" not in text(await club.di.slash("play"))


async def test_in_a_direct_message_the_door_offers_only_what_works_there(club):
    user = club.env.create_user("Eve")
    door = await Member(club, user, user.dm_channel).slash("play")
    assert labels(door) == ["Play the computer", "Play online", "Options", "Practise"]


async def test_anyone_may_watch_a_game_against_the_computer(club):
    await club.ana.slash("vs-bot")
    assert (labels(club.board), club.board.attachments) == (["My hand", "Watch", "Join in"], [])
    watched = await club.ben.tap(club.board, "Watch")
    await club.ana.move()
    assert text(club.ben.again(watched)) != text(watched)
    assert not held(club.ben.again(watched))


async def test_own_house_rules_can_be_cleared_after_the_servers_have_made_them_unplayable(club):
    async def own_rules():
        door = await club.ana.choose(await club.ana.slash("play"), "mexican-train")
        return await club.ana.tap(await club.ana.tap(door, "Options"), "House rules")

    await club.mod.choose(await club.mod.slash("settings"), "mexican-train")
    await club.ana.pick(await own_rules(), "Double-nine")
    await club.mod.slash("settings", hands=13)
    cleared = await club.ana.tap(await own_rules(), "Clear the house rules")
    assert labels(cleared) == ["Back"] and "13 hands" in text(cleared)
