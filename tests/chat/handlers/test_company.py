"""Getting people to a table in a server: by name, by a call, from the door, or mid-match."""

import discord
import pytest
from simcord.backend.models import Overwrite

from dominoes_bot.tables.clocks import HOUR
from tests.members import Member, held, labels, seen, text


def users(table):
    return [seat.user_id for seat in table.seats]


async def bar(club, member):
    await club.mod.fill(await club.mod.slash("moderate", member=member), "Bar", "Cheating")


async def test_a_lobby_keeps_seats_for_named_friends_and_pings_each_once(club):
    ana, ben, cy, di = club.ana, club.ben, club.cy, club.di
    await ana.slash("table", game="dominican")
    await ana.name(club.board, ben, cy, di)
    assert club.pinged(club.board) == [ben.id, cy.id, di.id]
    assert "no free seat" in text(await club.mod.tap(club.board, "Join side 1"))
    assert "haven't joined" in text(await ben.tap(club.board, "Start"))

    await ben.tap(club.board, "Join side 2")
    await cy.tap(club.board, "Leave")
    board_id = club.board.id
    await ana.name(club.board, cy)
    assert club.board.id == board_id  # so nobody was pinged again
    await club.restart()
    await ana.tap(club.board, "Start")
    assert users(club.table) == [ana.id, ben.id, None, None]


async def test_only_those_at_a_table_invite_and_never_the_barred(club):
    await bar(club, club.di)
    await club.ana.slash("table")
    assert "haven't joined" in text(await club.ben.name(club.board, club.cy))
    assert "They are barred" in text(await club.ana.name(club.board, club.di))
    await club.ana.name(club.board, club.cy)
    await bar(club, club.cy)
    assert club.table.user_ids == [club.ana.id]


async def test_a_pair_challenges_a_named_pair(club):
    ana, ben, cy, di = people = club.ana, club.ben, club.cy, club.di
    await ana.slash("challenge", opponent=ben, partner=cy, their_partner=di)
    assert "Ana + Cy v Ben + Di" in text(club.board) and "Partners" in text(club.board)
    for guest in people[1:]:
        await guest.tap(club.board, "Accept")
    assert all(held(member.hand) for member in people)


async def test_a_pair_challenges_whoever_comes(club):
    await club.ana.slash("challenge", partner=club.cy, game="cuban")
    assert club.pinged(club.board) == [club.cy.id]
    await club.cy.tap(club.board, "Accept")
    await club.ben.tap(club.board, "Join")
    await club.ben.name(club.board, club.di)
    await club.di.tap(club.board, "Accept")
    assert users(club.table) == [club.ana.id, club.ben.id, club.cy.id, club.di.id]
    assert club.table.state


async def test_a_challenge_that_cannot_be_seated_says_why(club):
    ana, ben = club.ana, club.ben
    assert "no partners" in text(await ana.slash("challenge", partner=ben, game="draw"))
    assert "only one seat" in text(await ana.slash("challenge", partner=ben, opponent=ben))
    assert not club.in_use()


async def wish(member, *games):
    panel = await member.tap(await member.slash("me"), "Call me when a table opens")
    return await (member.tick(panel, *games) if games else member.tap(panel, "Any game"))


async def call(club, host, game="dominican"):
    await host.slash("table", game=game)
    return await host.tap(club.board, "Call players")


async def test_a_call_reaches_only_those_who_chose_it_and_may_come(club):
    eve, flo = club.member("Eve"), club.member("Flo")
    await wish(club.ben, "dominican", "cuban")
    await wish(club.cy, "draw")
    for member in (club.ana, club.di, eve, flo):
        await wish(member)
    await bar(club, club.di)
    await eve.tap(await eve.slash("me"), "Turn pings off")
    await club.run(club.forget(flo))

    await club.ana.slash("table", game="dominican")
    lobby = club.board
    assert "host" in text(await club.ben.tap(lobby, "Call players"))
    called = await club.ana.tap(lobby, "Call players")
    assert club.pinged(called) == [club.ben.id]
    await club.restart()
    assert "has had its call" in text(await club.ana.tap(lobby, "Call players"))
    await club.ben.tap(called, "Join")
    assert club.ben.id in club.table.user_ids
    assert str(flo.id) not in str(club.dump())


async def test_nobody_is_called_twice_in_an_hour_or_after_they_say_stop(club):
    await wish(club.ben)
    called = await call(club, club.ana)
    assert "nobody to call" in text(await call(club, club.cy))
    await club.wait(HOUR)
    assert club.pinged(await call(club, club.di)) == [club.ben.id]
    await club.ben.tap(called, "Stop calling me")
    await club.wait(HOUR)
    assert "nobody to call" in text(await call(club, club.ana))


