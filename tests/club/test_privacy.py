"""What is kept of whom, and for how long."""

import re

from tests.simulated import Member, text

DAY = 86400


async def test_one_server_never_sees_anothers_data(club):
    await club.finish(club.ana, club.ben)
    elsewhere = club.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("general")
    ana = Member(club, elsewhere.add_member(club.ana.actor.user), channel)
    assert "No results" in text(await ana.slash("leaderboard"))
    assert "not finished" in text(await ana.slash("stats"))
    assert "not finished" in text(await ana.slash("history"))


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
    await club.restart()
    assert b"Zedekiah" not in club.database.read_bytes()


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(club):
    await club.finish(club.ana, club.ben)
    await club.ana.slash("vs-bot")
    await club.bot.get_guild(club.server.id).leave()
    await club.env.settle()
    assert not list(club.bot.tables)
    everything = "servers", "players", "tables", "events", "results", "standings", "ratings"
    await club.wait(29 * DAY)
    assert all(club.dump(*everything))
    await club.wait(2 * DAY)
    assert not any(club.dump(*everything))
