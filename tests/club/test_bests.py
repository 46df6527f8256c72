"""Bests, the stopwatch and the daily deal."""

import re

from tests.games.pastimes import answer, solve_row
from tests.simulated import text


async def run(member, seconds, **options):
    """Three cards against the stopwatch."""
    assert "stopwatch started" in text(
        await member.slash("math", mode="stopwatch", cards=3, **options)
    )
    await member.club.wait(seconds)
    for _ in range(3):
        result = await answer(member)
    return text(result)


def ranking(words):
    return re.findall(r"`\d+` \*\*(\w+)\*\*", words)


async def give_up(member):
    await member.tap(await member.slash("resign"), "Resign")


async def test_only_a_better_score_replaces_a_best(club):
    first = await run(club.ana, 70)
    assert "no mistakes · 1:1" in first and "personal best" in first
    assert "personal best" in await run(club.ben, 90)
    slower = await run(club.ana, 100)
    assert "best!" not in slower and ranking(slower) == ["Ana", "Ben"]
    faster = await run(club.ben, 20)
    assert "server best" in faster and ranking(faster) == ["Ben", "Ana"]
    assert not ranking(text(await club.ana.slash("leaderboard")))


async def test_the_leaderboard_keeps_variants_apart_and_forgets_the_erased(club):
    assert "No bests yet" in text(await club.cy.slash("leaderboard", game="math"))
    await run(club.ana, 1)
    await run(club.ben, 1, operation="subtract")
    await club.restart()
    board = await club.cy.slash("leaderboard", game="math")
    assert ranking(text(board)) == ["Ben"]
    assert ranking(text(await club.cy.pick(board, "Addition"))) == ["Ana"]
    await club.bot.store.players.erase(club.ben.id)
    board = await club.cy.slash("leaderboard", game="math")
    assert "Addition" in text(board) and ranking(text(board)) == ["Ana"]

    club.sql("DELETE FROM servers")
    assert club.dump("bests") == [[]]


async def test_the_daily_deal_is_shared_and_only_a_first_attempt_counts(club):
    await club.ana.slash("castle-rock", deal="daily")
    deal = club.table.game.positions
    await give_up(club.ana)

    await club.ben.slash("castle-rock", deal="daily")  # left unfinished, after a look
    await club.ben.tap(await club.ben.slash("castle-rock", deal="daily"), "Start a new game")
    assert club.table.game.positions == deal
    result = text(await solve_row(club.ben))
    assert "practice" in result and ranking(result) == ["Ana"] and "28 tiles left" in result

    await club.wait(86400)
    await club.ana.slash("castle-rock", deal="daily")
    assert club.table.game.positions != deal
