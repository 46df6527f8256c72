"""Nobody online escapes a loss, or pays for what someone else did."""

import pytest

from dominoes_bot.tables.clocks import DAY, HOUR, READY
from tests.features.online.strangers import latest, search, seat, strangers, tap
from tests.features.online.test_online import alias, finish, playable, step
from tests.members import items, text


async def search_over_days(person, game):
    await person.tap(await person.tick(await person.slash("online"), game), "Play over days")


def pings(club, person):
    return [each for each in person.dm.sees() if club.pinged(each)]


async def play_a_little(people):
    for _ in range(4):
        await step(people)


async def test_a_rematch_cannot_take_someone_from_a_stranger_who_is_ready(club):
    olga, pete, quin = strangers(club, 3)
    await seat(club, [olga, pete])
    await finish(club, [olga, pete])
    await tap(olga, "Rematch")
    await search(club, [quin])
    await tap(olga, "New opponent")
    await club.wait(31)
    await tap(olga, "Ready")
    assert "another live game" in text(await tap(pete, "Ready"))
    await tap(quin, "Ready")
    await club.wait(READY - 30)
    (playing,) = [table for table in map(club.live, club.in_use()) if table.state]
    assert set(playing.user_ids) == {olga.id, quin.id}


async def test_never_again_says_so_when_it_cannot_know_whom(club):
    olga, pete = people = strangers(club, 2)
    await seat(club, people)
    await play_a_little(people)
    await club.run(club.forget(pete))
    answer = await olga.dm.tap(await tap(olga, "Never again"), "Former player")
    assert "no longer know who" in text(answer)


async def test_never_again_calls_off_a_pairing_with_that_person_at_no_cost(club):
    olga, pete = people = strangers(club, 2)
    await seat(club, people)
    await finish(club, people)
    result = latest(olga, "Never again")
    await search(club, people)
    await club.wait(31)
    await tap(pete, "Ready")
    await olga.dm.tap(await olga.dm.tap(result, "Never again"), alias(club, pete))
    assert not club.in_use() and not club.sql("SELECT * FROM walkouts")
    assert club.sql("SELECT count(*) FROM searches WHERE ending IS NULL") == [(2,)]


async def test_ignoring_someone_elses_computers_costs_only_an_hour(club):
    olga, pete = strangers(club, 2)
    await club.env.settle()
    for person in (olga, pete):
        await search_over_days(person, "partners")
    await club.wait(HOUR + 5)
    await tap(olga, "Fill with computers")
    await club.wait(HOUR + 5)
    assert club.sql("SELECT user_id, table_id, ending FROM searches") == [(pete.id, None, None)]
    assert club.table.state and club.table.user_ids == [olga.id]


async def test_nobody_is_asked_about_computers_twice(club):
    olga, pete = people = strangers(club, 2)
    await search(club, people, "partners")
    await club.wait(61)
    await tap(olga, "Fill with computers")
    await tap(olga, "Decline")
    messages = len(pete.dm.sees())
    await tap(olga, "Fill with computers")
    assert len(pete.dm.sees()) == messages and club.table.user_ids == [olga.id]


@pytest.mark.parametrize("when", ["before the deal", "during the turn"])
async def test_someone_who_is_away_is_pinged_and_warned_only_once_back(club, when):
    olga, pete = people = strangers(club, 2)

    async def go_away():
        panel = await olga.tap(await olga.slash("me"), "Away until…")
        await olga.pick(panel, items(panel)[0].options[4].label)

    await club.env.settle()
    if when == "before the deal":
        await go_away()
    for person in people:
        await search_over_days(person, "draw")
    while playable(pete):
        await step([pete])
    if when == "during the turn":
        await club.wait(HOUR)
        await go_away()
    await club.wait(4 * DAY)
    assert not pings(club, olga)
    await club.wait(DAY + 2 * HOUR)
    assert "your turn" in text(pings(club, olga)[-1])
    await club.wait(19 * HOUR)
    assert "running out" in text(pings(club, olga)[-1])


async def adjourn(club, people):
    await seat(club, people)
    await play_a_little(people)
    for _ in range(3):
        await club.wait(62)
    assert club.table.adjourned


async def test_the_first_back_at_an_adjourned_table_calls_the_other(club):
    olga, pete = people = strangers(club, 2)
    await adjourn(club, people)
    await tap(olga, "I'm back")
    assert "is back" in text(pings(club, pete)[-1])
    await tap(pete, "I'm back")
    assert not club.table.adjourned


async def test_an_adjourned_game_stops_no_search_and_cannot_resume_beside_a_live_one(club):
    olga, pete, quin = strangers(club, 3)
    await adjourn(club, [olga, pete])
    await tap(olga, "I'm back")
    await seat(club, [olga, quin])
    assert "another live game" in text(await tap(pete, "I'm back"))
