"""Seasons, months in a server's own time zone, pairs, and posting a board."""

import pytest

from dominoes_bot.club.calendar import find_zone, month_of
from tests.members import labels, text

NEW_YEAR = 1767225600  # in UTC, when the simulated clock starts


async def beats(club, winner, loser, game="block"):
    club.quick_deals()
    await winner.slash("challenge", opponent=loser, game=game, hands=1)
    await loser.tap(club.board, "Accept")
    await winner.move()
    await winner.move()


async def seasons(club):
    return await club.mod.tap(await club.mod.slash("settings"), "Seasons")


async def test_a_season_has_its_own_board_and_is_kept(club):
    await beats(club, club.ana, club.ben)
    await club.mod.fill(await seasons(club), "Start a season", "**Winter** @everyone")
    await beats(club, club.cy, club.ben)
    opened = text(await club.di.slash("leaderboard"))
    assert r"\*\*Winter\*\*" in opened and "Cy" in opened and "Ana" not in opened

    await club.mod.fill(await seasons(club), "Start a season", "Spring")
    await beats(club, club.di, club.ben)
    await club.mod.tap(await seasons(club), "End the season")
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


@pytest.mark.parametrize(
    ("typed", "month"), [(" UTC ", "2026-01"), ("america/new_york", "2025-12")]
)
def test_a_zone_is_found_however_it_is_typed(typed, month):
    assert month_of(NEW_YEAR, find_zone(typed)) == month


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
