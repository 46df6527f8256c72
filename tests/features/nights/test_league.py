"""Nights with a date, and leagues."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from dominoes_bot.features.nights import dates
from dominoes_bot.features.nights.model import Repeat
from dominoes_bot.tables.clocks import DAY, HOUR
from tests.members import items, labels, moves, seen, text

NEW_YORK = ZoneInfo("America/New_York")  # whose clocks go forward on 8 March 2026


def latest(club, words):
    return next(each for each in reversed(club.public()) if words in seen(each))


def board(club):
    return next(
        each for each in reversed(club.public()) if {"Manage", "Standings"} & {*labels(each)}
    )


def time_in(message):
    return datetime.fromtimestamp(int(re.search(r"<t:(\d+)", text(message))[1]), NEW_YORK)


async def wait_until(club, moment):
    await club.wait(moment.timestamp() - club.env.now().timestamp() + 1)


async def plan(club, *choices, start="3", **options):
    """The clock starts on Thursday 1 January at midnight UTC, so this is that evening."""
    seasons = await club.mod.tap(await club.mod.slash("settings"), "Seasons")
    await club.mod.fill(seasons, "Time zone", "New York")
    panel = await club.cy.slash("night", start=start, **options)
    for choice in choices:
        panel = await club.cy.pick(panel, choice)
    return await club.cy.tap(panel, "Announce it")


async def league_of(club, people, **options):
    await club.cy.slash("night", round=7, hands=1, **options)
    for member in people:
        await member.tap(board(club), "Enter")
    await club.cy.tap(board(club), "Start")


async def my_match(club, member):
    return await member.tap(board(club), "My match")


async def rival_of(club, member, people):
    if "My match" not in labels(board(club)):
        return None
    match = re.search(r"\*\*(\w+) v (\w+)\*\*", text(await my_match(club, member)))
    names = set(match.groups()) - {member.actor.name} if match else ()
    return next((each for each in people if each.actor.name in names), None)


async def play(club, one, other, how="Ready"):
    club.quick_deals(winner=0)
    await one.tap(await my_match(club, one), how)
    await other.tap(club.public()[-1], how)
    await one.tap(await one.tap(latest(club, "has begun"), "My match"), "My hand")
    leader = one if moves(one.hand) else other
    while moves(leader.hand):
        await leader.move()
    return leader


async def test_a_twelve_week_league_of_ten_runs_by_itself(club):
    people = [club.member(f"P{n}") for n in range(10)]
    seasons = await club.mod.tap(await club.mod.slash("settings"), "Seasons")
    await club.mod.fill(seasons, "Start a season", "Winter")
    posted = await plan(club, "Thu, Jan 8", name="Winter league", round=7, length=12, hands=1)
    for member in people:
        await member.tap(posted, "Enter")
    await club.wait(7 * DAY + HOUR)
    call = latest(club, "with those who tap")
    assert len(club.pinged(club.public()[-1])) == 10
    for member in people:
        await member.tap(call, "Ready")
    await club.wait(DAY)

    away, absent = people[:2]
    wins = dict.fromkeys(people, 0)
    for week in range(1, 13):
        ends = time_in(board(club))
        assert f"Round {week} of 12" in seen(board(club))
        assert (ends.weekday(), ends.hour, ends.minute) == (3, 19, 0)
        if week == 3:
            await away.pick(await away.tap(await away.slash("me"), "Away until…"), "Sat, Jan 31")
        if week == 7:
            await club.restart(down_for=HOUR)
        met = set()
        for member in people:
            while member not in met and (rival := await rival_of(club, member, people)):
                if week == 3 and away in (member, rival):
                    break
                if week == 5 and absent in (member, rival):
                    if member is not absent:
                        await member.tap(await my_match(club, member), "Play over days")
                        stood_up = member
                    break
                if week == 6 and member is away:
                    pad = await member.tap(await my_match(club, member), "At a real table")
                    pad = await member.submit(pad, member.actor.name, "30")
                    assert "wins!" in text(await rival.tap(pad, "Confirm"))
                    wins[member] += 1
                else:
                    how = "Ready" if week % 2 else "Play over days"
                    wins[await play(club, member, rival, how)] += 1
                met |= {member, rival} - {away}  # who has a match to catch up on
        if week < 12:
            club.forget_messages(keep=1)
            await wait_until(club, ends)
        if week == 5:
            warning = latest(club, "or you lose it")
            assert club.pinged(warning) == [absent.id]

    assert club.sql("SELECT count(DISTINCT table_id) FROM results") == [(59,)]
    champion = re.search(r"\*\*(\w+)\*\* is the league's", text(latest(club, "league's champion")))
    points = {each.actor.name: wins[each] + (each is stood_up) for each in people}
    assert points[champion[1]] == max(points.values())
    standings = text(await away.tap(latest(club, "Round 12 of 12"), "Standings"))
    assert standings.count("1 walkover") == 1 and "withdrawn" not in standings

    seasons = await club.mod.tap(await club.mod.slash("settings"), "Seasons")
    await club.mod.tap(await club.mod.tap(seasons, "End the season"), "End it")
    finale = seen(latest(club, "Winter is over"))
    assert f"Winter league: {champion[1]}" in finale and f"**{champion[1]}** · 10 points" in finale


async def test_a_weekly_night_reminds_starts_with_those_who_confirm_and_keeps_its_hour(club):
    await club.wait(60 * DAY)
    first = await plan(club, "20:00", "30 minutes", "Every week", name="@everyone *night*")
    assert time_in(first).strftime("%a %d %H:%M") == "Thu 05 20:30"
    for member in (club.ana, club.ben, club.di):
        await member.tap(first, "Enter")
    await club.wait(3 * DAY + 2 * HOUR)
    assert set(club.pinged(latest(club, "ask you to confirm"))) == {
        each.id for each in (club.ana, club.ben, club.di)
    }
    await club.restart()
    await club.wait(23 * HOUR + 10 * 60)
    for member in (club.ana, club.ben):
        await member.tap(club.public()[-1], "Ready")
    await wait_until(club, time_in(first))

    assert club.sql("SELECT count(player_id) FROM entrants") == [(2,)]
    assert time_in(latest(club, "Every week")).strftime("%a %d %H:%M") == "Thu 12 20:30"
    assert not any(each.mention_everyone for each in club.public())


async def test_a_series_that_nobody_comes_to_stops(club):
    await plan(club, "Every week")
    await club.wait(40 * DAY)
    assert club.sql("SELECT stage FROM nights") == [("cancelled",)] * 3
    assert "Too few confirmed" in text(club.board)


@pytest.mark.parametrize(
    ("day", "then"), [("01-08", "02-12"), ("01-29", "02-26"), ("02-01", "03-01")]
)
def test_a_month_later_is_the_same_weekday_of_the_same_week(day, then):
    after = dates.following(datetime.fromisoformat(f"2026-{day} 19:00"), Repeat.MONTHLY)
    assert after == datetime.fromisoformat(f"2026-{then} 19:00")


async def test_several_are_planned_at_once_and_each_is_an_event_that_follows_it(club):
    await club.let_the_bot(create_events=True, manage_events=True)
    events = club.env.backend.get_guild(club.server.id).scheduled_events
    await plan(club, name="One")
    await plan(club, start="5", name="Two")
    assert "Start" in labels(await club.ana.slash("night", format="swiss"))
    assert sorted(each.name for each in events.values()) == ["One", "Two"]

    panel = await club.cy.tap(
        await club.cy.tap(latest(club, "## Two"), "Manage"), "Change the date"
    )
    await club.cy.tap(await club.cy.pick(panel, "Sun, Jan 4"), "Move it")
    assert [each.scheduled_start_time[:10] for each in events.values()][-1] == "2026-01-05"
    question = await club.cy.tap(await club.cy.tap(latest(club, "## One"), "Manage"), "Call it off")
    await club.cy.tap(question, "Call it off")
    assert [each.name for each in events.values()] == ["Two"]


async def test_a_time_that_has_passed_is_refused(club):
    await club.wait(20 * HOUR)
    assert "still to come" in text(await plan(club, "01:00", start="today"))


async def test_a_date_decides_by_who_offered_and_can_be_extended_once_a_tap(club):
    people = [club.member(f"P{n}") for n in range(4)]
    await league_of(club, people)
    one = people[0]
    other = await rival_of(club, one, people)
    await one.tap(await my_match(club, one), "Ready")
    await club.wait(HOUR)
    await other.tap(await my_match(club, other), "Ready")
    assert not club.in_use()

    panel = await club.cy.tap(board(club), "Manage")
    await club.cy.pick(panel, "By 3 days")
    await club.wait(9 * DAY)
    assert not club.in_use() and "Round 1" in seen(board(club))
    await club.wait(DAY)
    assert club.table.setup.clock == DAY and "Round 2" in seen(board(club))
    standings = text(await one.tap(board(club), "Standings"))
    assert standings.count("0 wins, 1 loss") == 2 and "walkover ·" not in standings


async def test_nobody_loses_by_default_while_the_bot_is_down(club):
    people = [club.member(f"P{n}") for n in range(4)]
    await league_of(club, people)
    await club.restart(down_for=8 * DAY)
    assert len(club.pinged(club.public()[-1])) == 4
    assert "1 loss" not in text(await club.di.tap(board(club), "Standings"))


async def four_in_a_league(club, first=None):
    people = [first or club.ana, club.ben, club.di, club.member("Eve")]
    await league_of(club, people)
    return people[0], await rival_of(club, people[0], people)


async def test_a_loser_gains_nothing_by_never_confirming_and_a_pause_loses_no_result(club):
    winner, loser = await four_in_a_league(club)
    pad = await loser.tap(await my_match(club, loser), "At a real table")
    await winner.submit(pad, winner.actor.name, "30")
    same = await winner.tap(await my_match(club, winner), "At a real table")
    assert "confirms it" in text(same) and "has offered" in text(await my_match(club, winner))
    await club.cy.tap(await club.cy.tap(board(club), "Manage"), "Pause")
    await loser.tap(same, "Confirm")
    assert "1 win" in text(await winner.tap(board(club), "Standings"))


async def test_an_earlier_round_can_be_awarded_but_not_by_one_who_played_in_that_match(club):
    _mod, rival = await four_in_a_league(club, club.mod)
    await club.wait(7 * DAY + 1)

    async def award(official):
        entry = await official.pick(await official.tap(board(club), "Manage"), rival.actor.name)
        return await official.pick(entry, "Round 1")

    assert "You are in that match" in text(await award(club.mod))
    await club.cy.tap(await award(club.cy), "Award them the match")
    assert "1 walkover" in text(await rival.tap(board(club), "Standings"))


async def test_an_outage_over_a_date_asks_again(club):
    posted = await plan(club)
    await club.ana.tap(posted, "Enter")
    await club.wait(DAY - 20 * 60)
    await club.restart(down_for=30 * 60)
    assert club.sql("SELECT stage FROM nights") == [("entries",)]
    assert club.pinged(club.public()[-1]) == [club.ana.id]

    await four_in_a_league(club)
    await club.wait(6 * DAY + HOUR)
    await club.restart(down_for=DAY)
    assert "1 loss" not in text(await club.di.tap(board(club), "Standings"))


async def test_a_league_outlasts_a_slow_last_match(club):
    people = [club.ana, club.ben, club.di]
    await club.cy.slash("night", round=1, length=1, hands=20)
    for member in people:
        await member.tap(board(club), "Enter")
    await club.cy.tap(board(club), "Start")
    playing = [each for each in people if await rival_of(club, each, people)]
    for member in playing:
        await member.tap(await my_match(club, member), "Play over days")
    for member in playing:
        await member.pick(await member.tap(await member.slash("me"), "Away until…"), "Thu, Jan 15")
    await club.wait(14 * DAY)
    for member in playing:
        await member.pick(await member.tap(await member.slash("me"), "Away until…"), "Thu, Jan 29")
    await club.wait(18 * DAY + 12 * HOUR)
    assert club.in_use() and club.sql("SELECT stage FROM nights") == [("playing",)]


async def test_one_member_cannot_use_up_the_servers_nights(club):
    for _ in range(3):
        await club.cy.slash("night", round=7)
    assert "Only a moderator" in text(await club.cy.slash("night", round=7))


async def test_short_holidays_cannot_put_a_match_off_for_ever(club):
    people = [club.member(f"P{n}") for n in range(4)]
    await league_of(club, people, format="knockout")
    keen = people[0]
    dodger = await rival_of(club, keen, people)
    await keen.tap(await my_match(club, keen), "Play over days")
    await club.wait(5.9 * DAY)
    for _ in range(13):
        panel = await dodger.tap(await dodger.slash("me"), "Away until…")
        await dodger.pick(panel, items(panel)[0].options[0].label)
        await club.wait(2.9 * DAY)
    assert club.sql("SELECT stage FROM nights") == [("finished",)]
