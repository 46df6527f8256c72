"""Ratings, leaderboards and statistics."""

import re

from dominoes_bot.club.ratings import Entrant, Rating, rate
from tests.members import labels, seen, text

DAY = 86400


async def test_a_rated_match_changes_ratings_once_and_shows_them(club):
    await club.finish(club.ana, club.ben, rated=True)
    assert re.search(r"Ana: .* · 1524\? \(\+24\)", seen(club.board))
    assert re.search(r"Ben: .* · 1476\? \(−24\)", seen(club.board))
    await club.restart()
    shown = text(await club.ben.slash("leaderboard", by="rating"))
    assert "`1` **Ana** · 1524? · 1 win, 0 losses" in shown
    assert "`2` **Ben** (you) · 1476?" in shown


async def test_a_short_target_is_unrated_but_counts_as_a_win(club):
    await club.finish(club.ana, club.ben, target=99)
    assert "Unrated." in text(club.board)
    assert "No results" in text(await club.ana.slash("leaderboard", by="rating"))
    assert "1 win" in text(await club.ana.slash("leaderboard"))


async def test_a_match_given_up_before_both_have_moved_does_not_count(club):
    first, _ = await club.duel()
    question = await first.slash("resign")
    assert "won't count" in text(question)
    await first.tap(question, "Resign")
    assert "does not count" in text(club.board)
    assert "No results" in text(await first.slash("leaderboard"))


async def test_partners_are_rated_together_and_can_be_rebuilt(club):
    await club.finish(club.ana, club.ben, rated=True)
    people = await club.seat_four(game="partners")
    await club.finish_off(*people)
    sides = re.findall(r"(\w+) and (\w+): .* \(([+−])\d+\), .* \(([+−])\d+\)", seen(club.board))
    changes = {side[n]: side[n + 2] for side in sides for n in (0, 1)}
    assert changes["Ana"] == changes["Cy"] != changes["Ben"] == changes["Di"]
    winner, partner = (club.ana, "Cy") if changes["Ana"] == "+" else (club.ben, "Di")
    assert f"Best partner: {partner} (1 win, 0 losses)" in text(await winner.slash("stats"))

    before = club.dump("ratings", "standings", "results")
    club.sql("UPDATE ratings SET mu=0")
    assert await club.bot.store.recounts.everything() == 2
    assert club.dump("ratings", "standings", "results") == before


async def test_the_leaderboard_pages_and_shows_your_own_place(club):
    guests = [club.member(f"Guest{number}") for number in range(11)]
    for guest in guests:
        await club.finish(guest, club.ben)
    first = await club.ben.slash("leaderboard")
    assert text(first).count("1 win,") == 10
    assert "…\n`12` **Ben** (you) · 0 wins, 11 losses" in text(first)
    second = await club.ben.tap(first, "Next")
    assert text(second).count("1 win,") == 1
    assert "Next" not in labels(second)


async def test_the_leaderboard_by_streak_game_month_and_computer_level(club):
    await club.finish(club.ana, club.ben, rated=True)
    await club.wait(32 * DAY)
    await club.finish(club.ana, club.ben, game="block")
    await club.cy.slash("vs-bot", level="easy")
    await club.concede(club.cy, [club.cy])

    board = await club.ana.slash("leaderboard")
    people, computer = (embed.description for embed in board.embeds)
    assert "**Ana** (you) · 2 wins" in people
    assert "Cy" not in people
    assert "**Cy** · 0 wins, 1 loss" in computer
    assert "**Ana** (you) · 1 win" in text(await club.ana.tap(board, "This month"))
    assert "Ana" not in text(await club.ana.pick(club.ana.again(board), "Draw"))

    board = await club.ana.slash("leaderboard", by="streak")
    assert "`1` **Ana** (you) · Best streak 2, now 2" in text(board)
    assert "Cy" in text(await club.ana.pick(board, "Against the computer: Easy"))
    assert "Cy" not in text(
        await club.ana.pick(club.ana.again(board), "Against the computer: Hard")
    )


async def test_stats_show_the_record_head_to_head_and_a_rating_picture(club):
    assert "has not finished a match" in text(await club.ana.slash("stats"))
    await club.finish(club.ana, club.ben, rated=True)
    await club.finish(club.ana, club.ben, rated=True)
    await club.finish(club.ben, club.ana, rated=True)
    stats = await club.ben.slash("stats", player=club.ana)
    assert "Against people · **2 wins, 1 loss**" in text(stats)
    assert "Best streak 2, now 0" in text(stats)
    assert "Head to head: you 1, them 2" in text(stats)
    assert "from 1500" in stats.attachments[0].description


def test_a_draw_between_equals_moves_neither_rating():
    drawn = [Entrant(Rating(), side, place=0, quit=False) for side in (0, 1)]
    assert [each.shown for each in rate(drawn)] == [1500, 1500]
