"""Club nights, through commands and taps."""

import re

import discord
from simcord.backend.models import Overwrite

from dominoes_bot.features.standings.season_store import Seasons
from dominoes_bot.model.venue import Venue
from tests.members import Member, labels, moves, seen, text

QUICK = {"game": "block", "hands": 1}


def night(club):
    return next(
        each for each in reversed(club.public()) if {"Manage", "Standings"} & {*labels(each)}
    )


def calls(club, channel=None):
    """The tables that wait for their players, each with those it pinged."""
    shown = (channel or club.channel).history()
    waiting = (each for each in shown if not each.flags.ephemeral and "Forfeit" in labels(each))
    return [(each, list(map(int, re.findall(r"<@(\d+)>", each.content)))) for each in waiting]


async def confirm(member, message, label):
    """Tap a button, and then the same in the question that it brings up."""
    return await member.tap(await member.tap(message, label), label)


async def entered(club, count, threads=False, **options):
    club.quick_deals()
    if not threads:
        denied = discord.Permissions(create_public_threads=True).value
        club.env.backend.set_overwrite(club.channel.id, Overwrite(club.server.id, 0, deny=denied))
    people = {each.id: each for each in (club.member(f"P{n}") for n in range(count))}
    await club.cy.slash("night", **QUICK | options)
    for member in people.values():
        await member.tap(night(club), "Enter")
    return people


async def play_round(club, people, absent=(), restart=False):
    """Everyone but the absent accepts, and whoever has the tiles plays them."""
    seated = []
    for call, pinged in calls(club):
        for member in (people[each] for each in pinged if each not in absent):
            await member.tap(member.again(call), "Accept")
        seated += [people[each] for each in pinged] if set(absent).isdisjoint(pinged) else []
    if restart:
        await club.restart()
    for member in [each for each in seated if moves(each.hand)]:
        await member.move()
        await member.move()


async def test_a_partner_knockout_of_sixteen_runs_itself(club):
    people = await entered(club, 16, game="partners")
    first, second, *_ = people.values()
    asked = await first.name(await first.tap(night(club), "With a partner"), second)
    assert club.pinged(asked) == [second.id]
    assert "someone else" in text(await club.ana.tap(asked, "Accept"))
    await second.tap(asked, "Accept")
    assert "organiser" in text(await first.tap(night(club), "Start"))
    await club.cy.tap(night(club), "Start")

    assert "P0 + P1" in seen(night(club))
    assert sorted(each for call, _ in calls(club) for each in club.pinged(call)) == sorted(people)
    await play_round(club, people, absent=[first.id])
    assert "1 match to finish" in text(night(club))
    await club.wait(181)
    assert any("Not ready in time: P0" in text(each) for each in club.public())
    assert "knocked out" in text(await first.tap(night(club), "Enter"))
    await play_round(club, people, restart=True)
    await play_round(club, people)

    champions = re.search(r"\*\*(P\d+) \+ (P\d+)\*\* are tonight's champions", text(club.board))
    assert club.board.attachments and labels(night(club)) == ["Standings"]
    assert club.sql("SELECT count(*) FROM tables") == [(7,)] and not club.in_use()
    for member in people.values():
        title = "1 night won" in text(await member.slash("stats"))
        assert title == (member.actor.name in champions.groups())


async def test_a_round_robin_of_seven_outlasts_a_no_show_and_a_restart(club):
    people = await entered(club, 7, format="round-robin")
    await club.cy.tap(night(club), "Start")
    late = people[calls(club)[0][1][0]]
    await play_round(club, people, absent=[late.id])
    await club.wait(181)
    assert "withdrawn" in text(await late.tap(night(club), "Standings"))
    assert "You are in" in text(await late.tap(night(club), "Enter"))
    for number in range(6):
        await play_round(club, people, restart=number == 2)

    assert "champion" in text(club.board)
    table = text(await late.tap(night(club), "Standings"))
    records = [re.findall(r"(\d) (?:win|loss|walkover)", line) for line in table.splitlines()]
    assert [sum(map(int, record)) for record in records if record] == [6] * 7
    assert "1 walkover" in table
    assert table.split("`1` ")[1].split(" ·")[0] in text(club.board)


async def test_tables_open_in_threads_where_they_may(club):
    people = await entered(club, 4, threads=True)
    await club.cy.tap(night(club), "Start")
    threads = club.channel.threads
    assert len(threads) == 2 and not calls(club)
    assert all(re.fullmatch(r"Semi-finals · P\d v P\d", each.name) for each in threads)
    ((call, pinged),) = calls(club, threads[0])
    await confirm(Member(club, people[pinged[0]].actor, threads[0]), call, "Forfeit")
    assert "1 match to finish" in text(night(club))


async def test_a_latecomer_takes_a_bye_and_then_it_is_too_late(club):
    await entered(club, 3)
    await club.cy.tap(night(club), "Start")
    await club.ana.tap(night(club), "Enter")
    assert club.ana.id in calls(club)[-1][1] and len(calls(club)) == 2
    assert "too late" in text(await club.ben.tap(night(club), "Enter"))