async def test_the_door_joins_a_table_in_any_channel_that_one_can_see(club):
    hidden = {club.server.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden[club.cy.actor] = discord.PermissionOverwrite(view_channel=True)
    staff = club.server.create_text_channel("staff", overwrites=hidden)
    bot_may = discord.Permissions(view_channel=True).value
    club.env.backend.set_overwrite(staff.id, Overwrite(club.bot.user.id, 1, allow=bot_may))
    await Member(club, club.cy.actor, staff).slash("table", game="block")
    host = Member(club, club.ana.actor, club.server.create_text_channel("other"))
    lobby = await host.slash("table")

    door = await club.ben.slash("play")
    assert [each for each in labels(door) if "Join" in each] == ["Join Ana · Draw dominoes"]
    assert "Block" not in text(door) and "Block" in text(await club.cy.slash("play"))
    seat = await club.ben.tap(door, "Join Ana · Draw dominoes")
    assert "You have a seat" in text(seat) and "Ben" in text(host.again(lobby))
    await host.tap(host.again(lobby), "Start")
    assert held(club.ben.again(seat))


async def two_and_two_computers(club):
    await club.ana.slash("table", game="partners")
    await club.ben.tap(club.board, "Join side 2")
    await club.ana.tap(club.board, "Start")
    which = await club.cy.tap(club.board, "Join in")
    return await club.cy.tap(which, "Dotty · with Ana · score 0")


async def test_a_newcomer_takes_a_computers_seat_between_hands_and_the_rematch_is_proper(club):
    ana, ben, cy = club.ana, club.ben, club.cy
    note = await two_and_two_computers(club)
    await ana.tap(ana.hand, "Let Cy in")
    assert "Waiting for Ben" in text(club.board)
    await ben.tap(club.board, "Let Cy in")
    while not club.table.game.needs_deal:
        assert cy.id not in users(club.table)
        await club.step([ana, ben])
    assert cy.again(note).attachments
    await club.restart()
    await club.skip_ahead()
    await club.play_out(ana, ben, cy)

    assert "Ana and Cy" in seen(club.board) and "Unrated" in text(club.board)
    assert club.sql("SELECT count(*), count(rating) FROM results") == [(3, 0)]
    await cy.tap(club.board, "Rematch")
    assert users(club.table) == [ana.id, ben.id, cy.id, None]


async def test_a_match_that_people_have_filled_is_unrated_and_off_the_ladder(club):
    club.quick_deals()
    await club.ana.slash("vs-bot")
    await club.ben.tap(await club.ben.tap(club.board, "Join in"), "Dotty · score 0")
    await club.ana.tap(club.ana.hand, "Let Ben in")
    await club.finish_off(club.ana, club.ben)
    assert club.sql("SELECT DISTINCT rated, ladder FROM results") == [(0, 0)]
    await club.ben.tap(club.board, "Rematch")
    assert "Rated" in text(club.board)


@pytest.mark.parametrize("how", ["Not now", "Never mind", "a bar", "Forget me"])
async def test_a_request_for_a_seat_can_come_to_nothing(club, how):
    note = await two_and_two_computers(club)
    await club.ana.tap(club.ana.hand, "Let Cy in")
    match how:
        case "Not now":
            await club.ben.tap(club.ben.hand, how)
        case "Never mind":
            await club.cy.tap(note, how)
        case "a bar":
            await bar(club, club.cy)
        case "Forget me":
            await club.run(club.forget(club.cy))
    assert not club.table.queue and "Let Cy in" not in labels(club.ben.hand)


async def let_ben_in(club):
    await club.ben.tap(await club.ben.tap(club.board, "Join in"), "Dotty · score 0")
    await club.ana.tap(club.ana.hand, "Let Ben in")
    while club.ben.id not in users(club.table) or club.table.game.needs_deal:
        await club.step([club.ana])
        await club.wait(21)


async def test_a_newcomer_who_leaves_gives_the_seat_back_and_no_win_away(club):
    club.quick_deals()
    await club.ana.slash("vs-bot")
    await let_ben_in(club)
    await club.ben.tap(await club.ben.slash("resign"), "Resign")
    await club.restart()
    assert [seat.level for seat in club.table.seats] == [None, "medium"]
    await club.finish_off(club.ana)
    assert club.sql("SELECT against, won, assisted FROM results") == [("medium", 1, 1)]


async def test_a_hint_taken_before_a_newcomer_came_does_not_spoil_their_win(club):
    await club.ana.slash("vs-bot")
    await club.until_choice(club.ana)
    await club.ask_for(club.ana, "Hint")
    await let_ben_in(club)
    await club.ana.tap(await club.ana.slash("resign"), "Resign")
    assert club.sql("SELECT won, assisted FROM results ORDER BY won") == [(0, 0), (1, 0)]


async def test_a_newcomer_who_leaves_cannot_spoil_a_match_between_people(club):
    await two_and_two_computers(club)
    for member in (club.ana, club.ben):
        await member.tap(club.board, "Let Cy in")
    while club.cy.id not in users(club.table):
        await club.step([club.ana, club.ben])
    await club.cy.tap(await club.cy.slash("resign"), "Resign")
    assert club.cy.id not in users(club.table) and not club.table.assisted
