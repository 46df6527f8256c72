"""Mexican Train for a family that plays when it can."""

import re
from itertools import pairwise

from dominoes_bot.tables.clocks import DAY, HOUR
from dominoes_engine import catalogue
from tests.games.hub import family
from tests.members import buttons, held, labels, moves, seen, text


async def test_four_hands_with_sleep_a_holiday_and_a_restart(club):
    people = await family.sit_down(club)
    turns = 0
    while club.in_use():
        member = family.waited_for(club, people)
        if member is None:
            await club.wait(21)  # until the next hand is dealt
            continue
        turns += 1
        if turns % 9 == 0:
            await club.wait(9 * HOUR)
            assert club.pinged(club.reminders()[-1]) == [member.id]
        if turns == 12:
            await member.pick(
                await member.tap(await member.slash("me"), "Away until…"), "Sat, Jan 10"
            )
            assert f"{member.actor.name} is away until" in text(club.board)
            turn = club.table.turn
            await club.wait(9 * DAY)
            assert club.table.turn == turn
        if turns == 20:
            plans = [seat.plan for seat in club.table.seats]
            await club.restart(down_for=HOUR)
            assert [seat.plan for seat in club.table.seats] == plans
        await family.take_a_turn(club, member)

    (record,) = await club.records()
    assert len(record["hands"]) == 4 and catalogue.replay(record).winners
    assert club.sql(
        "SELECT DISTINCT made_for, rated FROM seats JOIN results USING (table_id, seat)"
    ) == [("[]", 1)]
    assert turns <= 4 * 25


async def two_at_a_train(club, **options):
    club.seed(2)
    first, second = await club.duel(game="mexican-train", **options)
    return first, second


async def test_a_plan_is_laid_out_off_turn_and_shows_nobody_else_anything(club):
    first, second = await two_at_a_train(club)
    chain = family.best_chain(second.hand)
    before = [(each.id, each.edited_at, seen(each)) for each in first.sees()]
    await club.wait(2)
    screen = await family.lay_out(second, chain)
    screen = await second.tap(screen, "Take one off")
    hand = await second.tap(screen, "I'll play it")

    assert [(each.id, each.edited_at, seen(each)) for each in first.sees()] == before
    planned = re.findall(r"\d+\|\d+", re.search("Your plan: (.*)", text(hand))[1])
    assert [set(each.split("|")) for each in planned] == [
        set(each.split("|")) for each in chain[:-1]
    ]
    assert all(a.split("|")[1] == b.split("|")[0] for a, b in pairwise(planned))
    assert chain[-1] in re.search("Not in your plan: (.*)", seen(hand))[1]
    assert not re.search(r"\d\|\d", str([each.custom_id for each in buttons(screen)]))
    await first.move()
    assert moves(second.hand)  # since they have not asked for it to be played


async def test_a_plan_that_is_followed_plays_until_there_is_a_decision(club):
    first, second = await two_at_a_train(club)
    chain = family.best_chain(second.hand)[:2]
    await second.tap(await family.lay_out(second, chain), "Keep playing it for me")
    while not moves(second.hand):
        await first.move()
    assert not set(chain) & set(held(second.hand))
    assert all(f"You played {tile}" in text(second.hand) for tile in chain)
    assert "plan" not in text(club.board) + text(first.hand)


async def test_the_others_moves_do_not_close_a_plan_and_a_double_tap_adds_one_tile(club):
    first, second = await two_at_a_train(club)
    chain = family.best_chain(second.hand)
    empty = await second.tap(second.hand, "Plan")
    await second.tap(empty, chain[0])
    await club.click_as_it_was(second, empty, chain[0])
    await first.move()
    assert len(club.table.seats[club.table.seat_of(second.id)].plan.tiles) == 1
    assert "Your turn" in text(second.hand) and "Keep playing it for me" in labels(second.hand)
    await second.tap(second.hand, "Keep playing it for me")
    assert chain[0] not in held(second.hand)


async def test_a_hint_suggests_a_plan_and_costs_what_a_hint_does(club):
    club.seed(2)
    await club.ana.slash("vs-bot", game="mexican-train")
    chain = family.best_chain(club.ana.hand)
    question = await club.ana.tap(await club.ana.tap(club.ana.hand, "Plan"), "Hint")
    assert "A loss still counts" in text(question) and not club.table.assisted
    suggested = await club.ana.tap(question, "Hint")
    assert text(suggested).count("→") == len(chain) - 1 and club.table.assisted


async def test_over_days_nobody_is_asked_for_their_only_move(club):
    people = await club.duel(game="chicken-foot", clock=DAY, hands=1)
    while club.in_use():
        (seat,) = club.table.awaited
        assert len(club.table.game.moves(seat)) > 1
        await club.step(people)


async def test_a_tap_shows_every_train_whole_to_anyone(club):
    people = await two_at_a_train(club, hands=1)
    await club.skip_ahead()
    laid = len(club.table.game.public().layout.tiles) - 1
    for member, message in ((people[0], people[0].hand), (club.cy, club.board)):
        whole = await member.tap(message, "Trains")
        assert whole.flags.ephemeral and len(re.findall(r"\d+\|\d+", seen(whole))) == laid


async def test_all_thirteen_hands_are_on_the_menu(club):
    door = await club.ana.choose(await club.ana.slash("play"), "mexican-train")
    options = await club.ana.pick(await club.ana.tap(door, "Options"), "13 hands")
    rules = await club.ana.tap(options, "House rules")
    for choice in ("0|0 counts 50", "A first tile may", "9 tiles each"):
        rules = await club.ana.pick(rules, choice)
    await club.ana.tap(await club.ana.tap(rules, "Back"), "Play the computer")
    assert club.table.game.house_rules == {
        "hand_size": 9,
        "rounds": 13,
        "blank": 50,
        "mexican_first": True,
    }