async def test_the_organiser_pauses_substitutes_awards_removes_and_cancels(club):
    people = await entered(club, 4, format="swiss")
    await club.cy.tap(night(club), "Start")

    async def manage(entrant=None):
        panel = await club.cy.tap(night(club), "Manage")
        return await club.cy.pick(panel, people[entrant].actor.name) if entrant else panel

    await club.cy.tap(await manage(), "Pause")
    await club.wait(600)
    assert not calls(club) and "Paused" in text(night(club))
    await club.cy.tap(await manage(), "Resume")

    (_, (gone, rival)), (_, (awarded, _loser)) = calls(club)
    await club.cy.name(await manage(gone), club.ana)
    assert calls(club)[-1][1] == [club.ana.id, rival] and len(calls(club)) == 2
    await confirm(club.cy, await manage(awarded), "Award them the match")
    await confirm(club.cy, await manage(rival), "Remove")
    assert "removed" in text(await people[rival].tap(night(club), "Enter"))
    assert [sorted(pinged) for _, pinged in calls(club)] == [sorted([club.ana.id, awarded])]

    await club.cy.tap(await club.cy.tap(await manage(), "Call it off"), "Call it off")
    assert "called off" in text(night(club)) and not club.in_use()


async def test_a_sore_loser_cannot_withdraw_cancel_or_award_their_way_out_of_a_loss(club):
    people = await entered(club, 3)
    await club.cy.tap(night(club), "Enter")
    await club.cy.tap(night(club), "Start")
    people[club.cy.id] = club.cy
    call, pinged = next(each for each in calls(club) if club.cy.id in each[1])
    club.quick_deals(winner=1 - pinged.index(club.cy.id))
    for member in map(people.get, pinged):
        await member.tap(member.again(call), "Accept")
    (rival,) = (people[each] for each in pinged if each != club.cy.id)

    own = await club.cy.pick(await club.cy.tap(night(club), "Manage"), "Cy")
    assert "moderator must decide" in text(await club.cy.tap(own, "Award them the match"))
    assert "moderator must decide" in text(await club.cy.name(own, club.ana))
    assert "moderator must decide" in text(await club.cy.tap(own, "Remove"))
    assert "lose this match" in text(await club.cy.slash("resign"))
    await confirm(club.cy, await club.cy.tap(night(club), "Standings"), "Withdraw")
    panel = await club.cy.tap(night(club), "Manage")
    await club.cy.tap(await club.cy.tap(panel, "Call it off"), "Call it off")
    await rival.move()
    await rival.move()
    assert "0 wins, 1 loss" in text(await club.cy.slash("stats"))


async def test_computers_fill_in_and_give_no_hints_or_title(club):
    people = await entered(club, 1)
    await club.cy.tap(await club.cy.tap(night(club), "Manage"), "Add a computer")
    await club.cy.tap(night(club), "Start")
    (alone,) = people.values()
    while calls(club):
        club.quick_deals(winner=club.table.people[0])
        await alone.tap(calls(club)[0][0], "Accept")
        assert "Hint" not in labels(alone.hand)
        await alone.move()
        await alone.move()
    assert "**P0** is tonight's champion" in text(club.board)
    assert "no title" in text(club.board)
    assert "night won" not in text(await alone.slash("stats"))


async def test_a_second_night_in_a_channel_brings_the_first_down(club):
    await entered(club, 1)
    await club.ben.slash("night", format="swiss")
    (only,) = club.public()
    assert "Knockout" in text(only) and "P0" in text(only)
    await club.wait(3 * 86400)
    await club.ben.slash("night", format="swiss")
    (only,) = club.public()
    assert "Knockout" in text(only) and "P0" in text(only)


async def test_a_night_that_nobody_has_entered_gives_way_after_a_day(club):
    await entered(club, 0)
    await club.wait(86401)
    assert "Swiss" in text(await club.ben.slash("night", format="swiss"))


async def test_forget_me_and_the_sweep_reach_nights(club):
    people = await entered(club, 4)
    await club.cy.tap(night(club), "Start")
    for member in (club.cy, next(iter(people.values()))):
        await club.run(club.forget(member))
        assert str(member.id) not in str(club.dump()) and f"'{member.actor.name}'" not in str(
            club.dump()
        )
    assert len(calls(club)) == 1

    await club.run(Seasons(club.bot.store.database).turn(Venue(club.server.id, 0), 0, "Winter"))
    await club.hear("guild_remove", discord.Object(club.server.id))
    later = club.sql("SELECT removed FROM servers")[0][0] + 31 * 86400
    await club.run(club.bot.store.servers.sweep(club.bot.own_shards, (), later))
    await club.run(club.bot.services.members.scrub())
    assert club.dump("nights", "entrants", "seasons", "players", "tables") == [[]] * 5


async def test_whoever_walks_away_from_a_computer_loses_the_match_and_it_counts(club):
    people = await entered(club, 1)
    await club.cy.tap(night(club), "Start")
    (alone,) = people.values()
    club.dealer.rigged = None
    assert "tap Forfeit" in text(await alone.slash("resign"))
    await alone.tap(calls(club)[0][0], "Accept")
    while not all(seat.moved for seat in club.table.seats):
        await alone.move()
    await club.wait(600)
    assert "0 wins, 1 loss" in text(await alone.slash("stats"))
    assert "P0" not in text(club.board) and "champion" in text(club.board)
