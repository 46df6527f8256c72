"""Who won, when somebody leaves or would rather not have lost."""

import re

import pytest

from dominoes_bot.tables import clocks
from dominoes_engine import SET, catalogue
from dominoes_engine.line import GAMES, Pass
from tests.members import Member, labels, moves, text
from tests.postgres import on_both


async def resign(member):
    return await member.tap(await member.slash("resign"), "Resign")


def ana_goes_out(match):
    """With one tile each, the first seat wins by the forced lead."""
    hands = [(tile,) for tile in SET[: -match.players - 1 : -1]]
    return match.deal_these(hands, SET[: -match.players])


async def test_the_best_of_the_rest_wins_when_a_stand_in_reaches_the_target(club):
    club.dealer.rigged = ana_goes_out
    ana, *others = await club.seat_four(hand_size=1, target=50)
    await resign(ana)
    await club.play_out(*others)

    assert "The computer finished first for Ana, who had left" in text(club.board)
    assert "Ben, Cy, and Di win!" in text(club.board)
    standings = text(await ana.slash("leaderboard", game=(await club.stored(1)).kind.key))
    assert "**Ana** (you) · 0 wins, 1 loss · 30 points" in standings
    assert standings.count("1 win,") == 3
    assert "Gave up at 30–0–0–0" in text(await ana.slash("history"))
    (exported,) = await club.records()
    assert exported["left"] == [{"seat": 0, "by": "resignation", "hand": 1, "move": 0}]
    assert catalogue.replay(exported).winners == (1, 2, 3)


async def test_points_and_the_biggest_hand_stop_on_leaving_and_review_skips_the_stand_in(club):
    ana, *others = await club.seat_four(game="all-fives", target=100, clock=0)
    at_once = club.table.game.scores
    await resign(ana)
    for _ in range(4):
        await club.step(others)
    await club.restart()
    await club.finish_off(*others)
    assert catalogue.replay((await club.records())[0]).match.scores[0] > at_once[0] == 0
    assert "Gave up at 0–" in text(await ana.slash("history"))
    assert "Biggest hand" not in text(await ana.slash("stats"))
    assert "no choice to make" in text(await ana.tap(club.board, "Review"))


async def test_the_last_one_in_wins_at_once_and_the_later_to_leave_ranks_higher(club):
    people = await club.seat_four()
    await club.concede(club.ben, people, rated=True)
    await resign(club.di)
    await resign(club.ana)
    assert "Cy wins!" in text(club.board)
    by_rating = text(await club.cy.slash("leaderboard", by="rating"))
    assert re.findall(r"`\d` \*\*(\w+)", by_rating) == ["Cy", "Ana", "Di", "Ben"]


async def test_when_one_partner_leaves_and_the_other_wins_there_is_one_account(club):
    ana, ben, cy, di = people = await club.seat_four(game="partners")
    await club.concede(ana, people)
    await resign(ben)
    await resign(di)
    assert "Cy wins!" in text(club.board) and "Ana had left, and takes a loss." in text(club.board)
    assert club.board.attachments[0].description.startswith("Cy: 0\nBen and Di: 0")
    offer = await cy.tap(club.board, "Rematch")
    assert "Ana and Cy **0** · Ben and Di **0**" in text(offer)
    pairs = text(await club.mod.slash("leaderboard", by="pairs"))
    assert "**Ben** + **Di** · 0 wins, 1 loss" in pairs and "Cy" not in pairs


@on_both
async def test_a_tally_follows_a_void_and_its_restoring(club):
    await club.finish(club.ben, club.ana)
    await club.ben.tap(await club.ana.tap(club.board, "Rematch"), "Accept")
    await club.concede(club.ana, [club.ana, club.ben])
    offer = await club.ana.tap(club.board, "Rematch")
    for ruling, wins in (("Void", 1), ("Restore", 2)):
        await club.mod.fill(await club.mod.slash("moderate", result=1), ruling, "why")
        assert f"Ben **{wins}** · Ana **0**" in text(club.ana.again(offer))


async def test_a_tally_from_an_older_release_is_worked_out_from_the_moves(club):
    await club.finish(club.ben, club.ana)
    club.sql("UPDATE tables SET winners = NULL")
    assert "Ben **1** · Ana **0**" in text(await club.ana.tap(club.board, "Rematch"))


async def leave_a_deal(club, **options):
    await club.ana.slash("challenge", opponent=club.ben, **options)
    await club.ben.tap(club.board, "Accept")
    question = await club.ana.slash("resign")
    await club.ana.tap(question, "Resign")
    return text(question)


@on_both
async def test_nobody_picks_their_rated_deals(club):
    assert "one deal a day" in await leave_a_deal(club)
    assert "does not count" in text(club.board)
    assert "won't count" in await leave_a_deal(club, hands=1)

    await club.restart()
    assert "counts as a loss" in await leave_a_deal(club)
    assert "Ben wins!" in text(club.board) and "so this counts" in text(club.board)
    assert "0 wins, 1 loss" in text(await club.ana.slash("stats"))
    assert "Gave up" in text(await club.ana.slash("history"))

    await club.wait(clocks.DAY)
    assert "won't count" in await leave_a_deal(club)
    assert club.sql("SELECT count(*) FROM results") == [(2,)]


