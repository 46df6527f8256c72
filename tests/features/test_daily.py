"""The daily hand, and the same protection for the daily Castle Rock."""

import re
from itertools import count
from random import Random

import pytest

from dominoes_bot.store import erasure
from dominoes_bot.tables.workers import Workers
from dominoes_engine.computer import daily
from dominoes_engine.line import GAMES, OneHand
from tests.members import TILE, Member, held, labels, moves, seen, text
from tests.postgres import on_both

DAY = 86400


@pytest.fixture
def any_deal_will_do(monkeypatch):
    """Finding a day's deal takes far longer than playing it, so only one test has it done."""
    seeds = map(str, count())

    async def next_seed_and_par(workers, search):
        return next(seeds), 10

    monkeypatch.setattr(Workers, "study", next_seed_and_par)


async def play(member, pick=0):
    hand = await member.slash("daily")
    dealt = held(hand)
    while todo := moves(hand):
        hand = await member.tap(hand, todo[pick])
    return dealt, hand


def score(message):
    return re.search(r"Score: \*\*(.*?)\*\*", text(message))[1]


def elsewhere(club, member):
    server = club.env.create_guild("Other")
    return Member(club, server.add_member(member.actor.user), server.create_text_channel("games"))


async def test_a_week_of_daily_hands(club, any_deal_will_do):
    deals = set()
    for day in range(1, 8):
        dealt, result = await play(club.ana)
        deals.add(tuple(dealt))
        assert "expert" in text(result)
        assert (f"{day} days in a row" in text(result)) == (day > 1)
        if day == 3:
            await club.restart()
        if day in (1, 3, 4, 7):
            same, bens = await play(club.ben)
            assert (same, score(bens)) == (dealt, score(result))
            assert ("2 days in a row" in text(bens)) == (day == 4)
            assert "`1` **Ana**" in text(bens) and "`1` **Ben**" in text(bens)
        assert club.sql("SELECT count(*) FROM daily_deals") == [(day,)]
        await club.wait(DAY)
    assert len(deals) == 7 and not club.public()
    assert not club.sql("SELECT * FROM results")


async def test_a_hand_begun_before_midnight_counts_for_its_own_day(club, any_deal_will_do):
    hand = await club.ana.slash("daily")
    assert "Hint" not in labels(hand) and "Hint" not in labels(await club.ana.tap(hand, "More"))
    await club.wait(DAY)
    hand = await club.ana.slash("hand")
    while todo := moves(hand):
        hand = await club.ana.tap(hand, todo[0])
    assert "2 days in a row" in text((await play(club.ana))[1])


async def test_one_try_counts_in_every_server_and_its_share_spoils_nothing(club, any_deal_will_do):
    away = elsewhere(club, club.ana)
    await club.ana.slash("daily")
    assert "Finish your try" in text(await away.slash("daily"))
    _, result = await play(club.ana)
    await play(club.ben)
    summary = await away.slash("daily")
    assert score(summary) == score(result) and "Ana" in text(summary) and "Ben" not in text(summary)
    assert "Ana" in text(await away.slash("leaderboard", game="daily"))
    for member, message in ((club.ana, result), (away, summary)):
        shared = await member.tap(message, "Share")
        assert not shared.flags.ephemeral and score(shared) == score(result)
        assert not (TILE.search(seen(shared)) or shared.attachments)
    hand = await away.tap(await away.slash("daily"), "Practise it")
    while todo := moves(hand):
        assert "practice" in text(hand) or todo[0].startswith("On ")
        hand = await away.tap(hand, todo[-1])
    assert score(await club.ana.slash("daily")) == score(result)


async def test_giving_up_is_the_days_try_and_ranks_last(club):
    await club.ana.slash("daily")
    await club.ana.tap(await club.ana.slash("resign"), "Resign")
    await play(club.ben)
    assert "`2` **Ana** · gave up" in text(await club.ana.slash("daily"))


async def test_the_daily_castle_rock_is_one_try_of_a_deal_that_the_date_does_not_give(club):
    away = elsewhere(club, club.ana)
    first = seen(await club.ana.slash("castle-rock", deal="daily"))
    await club.ana.tap(await club.ana.slash("resign"), "Resign")
    assert "Practise it" in labels(await away.slash("castle-rock", deal="daily"))
    await club.ben.slash("castle-rock", deal="daily")
    assert TILE.findall(seen(club.ben.hand)) == TILE.findall(first)
    stock = club.table.game.stock
    club.sql("DELETE FROM daily_deals")
    await club.cy.slash("castle-rock", deal="daily")
    assert club.table.game.stock != stock


@pytest.mark.parametrize("first", [0, 100])
def test_skill_matters_in_the_chosen_deal(first):
    seed, par = daily.find_skilful_deal(map(str, range(first, first + 100)))
    start = OneHand(GAMES["draw"])
    dealt = start.fold(start.deal(Random(seed)))
    careless = [daily.play_out(dealt, "random", Random(n))[0] for n in range(60)]
    assert daily.play_out(dealt, "heaviest", Random())[0] <= 0 < par
    assert 0 < sum(each > 0 for each in careless) < 45


async def test_being_forgotten_is_no_second_try(club, any_deal_will_do):
    await play(club.ana)
    await club.run(club.forget(club.ana))
    assert "practice" in text((await play(club.ana))[1])
    assert "Share" not in labels(await club.ana.slash("daily"))
    assert "Ana" not in text(await club.ben.slash("leaderboard", game="daily"))
    await club.wait(2 * DAY)
    assert not club.sql("SELECT * FROM daily_marks")


async def give_up(member):
    await member.slash("daily")
    await member.tap(await member.slash("resign"), "Resign")
    return await member.slash("daily")


@on_both
async def test_a_streak_outlasts_a_server_and_a_void_holds_only_in_its_own(club, any_deal_will_do):
    away = elsewhere(club, club.ana)
    await give_up(club.ana)
    await club.wait(DAY)
    await give_up(away)
    erased = away.channel.guild.id
    await club.run(club.bot.store.database.write(lambda db: erasure.condemn(db, erased)))
    await club.run(club.bot.services.members.scrub())
    await club.wait(DAY)
    assert "3 days in a row" in text(await give_up(club.ana))

    await away.slash("daily")
    await club.mod.fill(await club.mod.slash("moderate", result=3), "Void", "why")
    await club.run(club.bot.store.recounts.everything())
    assert "**Ana**" not in text(await club.ana.slash("daily"))
    assert "**Ana**" in text(await away.slash("daily"))
    assert "3 days in a row" in text(await club.ana.slash("daily"))

    await club.run(club.forget(club.ana))
    assert club.dump("streak_days") == [[]]


@pytest.mark.parametrize("button", ["Practise it", "Play again"])
async def test_practising_after_midnight_is_still_of_the_old_deal(club, any_deal_will_do, button):
    dealt, result = await play(club.ana)
    panel = result if button == "Play again" else await club.ana.slash("daily")
    await club.wait(DAY)
    await club.ana.tap(panel, button)
    assert held(club.ana.hand) == dealt and "practice" in text(club.ana.hand)
    assert "2 days in a row" in text((await play(club.ana))[1])


async def test_a_try_is_shared_once_in_another_server_too(club, any_deal_will_do):
    away = elsewhere(club, club.ana)
    await give_up(club.ana)
    assert not (await away.tap(await away.slash("daily"), "Share")).flags.ephemeral
    assert "already shared" in text(await away.tap(await away.slash("daily"), "Share"))
