"""Seasons, months in a server's own time zone, pairs, and posting a board."""

import re

import discord
import pytest

from dominoes_bot.features.standings.zones import find_zones, time_in
from tests.members import labels, text
from tests.postgres import on_both

NEW_YEAR = 1767225600  # in UTC, when the simulated clock starts


async def beats(club, winner, loser, game="block"):
    club.quick_deals()
    await winner.slash("challenge", opponent=loser, game=game, hands=1)
    await loser.tap(club.board, "Accept")
    await winner.move()
    await winner.move()


async def seasons(club):
    return await club.mod.tap(await club.mod.slash("settings"), "Seasons")


async def end_season(club):
    await club.mod.tap(await club.mod.tap(await seasons(club), "End the season"), "End it")


async def ratings_of(club, season):
    board = await club.di.pick(await club.di.slash("leaderboard", by="rating"), season)
    return re.findall(r"\*\*(\w+)\*\* · (\d+)", text(board))


async def void(club, number):
    await club.mod.fill(await club.mod.slash("moderate", result=number), "Void", "a mistake")


async def test_a_season_has_its_own_board_and_is_kept(club):
    await beats(club, club.ana, club.ben)
    await club.mod.fill(await seasons(club), "Start a season", "**Winter** @everyone")
    await beats(club, club.cy, club.ben)
    opened = text(await club.di.slash("leaderboard"))
    assert r"\*\*Winter\*\*" in opened and "Cy" in opened and "Ana" not in opened

    await club.mod.fill(await seasons(club), "Start a season", "Spring")
    await beats(club, club.di, club.ben)
    await end_season(club)
    await beats(club, club.ana, club.ben)
    before = club.dump("standings")
    await club.run(club.bot.store.recounts.everything())
    assert club.dump("standings") == before

    board = await club.di.slash("leaderboard")
    assert "All time" in text(board) and "**Ana** · 2 wins" in text(board)
    spring = text(await club.di.pick(board, "Spring"))
    assert "Di" in spring and "Ana" not in spring and "Cy" not in spring


async def test_months_turn_in_the_servers_zone(club):
    assert "time zone" in text(await club.mod.fill(await seasons(club), "Time zone", "../../etc"))
    assert "America/Puerto_Rico" in text(
        await club.mod.fill(await seasons(club), "Time zone", "puerto rico")
    )
    await beats(club, club.ana, club.ben)
    assert club.sql("SELECT DISTINCT month FROM results") == [("2025-12",)]
    assert "Ana" in text(await club.cy.tap(await club.cy.slash("leaderboard"), "This month"))


@on_both
async def test_an_ended_season_keeps_its_ratings_until_one_of_its_own_results_is_voided(club):
    async def rated_win(winner, loser):
        club.quick_deals()
        await winner.slash("challenge", opponent=loser)
        await loser.tap(club.board, "Accept")
        await club.finish_off(winner, loser)

    await rated_win(club.ana, club.cy)
    await club.mod.fill(await seasons(club), "Start a season", "Winter")
    await rated_win(club.ana, club.ben)
    await rated_win(club.ana, club.ben)
    as_it_ended = await ratings_of(club, "Winter")
    assert [name for name, _ in as_it_ended] == ["Ana", "Ben"]
    await end_season(club)

    await rated_win(club.ben, club.ana)
    await void(club, 1)
    await club.run(club.bot.store.recounts.everything())
    assert await ratings_of(club, "Winter") == as_it_ended != await ratings_of(club, "All time")

    await void(club, 3)
    assert await ratings_of(club, "Winter") == [("Ana", "1524"), ("Ben", "1476")]


async def test_ending_a_season_asks_first_and_ends_only_the_one_that_it_named(club):
    panel = await club.mod.fill(await seasons(club), "Start a season", "Winter")
    question = await club.mod.tap(panel, "End the season")
    assert "End **Winter** now?" in text(question)
    box = await club.mod.actor.click(await seasons(club), label="Start a season")
    await club.mod.fill(await seasons(club), "Start a season", "Winter")

    assert "done nothing" in text(await club.mod.tap(question, "End it"))
    await club.mod.actor.submit_modal(box, {"text": "Spring"})
    assert "done nothing" in text(club.mod.private()[-1])
    assert re.match(r"Seasons\n\*\*Winter \S?\(2\S?\)\*\* .* under way", text(await seasons(club)))


