"""What is kept of whom, and for how long."""

import re

from dominoes_bot.model.shards import Shards
from tests.games.pastimes import answer
from tests.members import Member, items, text

DAY = 86400


def everything_on(message):
    alts = [each.description or "" for each in message.attachments]
    return " ".join([text(message), *alts, *(repr(item.to_dict()) for item in items(message))])


async def leave_traces(club, member):
    await member.slash("vs-bot", target=25)
    await club.finish_off(member)
    await member.slash("math", cards=3)
    for _ in range(3):
        await answer(member)
    await member.slash("castle-rock", deal="daily")
    await member.tap(await member.slash("resign"), "Resign")
    await member.slash("vs-bot")


async def walk(member, strangers):
    """Open every screen that lists people, and everything that each of its menus leads to."""
    for command in ("leaderboard", "history", "stats", "board", "end", "resign"):
        screen = await member.slash(command)
        yield screen
        for item in items(screen) if screen.flags.ephemeral else ():
            for option in getattr(item, "options", ()):
                yield await member.pick(await member.slash(command), option.label)
    for game in ("math", "castle-rock"):
        yield await member.slash("leaderboard", game=game)
    for stranger in strangers:
        theirs = await member.slash("stats", player=getattr(stranger.actor, "user", stranger.actor))
        assert "has not finished" in text(theirs)


async def test_no_screen_lists_anyone_from_another_server_or_direct_message(club):
    elsewhere = club.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("general")
    people = [club.ana, Member(club, elsewhere.add_member(club.env.create_user("Olga")), channel)]
    people += [Member(club, u, u.dm_channel) for u in map(club.env.create_user, ("Eve", "Sam"))]
    for member in people:
        await leave_traces(club, member)
    for member in people:
        strangers = [other for other in people if other is not member]
        screens = [everything_on(each) async for each in walk(member, strangers)]
        played = [everything_on(each) for each in member.sees() if "has not" not in text(each)]
        seen = " ".join(screens + played)
        assert seen.count(member.actor.name) > 10
        assert not re.search("|".join(rf"\b{other.actor.name}\b" for other in strangers), seen)
        assert "server best" not in seen


async def forget(member):
    question = await member.tap(await member.slash("me"), "Forget me")
    return await member.tap(question, "Erase me for good")


async def test_forget_me_erases_a_person_and_leaves_their_opponents_whole(club):
    zed = club.member("Zedekiah")
    await club.finish(zed, club.ben)
    await zed.tap(await zed.slash("me"), "Turn pings off")
    await Member(club, zed.actor.user, zed.actor.user.dm_channel).slash("vs-bot")
    await zed.slash("table")
    for member in (club.ana, club.cy):
        await member.tap(club.board, "Join")
    await zed.tap(club.board, "Start")

    assert "forgotten" in text(await forget(zed))
    assert "Former player" in text(club.board)
    await club.concede(club.cy, [club.ana, club.cy])

    assert "Former player" in text(await club.ben.slash("history"))
    assert "1 loss" in text(await club.ben.slash("stats"))
    assert "not finished" in text(await zed.slash("stats"))
    assert "Former" not in text(await club.ben.slash("leaderboard"))
    exported = await club.records()
    assert exported[0]["players"] == ["Anonymous", "Ben"]
    everything = str(club.dump())
    assert not re.search(f"Zedekiah|{zed.id}|{zed.actor.user.dm_channel.id}", everything)
    files = list(club.database.parent.glob("dominoes.db*"))
    assert len([each for each in files if each.is_file()]) == 3
    assert not any(b"Zedekiah" in each.read_bytes() for each in files if each.is_file())


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(club):
    await club.finish(club.ana, club.ben, rated=True)
    await club.ana.slash("vs-bot")
    await club.bot.get_guild(club.server.id).leave()
    await club.env.settle()
    assert not list(club.bot.tables)
    everything = "servers", "players", "tables", "logs", "results", "standings", "ratings"
    await club.wait(29 * DAY)
    assert all(club.dump(*everything))
    await club.wait(2 * DAY)
    assert not any(club.dump(*everything))


async def test_any_use_keeps_a_server_that_has_the_commands_without_the_bot(club):
    await club.finish(club.ana, club.ben)
    servers = club.bot.store.servers
    for day in range(10, 70, 10):
        await servers.sweep(Shards(), joined=(), now=day * DAY)
        assert "Ana" in text(await club.ben.slash("leaderboard"))
    for day in (70, 100):
        await servers.sweep(Shards(), joined=(), now=day * DAY)
    await servers.erase_condemned()
    assert club.dump("players") == [[]]
