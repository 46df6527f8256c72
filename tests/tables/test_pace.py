"""Live or over days, adjourning, queueing a tile, and being away."""

import pytest

from dominoes_bot.tables.clocks import DAY, HOUR
from dominoes_engine import Tile
from dominoes_engine.line.events import Dealt
from tests.engine.playing import tiles
from tests.members import asks_for_a_pace, held, items, moves, text


async def test_a_host_is_asked_for_a_pace_once_and_can_change_it_in_the_lobby(club):
    await club.ana.slash("table")
    question = club.ana.sees()[-1]
    await club.ana.tap(question, "Over days")
    assert "24 hours a turn" in text(club.board) and not club.ana.again(question)
    assert "host" in text(await club.ben.tap(club.board, "Play live"))
    await club.restart()
    assert club.table.setup.clock == DAY

    await club.ana.slash("challenge", opponent=club.ben)
    assert "24 hours a turn" in text(club.board) and not any(map(asks_for_a_pace, club.ana.sees()))
    await club.ana.tap(club.board, "Play live")
    assert "3 minutes a turn" in text(club.board)


async def test_nobody_is_asked_who_named_a_clock_or_plays_the_computer(club):
    await club.ana.slash("table", clock=60)
    await club.ana.slash("vs-bot")
    assert not any(map(asks_for_a_pace, club.ana.sees()))


async def test_an_answer_after_the_deal_changes_no_game_under_way(club):
    await club.duel()
    question = next(filter(asks_for_a_pace, club.ana.sees()))
    assert "next tables" in text(await club.ana.tap(question, "Over days"))
    assert club.table.setup.clock == 180


async def go_to_lunch(club):
    people = await club.duel(clock=60)
    await club.wait(HOUR)
    assert "Adjourned" in text(club.board) and not club.reminders()
    assert [(seat.strikes, len(seat.made_for) <= 3) for seat in club.table.seats] == [(0, True)] * 2
    return people


async def test_an_adjourned_table_resumes_live_only_when_all_are_back_together(club):
    first, second = await go_to_lunch(club)
    turn = club.table.turn
    await club.restart()
    await first.tap(club.board, "I'm back")
    assert club.pinged(club.public()[-1]) == [second.id] and not moves(first.hand)
    await club.wait(8 * HOUR)
    await second.tap(club.public()[-1], "I'm back")
    assert club.table.adjourned and club.table.turn == turn
    await first.tap(club.public()[-1], "I'm back")
    assert club.table.awaited and club.table.setup.clock == 60


async def test_anyone_can_carry_it_on_at_a_day_a_turn(club):
    first, _second = await go_to_lunch(club)
    assert "don't have a seat" in text(await club.cy.tap(club.board, "Carry on at a day a turn"))
    await first.tap(club.board, "Carry on at a day a turn")
    await club.restart()
    turn = club.table.turn
    await club.wait(23 * HOUR)
    assert (club.table.turn, club.table.setup.clock) == (turn, DAY) and club.reminders()


async def test_a_table_that_nobody_comes_back_to_closes_with_no_loser(club):
    await go_to_lunch(club)
    await club.wait(31 * DAY)
    assert not club.in_use() and not club.sql("SELECT * FROM results")


@pytest.mark.parametrize("fits", [True, False])
async def test_a_queued_tile_is_played_if_it_fits_and_is_then_forgotten(club, fits):
    def deal(match):
        return (Dealt((tiles("6|6 6|1 5|5"), tiles("6|2 1|3 4|4 2|0")), (), 0, Tile(6, 6)),)

    club.dealer.rigged = deal
    await club.duel(game="block", clock=DAY)
    await club.ben.tap(club.ben.hand, "6|2")
    tile = "3|1" if fits else "4|4"
    queued = await club.ben.tap(await club.ben.tap(club.ben.hand, "Queue a tile"), tile)
    assert f"I will play {tile}" in text(queued)
    await club.ana.tap(club.ana.hand, "6|1")
    assert (tile in held(club.ben.hand)) != fits
    if not fits:
        await club.ben.tap(club.ben.hand, "2|0")
    assert "I will play" not in text(club.ben.hand)


async def test_a_queued_tile_is_a_move_of_ones_own_between_time_outs(club):
    hands = tiles("6|6 2|2 2|1 5|5"), tiles("6|2 1|3 4|4 5|0")
    club.dealer.rigged = lambda match: (Dealt(hands, (), 0, Tile(6, 6)),)
    await club.duel(game="block", clock=DAY)
    await club.wait(DAY + 60)
    assert club.table.seats[1].strikes == 1
    await club.ben.tap(await club.ben.tap(await club.ben.slash("hand"), "Queue a tile"), "3|1")
    await club.ana.tap(await club.ana.slash("hand"), "2|1")
    assert club.table.seats[1].strikes == 0


async def go_away(member, days):
    panel = await member.tap(await member.slash("me"), "Away until…")
    (menu,) = items(panel)
    return await member.pick(panel, menu.options[days - 1].label)


@pytest.mark.parametrize("clock", [DAY, 0])
async def test_a_holiday_stops_slow_clocks_even_in_a_game_begun_since(club, clock):
    for member in (club.ana, club.ben):
        await go_away(member, 14)
    await club.duel(clock=clock)
    turn = club.table.turn
    await club.wait(14 * DAY + HOUR)
    assert club.table.turn == turn and not club.table.claimable
    await club.wait(7 * DAY)
    assert club.table.turn > turn or club.table.claimable


async def test_a_holiday_stops_no_live_clock(club):
    first, _second = await club.duel(clock=60)
    await go_away(first, 3)
    await club.wait(61)
    assert "ran out of time" in text(club.board)


async def test_holidays_are_limited_in_a_year_and_coming_back_early_spares_days(club):
    first, _second = await club.duel(clock=DAY)
    panel = await go_away(first, 14)
    await club.wait(2 * HOUR)
    await first.tap(first.again(panel), "I'm back")
    assert "29 of 30" in text(first.again(panel))
    await club.wait(DAY + 1)
    assert "ran out of time" in text(club.board)
    for _ in range(2):
        await go_away(first, 14)
        await club.wait(15 * DAY)
    panel = await first.tap(await first.slash("me"), "Away until…")
    assert [len(each.options) for each in items(panel)] == [1]
