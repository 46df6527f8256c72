"""Strangers find each other, and play in their DMs."""

import re

import pytest

from dominoes_bot.tables.clocks import DAY, READY
from tests.features.online.strangers import hand, latest, search, seat, strangers, tap
from tests.members import held, labels, moves, seen, text
from tests.postgres import on_both


def playable(person):
    shown = (
        each for each in reversed(person.dm.sees()) if moves(each) or "Next hand" in labels(each)
    )
    return next(shown, None)


async def step(people):
    person = next(each for each in people if playable(each))
    shown = playable(person)
    await person.dm.tap(shown, (moves(shown) or ["Next hand"])[0])


async def finish(club, people):
    await club.skip_ahead()
    while club.in_use():
        await step(people)


def everything_seen(person):
    return "\n".join(
        seen(each) + str(each.components) for each in (*person.sees(), *person.dm.sees())
    )


def alias(club, person):
    [(name,)] = club.sql(f"SELECT name FROM players WHERE server_id = -1 AND user_id = {person.id}")
    return name


@on_both
@pytest.mark.parametrize(("game", "count"), [("draw", 2), ("dominican", 4)])
async def test_strangers_play_a_rated_match_and_see_only_aliases(club, game, count):
    people = strangers(club, count)
    await search(club, people[:-1], game)
    assert f": {count - 1} live" in text(await tap(people[0], "Refresh"))
    await club.restart()
    await seat(club, people[-1:], game)
    for person in people[:-1]:
        assert not club.table.state
        await tap(person, "Ready")
    assert all(held(hand(person)) and not hand(person).flags.ephemeral for person in people)

    await step(people)
    await club.restart()
    await finish(club, people)

    for person in people:
        assert "🏆" in text(person.dm.sees()[-1]) and not latest(person, "Stop")
        for other in set(people) - {person}:
            assert alias(club, other) in everything_seen(person)
            assert not re.search(f"{other.actor.name}|{other.id}", everything_seen(person))
    board = await people[0].tap(await people[0].slash("online"), "Leaderboard")
    assert len(re.findall(r"1 match", text(board))) == count
    assert "has not finished" in text(await people[0].slash("stats"))
    await club.run(club.bot.store.recounts.everything())
    assert club.sql("SELECT DISTINCT game FROM ratings") == [("",)]


async def test_a_match_has_review_history_and_one_offer_of_a_rematch(club):
    olga, pete = people = strangers(club, 2)
    await seat(club, people)
    await finish(club, people)
    result = olga.dm.sees()[-1]
    assert "Accuracy" in text(await olga.dm.tap(result, "Review"))
    assert alias(club, pete) in text(await olga.dm.slash("history"))

    await olga.dm.tap(result, "Rematch")
    assert f"{alias(club, olga)}** wants a rematch" in text(latest(pete, "Ready"))
    await tap(pete, "Ready")
    await finish(club, people)
    assert "Matches won" in text(pete.dm.sees()[-1])
    await tap(olga, "Rematch")
    await tap(pete, "Decline")
    assert "no longer on offer" in text(await tap(olga, "Rematch"))
    assert "Olga" not in everything_seen(pete) and "Pete" not in everything_seen(olga)


async def test_each_reads_in_their_own_way_and_can_say_a_set_phrase(club):
    olga, pete = people = strangers(club, 2)
    await club.bot.store.players.prefer(pete.id, text_mode=True)
    await seat(club, people)
    await olga.dm.pick(await tap(olga, "More"), "Good luck!")
    await club.restart()
    await step(people)
    assert f"{alias(club, olga)}**: Good luck!" in text(hand(pete))
    assert hand(olga).attachments and not hand(pete).attachments


async def test_the_gap_in_rating_widens_until_anyone_will_do(club):
    olga, pete = strangers(club, 2)
    await search(club, [olga])
    club.sql(
        "INSERT INTO ratings SELECT id, '', 2200, 50, 20, -1, 2200 FROM players WHERE server_id"
        " = -1"
    )
    await search(club, [pete])
    await club.wait(25)
    assert not club.in_use()
    await club.wait(6)
    assert set(club.table.user_ids) == {olga.id, pete.id}


async def test_one_search_waits_for_several_games_and_over_days_needs_no_ready(club):
    olga, pete = strangers(club, 2)
    await club.env.settle()
    lounge = await olga.tap(await olga.slash("play"), "Play online")
    await olga.tap(await olga.tick(lounge, "block", "mexican-train"), "Play over days")
    await search(club, [pete], "mexican-train")
    assert not club.in_use()  # since Pete wants it live
    await pete.dm.tap(await tap(pete, "Change games"), "Play over days")
    assert (club.table.kind.key, club.table.setup.clock) == ("mexican-train", DAY)
    on_turn = next(each for each in (olga, pete) if moves(hand(each)))
    await club.wait(46)
    assert "your turn" in text(on_turn.dm.sees()[-1])
    assert held(await on_turn.dm.tap(on_turn.dm.sees()[-1], "My hand"))
    assert len([each for each in on_turn.dm.sees() if held(each)]) == 1


