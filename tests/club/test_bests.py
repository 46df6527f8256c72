"""Bests, the stopwatch and the daily deal."""

import re

from dominoes_bot.tables import clocks
from tests.games.pastimes import answer, clear_grid, solve_row
from tests.members import labels, text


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
    assert "no mistakes · 1:1" in first and "best so far" in first
    assert "best so far" in await run(club.ben, 90)
    slower = await run(club.ana, 100)
    assert "best!" not in slower and ranking(slower) == ["Ana", "Ben"]
    faster = await run(club.ben, 20)
    assert "server best" in faster and ranking(faster) == ["Ben", "Ana"]
    assert ranking(text(await club.ana.slash("leaderboard"))) == ["Ben", "Ana"]
    assert not ranking(text(await club.ana.slash("leaderboard", game="draw")))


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
    await club.ben.slash("castle-rock", deal="daily")
    assert len(club.in_use()) == 1
    await give_up(club.ben)
    await club.ben.tap(await club.ben.slash("castle-rock", deal="daily"), "Practise it")
    assert club.table.game.positions == deal
    result = text(await solve_row(club.ben))
    assert "practice" in result and ranking(result) == ["Ana", "Ben"] and "28 tiles left" in result

    await club.wait(86400)
    await club.ana.slash("castle-rock", deal="daily")
    assert club.table.game.positions != deal


async def test_an_abandoned_game_sets_no_best(club):
    await club.ana.slash("concentration")
    await clear_grid(club.ana)
    await club.ana.slash("concentration")
    await club.wait(clocks.IDLE + 1)
    assert "**Ana** · 10 turns" in text(await club.ana.slash("leaderboard", game="concentration"))
    assert "Also played: Concentration × 1" in text(await club.ana.slash("stats"))


async def test_to_equal_the_best_is_not_to_beat_it(club):
    for member in (club.ana, club.ben):
        await member.slash("math", cards=3)
        for _ in range(3):
            result = text(await answer(member))
    assert ranking(result) == ["Ana", "Ben"] and "server best" not in result


async def race(club):
    await club.ana.slash("math", mode="race", cards=3)
    await club.ben.tap(club.board, "Join")
    await club.ana.tap(club.board, "Start")


async def test_a_race_with_no_right_answer_has_no_winner_and_no_best(club):
    await race(club)
    while "Rematch" not in labels(club.board):
        await answer(club.ana, right=False)
        await answer(club.ben, right=False)
    assert "nobody wins" in text(club.board)
    assert "🏆" not in text(club.board) and "best" not in text(club.board).lower()


async def test_a_racer_whose_time_runs_out_gets_no_card(club):
    await race(club)
    for _ in range(2):
        await answer(club.ana, right=False)
        await club.wait(181)
        assert "Ben missed" in text(club.board)
    assert club.table.game.scores == (0, 0)


async def test_the_daily_deal_warns_of_its_one_try_and_play_again_never_spends_it(club):
    await club.ana.slash("castle-rock", deal="daily")
    assert "one counted attempt" in text(await club.ana.slash("resign"))
    result = await solve_row(club.ana)
    assert "This is practice" in text(await club.ana.tap(result, "Play again"))
    await give_up(club.ana)
    over = club.ana.hand
    assert "cleared" in text(await club.ana.slash("castle-rock", deal="daily"))

    await club.wait(86400)
    again = text(await club.ana.tap(over, "Play again"))
    assert "2026-01-01" in again and "practice" in again
