"""Keeping the score at a real table."""

import pytest

from tests.members import labels, seen, text


async def pad_for_two(club, **options):
    panel = await club.ana.name(await club.ana.slash("score", **options), club.ben)
    return await club.ana.tap(panel, "Start")


async def ana_wins(club):
    return await club.ana.submit(await pad_for_two(club), "Ana", "100")


async def test_a_match_is_scored_undone_confirmed_and_voided(club):
    panel = await club.ana.name(await club.ana.slash("score", game="dominican"), club.cy)
    panel = await club.ana.name(panel, club.ben)
    pad = await club.ana.tap(await club.ana.submit(panel, "Add guests · Side 2", "*Tía*"), "Start")
    pad = await club.ana.submit(pad, "Ana + Cy", "20", ticked=["Capicúa · Ana + Cy"])
    assert "Ana + Cy **+45**" in text(pad)
    pad = await club.ben.submit(pad, "Ben + *Tía*", "99")
    assert "Ben + \\*Tía\\* **+99**" in text(pad)
    await club.restart()
    pad = await club.cy.submit(await club.cy.tap(pad, "Undo"), "Ana + Cy", "160")
    assert "205" in seen(pad) and not club.sql("SELECT * FROM results")

    assert "losing side" in text(await club.ana.tap(pad, "Confirm"))
    assert "for the players" in text(await club.di.tap(pad, "Confirm"))
    result = await club.ben.tap(pad, "Confirm")
    assert "Ana and Cy win!" in text(result) and "Unrated" in text(result) and not labels(result)
    assert "confirmed already" in text(await club.click_as_it_was(club.ben, pad, "Confirm"))
    board = text(await club.di.slash("leaderboard"))
    assert board.count("1 win, 0 losses") == 2 and "Tía" not in board
    assert "at a real table" in text(await club.ben.slash("history"))
    everyone = await club.mod.tap(await club.mod.slash("history"), "Everyone's results")
    assert "205–0" in text(everyone) and "Everyone's results" not in labels(club.ben.sees()[-1])
    assert not await club.records() and not await club.run(club.bot.store.tables.damaged())

    await club.mod.fill(await club.mod.pick(everyone, "1 "), "Void", "they made it up")
    assert "No results yet" in text(await club.di.slash("leaderboard"))


async def test_it_is_rated_only_where_the_server_chooses(club):
    await club.mod.tap(await club.mod.slash("settings"), "Rate real tables")
    assert "(+2" in seen(await club.ben.tap(await ana_wins(club), "Confirm"))


async def test_a_loser_confirms_only_the_score_that_they_saw(club):
    won = await ana_wins(club)
    await club.ana.submit(await club.ana.tap(won, "Undo"), "Ana", "150")
    assert "has changed" in text(await club.click_as_it_was(club.ben, won, "Confirm"))
    assert not club.sql("SELECT * FROM results")


@pytest.mark.parametrize("typed", ["-3", "ten", "1 2", "1.5", "999"])
async def test_a_bad_count_names_its_cause_and_writes_nothing(club, typed):
    pad = await pad_for_two(club)
    answer = text(await club.ana.submit(pad, "Ana", typed))
    assert "whole number" in answer or "that many dots" in answer
    assert "Who won hand 1?" in text(club.ana.again(pad))


async def test_six_love_takes_one_tap_a_hand(club):
    panel = await club.ana.slash("score", game="cut-throat", target=2)
    pad = await club.ana.tap(await club.ana.submit(panel, "Add guests", "Jo, Al"), "Start")
    pad = await club.ana.tap(await club.ana.tap(pad, "A tie"), "Ana")
    assert "Ana **+2**" in text(pad) and "nobody can confirm" in text(pad)


async def test_seven_at_mexican_train_fit_one_form_even_in_a_dm(club):
    ana = club.ana.dm
    panel = await ana.pick(await ana.slash("score"), "Mexican Train")
    pad = await ana.tap(await ana.submit(panel, "Add guests", "B, C, D, E, F, G"), "Start")
    pad = await ana.submit(pad, "Score the hand", "0 2", "3, 4", "5 6", "7")
    assert "B **+2** · C **+3** · D **+4** · E **+5** · F **+6** · G **+7**" in text(pad)


async def test_a_bar_stops_it_counting_and_forget_me_takes_the_name_off_it(club):
    won = await ana_wins(club)
    await club.mod.fill(await club.mod.slash("moderate", member=club.ana), "Bar", "a reason")
    assert "barred" in text(await club.ben.tap(won, "Confirm"))
    await club.forget(club.ana)
    assert "Ana" not in str(club.dump()) and str(club.ana.id) not in str(club.dump())
    assert "Former player" in seen(await club.ben.tap(won, "Undo"))


async def test_stats_for_two_show_their_rivalry(club):
    for _ in range(2):
        await club.ben.tap(await ana_wins(club), "Confirm")
    rivalry = text(await club.cy.slash("stats", player=club.ana, rival=club.ben))
    assert "Ana **2–0** Ben" in rivalry and "2 in a row" in rivalry and "200–0" in rivalry
    own = await club.ben.tap(await club.ben.slash("stats", player=club.ana), "Our rivalry")
    assert "Ben **0–2** Ana" in text(await club.ben.tap(own, "Post to channel"))