async def test_whoever_was_ready_keeps_their_place_and_a_dodger_waits_longer_each_time(club):
    olga, pete, quin = strangers(club, 3)
    await search(club, [olga, pete])
    [(since,)] = club.sql(f"SELECT since FROM searches WHERE user_id = {olga.id}")
    await tap(olga, "Ready")
    await club.wait(READY + 2)
    assert "keep your place" in text(olga.dm.sees()[-1])
    assert club.sql("SELECT user_id, since FROM searches") == [(olga.id, since)]
    assert "search again" in text(await tap(pete, "Search again"))

    await club.wait(120)
    await club.run(club.forget(pete))
    await search(club, [pete])
    await tap(pete, "Decline")
    await club.wait(121)
    assert "search again" in text(await pete.slash("online", game="draw"))
    await search(club, [quin])
    assert set(club.table.user_ids) == {olga.id, quin.id}


@pytest.mark.parametrize("when", ["at once", "in the first hand", "in the second"])
async def test_resigning_is_a_walkout_until_it_costs_a_rating(club, when):
    olga, _pete = people = strangers(club, 2)
    await seat(club, people)
    for _ in range(0 if when == "at once" else 4):
        await step(people)
    while when == "in the second" and club.table.game.hand_number < 2:
        await step(people)
    await olga.dm.tap(await olga.dm.slash("resign"), "Resign")
    answer = await olga.slash("online", game="draw")
    assert ("search again" in text(answer)) == (when != "in the second")


async def test_nobody_is_in_two_live_games(club):
    olga, *_ = people = strangers(club, 2)
    await search(club, people)
    assert "found you a game already" in text(await olga.slash("online", game="block"))
    for person in people:
        await tap(person, "Ready")
    assert "live online game already" in text(await olga.slash("online", game="block"))


async def test_after_a_wait_computers_fill_the_last_seats_unrated(club):
    olga, pete, quin = people = strangers(club, 3)
    await search(club, people, "partners")
    assert not latest(olga, "Fill with computers")
    await club.wait(61)
    await tap(olga, "Fill with computers")
    assert "Unrated · with 1 computer" in text(latest(quin, "Ready"))
    await tap(quin, "Decline")
    for person in (olga, pete):
        await tap(person, "Ready")
    assert set(club.table.user_ids) == {olga.id, pete.id} and club.table.state
    await club.wait(15 * 60)
    assert "Nobody came" in text(quin.dm.sees()[0]) and not club.sql("SELECT 1 FROM searches")


async def test_never_again_keeps_two_apart_even_after_forget_me(club):
    olga, pete = people = strangers(club, 2)
    await seat(club, people)
    await finish(club, people)
    await olga.dm.tap(await tap(olga, "Never again"), alias(club, pete))
    assert "no longer on offer" in text(await tap(pete, "Rematch"))
    await club.run(club.forget(pete))
    assert str(pete.id) not in str(club.dump())
    await search(club, people)
    await club.wait(40)
    assert not club.in_use()
    await olga.tap(await olga.slash("online"), "Undo 1 Never again")
    assert club.in_use()


async def test_closed_dms_get_the_remedy_and_no_search(club):
    (olga,) = strangers(club, 1)
    await club.env.settle()
    club.env.inject_error(
        "POST", f"/channels/{olga.dm.channel.id}/messages", status=403, code=50007
    )
    answer = await olga.slash("online", game="draw")
    assert "Direct Messages" in text(answer) and not club.sql("SELECT * FROM searches")
    await olga.tap(answer, "Try again")
    assert latest(olga, "Stop")


async def test_shutting_the_bot_out_stops_no_clock(club):
    olga, pete = people = strangers(club, 2)
    await seat(club, people)
    for _ in range(4):
        await step(people)
    await club.restart()
    for method in ("POST", "PATCH"):
        path = f"/channels/{pete.dm.channel.id}/messages*"
        club.env.inject_error(method, path, status=403, code=50007, times=None)
    while club.in_use():
        await (step([olga]) if playable(olga) else club.wait(61))
    assert f"{alias(club, olga)} wins" in text(olga.dm.sees()[-1])


async def test_an_online_table_is_nobody_elses_to_see(club):
    *players, other = strangers(club, 3)
    await seat(club, players)
    assert "no result 1" in text(await club.mod.slash("moderate", result=1))
    assert "no game" in text(await players[0].slash("hand"))
    assert "no game" in text(await other.dm.slash("hand"))
    assert held(await players[0].dm.slash("hand"))