async def test_nobody_picks_their_ladder_deals_even_with_the_questions_asked_beforehand(club):
    questions = []
    for channel in ("one", "other"):
        ana = Member(club, club.ana.actor, club.server.create_text_channel(channel))
        await ana.slash("vs-bot")
        questions.append((ana, await ana.slash("resign")))
    (first, free), (second, also_free) = questions
    await first.tap(free, "Resign")
    asked_again = await second.tap(also_free, "Resign")
    assert "counts as a loss" in text(asked_again)
    await second.tap(asked_again, "Resign")
    assert "Ladder: **1091?**, at best 1100" in text(await club.ana.slash("stats"))


async def test_rules_that_move_no_rating_are_said_beforehand(club):
    assert "No rating" not in text(await club.ana.slash("play"))
    await club.ana.slash("vs-bot", hands=1)
    assert "No rating or ladder" in text(club.board)
    assert "No rating or ladder" in text(await club.mod.slash("settings", target=50))
    assert "No rating or ladder" in text(await club.ana.slash("play"))


async def test_rematch_on_the_first_result_of_a_series_carries_on_from_the_last(club):
    await club.finish(club.ben, club.ana)
    first = club.board
    await club.ben.tap(await club.ana.tap(first, "Rematch"), "Accept")
    await club.concede(club.ana, [club.ana, club.ben])
    second = club.board
    assert "Ben **2** · Ana **0**" in text(await club.ana.tap(first, "Rematch"))
    assert "already in" in text(await club.ana.tap(second, "Rematch"))
    assert len(list(club.bot.tables)) == 1


async def with_a_hint(club):
    await club.ana.slash("vs-bot")
    await club.ana.move()
    await club.until_choice(club.ana)
    await club.ask_for(club.ana, "Hint")


async def test_a_loss_after_a_hint_is_a_loss(club):
    await with_a_hint(club)
    question = await club.ana.slash("resign")
    assert "counts as a loss" in text(question)
    await club.ana.tap(question, "Resign")
    assert "0 wins, 1 loss" in text(await club.ana.slash("leaderboard"))


async def test_a_win_after_a_hint_is_only_in_ones_own_statistics(club):
    await with_a_hint(club)
    club.dealer.rigged = ana_goes_out
    await club.play_out(club.ana)
    assert "Ana wins!" in text(club.board) and "Won with help" in text(club.board)
    assert "1 win with help" in text(await club.ana.slash("stats"))
    assert "with help" in text(await club.ana.slash("history"))
    await club.bot.store.recounts.everything()
    assert "Ana" not in text(await club.ana.slash("leaderboard"))


@pytest.mark.parametrize("between_hands", [False, True])
async def test_walking_away_from_the_computer_is_a_loss(club, between_hands):
    await club.ana.slash("vs-bot")
    await club.ana.move()
    while between_hands and moves(club.ana.hand):
        await club.ana.move()
    await club.wait(clocks.IDLE + 1)
    assert "Ana never came back" in text(club.board)
    assert "0 wins, 1 loss" in text(await club.ana.slash("leaderboard"))
    assert (await club.records())[0]["ended"] == {"by": "forfeit", "seat": 0}


async def test_going_silent_with_no_clock_is_a_loss(club):
    first, second = await club.duel(clock=0)
    await first.move()
    await second.move()
    await club.wait(clocks.IDLE + 1)
    assert f"{second.actor.name} wins!" in text(club.board)
    assert "(you) · 0 wins, 1 loss" in text(await first.slash("leaderboard"))


async def test_a_moderator_who_closes_their_own_match_resigns_it(club):
    await club.mod.slash("challenge", opponent=club.ben)
    await club.ben.tap(club.board, "Accept")
    for _ in range(4):
        await club.step([club.mod, club.ben])
    question = await club.mod.slash("end")
    assert "to close it is to resign" in text(question)
    await club.mod.tap(question, "Resign")
    assert "**Mod** (you) · 0 wins, 1 loss" in text(await club.mod.slash("leaderboard"))


async def test_a_question_whose_cost_has_changed_is_asked_again(club):
    first, second = await club.duel()
    await first.move()
    question = await first.slash("resign")
    assert "won't count" in text(question)
    await second.move()
    again = await first.tap(question, "Resign")
    assert "counts as a loss" in text(again) and not club.table.over
    await first.tap(again, "Resign")
    assert f"{second.actor.name} wins!" in text(club.board)


async def test_a_match_with_another_hand_size_is_unrated_and_its_lobby_says_so(club):
    club.dealer.rigged = ana_goes_out
    assert "Unrated" in text(await club.ana.slash("table", hand_size=1))
    await club.ben.tap(club.board, "Join")
    await club.ana.tap(club.board, "Start")
    await club.play_out(club.ana, club.ben)
    assert "Unrated." in text(club.board)
    assert "· Rated" in text(await club.ana.slash("table"))


async def test_a_forced_lead_and_a_pass_are_not_chosen(club):
    def passes_at_once(match):
        return isinstance(match.hand.turns[-1].move, Pass)

    club.seed_until(GAMES["block"], 2, passes_at_once)
    first, _ = await club.duel(game="block")
    await resign(first)
    assert "does not count" in text(club.board) and "🏆" not in text(club.board)


async def test_a_match_given_up_in_its_first_hand_counts_but_is_unrated(club):
    await club.finish(club.ana, club.ben)
    assert "Ana wins!" in text(club.board)
    assert "Unrated, since no hand was finished." in text(club.board)


async def test_war_says_who_has_resigned(club):
    await club.ana.slash("war", against="friends", players=3)
    for member in (club.ben, club.cy):
        await member.tap(club.board, "Join")
    await club.ana.tap(club.board, "Start")
    await resign(club.ben)
    assert re.search(r"Ben\W+resigned", text(club.board))
    assert "Turn ten" in labels(club.board)