@pytest.mark.parametrize(
    ("typed", "times"),
    [
        (" UTC ", ["00:00"]),
        ("america/new_york", ["19:00"]),
        ("Nueva York", ["19:00"]),
        ("GMT-3", ["21:00"]),
        ("utc +05:00", ["05:00"]),
        ("São Paulo", ["21:00"]),
        ("Cordoba", ["21:00"]),
        ("San Juan", ["20:00", "21:00"]),
        ("localtime", []),
        ("UTC+99", []),
    ],
)
def test_a_zone_is_found_however_it_is_typed(typed, times):
    assert [time_in(zone, NEW_YEAR) for zone in find_zones(typed, NEW_YEAR)] == times


async def test_a_zone_is_shown_back_with_its_time_and_a_shared_name_is_a_choice(club):
    panel = await club.mod.fill(await seasons(club), "Time zone", "GMT-3")
    assert "`UTC-3`, where it is now 21:00" in text(panel)
    choice = await club.mod.fill(panel, "Time zone", "San Juan")
    panel = await club.mod.tap(choice, "America/Puerto_Rico · 20:00")
    assert "`America/Puerto_Rico`, where it is now 20:00" in text(panel)


async def test_pairs_have_a_table(club):
    club.quick_deals()
    await club.seat_four(game="partners", hands=1)
    await club.ana.move()
    await club.ana.move()
    pairs = text(await club.mod.slash("leaderboard", by="pairs"))
    assert "`1` **Ana** + **Cy** · 1 win, 0 losses\n`2` **Ben** + **Di** · 0 wins, 1 loss" in pairs


async def test_the_board_opens_on_what_was_played_and_adds_no_unlike_points(club):
    club.quick_deals()
    await club.ana.slash("vs-bot", game="block", hands=1)
    await club.play_out(club.ana)
    assert (
        text(await club.ben.slash("leaderboard")).split("\n")[1].startswith("Against the computer")
    )

    await beats(club, club.ana, club.ben, "family-block")
    assert "point" not in text(await club.ben.slash("leaderboard"))
    by_points = text(await club.ben.slash("leaderboard", by="points"))
    assert "Family Block" in by_points and "**Ana** · 26 points" in by_points


async def test_boards_and_statistics_can_be_posted_without_what_is_the_readers_own(club):
    await beats(club, club.ana, club.ben)
    await club.ben.tap(await club.ben.slash("leaderboard"), "Post to channel")
    assert "**Ana** · 1 win" in text(club.board) and "(you)" not in text(club.board)
    assert not labels(club.board)
    await club.ben.tap(await club.ben.slash("stats", player=club.ana), "Post to channel")
    assert "1 win, 0 losses" in text(club.board) and "Head to head" not in text(club.board)


async def end_a_season_won_by(club, winner, loser):
    panel = await club.mod.tap(await club.mod.slash("settings"), "Seasons")
    await club.mod.fill(panel, "Start a season", "Spring")
    await club.finish(winner, loser)
    await club.mod.tap(await club.mod.tap(club.mod.again(panel), "End the season"), "End it")
    return club.board


async def name_the_role(club, member, role):
    panel = await member.tap(await member.slash("settings"), "Seasons")
    await member.actor.select(panel, [role], custom_id="role")
    return member.sees()[-1]


def holders(club, role):
    members = club.env.backend.get_guild(club.server.id).members
    return [user_id for user_id, member in members.items() if role.id in member.role_ids]


async def test_the_champions_role_moves_follows_a_void_and_is_never_inherited(club):
    staff = club.server.create_role("Staff", permissions=discord.Permissions(administrator=True))
    role = club.server.create_role("Champion")  # each new role goes under the others
    admin = club.member("Admin", roles=[staff])
    assert "give to someone yourself" in text(await name_the_role(club, club.mod, role))
    await club.let_the_bot(manage_roles=False)
    assert "Manage Roles" in text(await name_the_role(club, admin, role))
    finale = await end_a_season_won_by(club, club.ana, club.ben)
    assert "**Ana** is the season's champion" in text(finale) and not holders(club, role)

    await club.let_the_bot(manage_roles=True)
    await club.restart()
    assert holders(club, role) == [club.ana.id]
    finale = await end_a_season_won_by(club, club.ben, club.cy)
    assert holders(club, role) == [club.ben.id]

    await club.mod.fill(await club.mod.slash("moderate", result=2), "Void", "a reason")
    assert "no champion" in text(club.ana.again(finale)) and not holders(club, role)
    await club.mod.fill(await club.mod.slash("moderate", result=2), "Restore", "a reason")
    assert holders(club, role) == [club.ben.id]
    await club.forget(club.ben)
    await club.restart()
    assert not holders(club, role)
