"""We got next: the line at a table, winners staying on, and taking over from a stand-in."""

from dominoes_bot.model.seat import Ending
from dominoes_bot.tables import play
from tests.members import held, labels, moves, text

QUICK = {"game": "block", "target": 25}


async def wins(club, member):
    await member.tap(club.board, "My hand")
    await member.move()
    await member.move()


async def test_the_winner_stays_the_next_is_pinged_and_a_run_is_counted(club):
    club.quick_deals()
    await club.duel(**QUICK)
    assert "stay on" in text(await club.ben.tap(club.board, "We got next"))
    assert "number 1 in line" in text(await club.cy.tap(club.board, "We got next"))
    await club.di.tap(club.board, "We got next")
    assert "Next: Cy, Di" in text(club.board)
    await club.restart()

    await wins(club, club.ana)
    result, called = club.public()[-2:]
    assert labels(result) == ["Review"] and club.pinged(called) == [club.cy.id]
    assert "Ana v Cy" in text(called) and "Next: Di" in text(called)
    await club.ben.tap(called, "We got next")
    await club.cy.tap(club.board, "Accept")
    await wins(club, club.ana)
    assert "Ana has won 2 in a row" in text(club.board) and "Ana v Di" in text(club.board)
    assert "Next: Ben" in text(club.board)


async def test_whoever_is_not_ready_in_90_seconds_makes_way(club):
    club.quick_deals()
    await club.duel(**QUICK)
    for member in (club.cy, club.di):
        await member.tap(club.board, "We got next")
    await wins(club, club.ana)
    await club.wait(89)
    assert "Ana v Cy" in text(club.board)
    await club.wait(2)
    assert "Ana v Di" in text(club.board) and club.pinged(club.board) == [club.di.id]
    await club.wait(91)
    assert "A seat is open" in text(club.board)
    await club.ben.tap(club.board, "Join")
    assert [seat.person.name for seat in club.table.seats] == ["Ana", "Ben"] and club.table.state


async def test_a_pair_is_never_split_and_those_alone_are_paired(club):
    club.quick_deals()
    await club.seat_four(game="partners", hands=1)
    eve, flo, gus = map(club.member, ("Eve", "Flo", "Gus"))
    await eve.tap(club.board, "We got next")
    place = await flo.tap(club.board, "We got next")
    assert "playing or in line" in text(await flo.name(place, club.ben))
    await flo.name(place, gus)
    assert "Next: Eve, Flo + Gus" in text(club.board)
    await wins(club, club.ana)
    assert "Ana + Cy v Flo + Gus" in text(club.board) and "Next: Eve" in text(club.board)
    await gus.tap(club.board, "Decline")
    assert "Ana + Cy v Flo + Eve" in text(club.board) and club.pinged(club.board) == [eve.id]


async def test_one_decline_opens_a_seat_in_a_rematch_of_four(club):
    club.quick_deals()
    await club.seat_four(game="partners", hands=1)
    await wins(club, club.ana)
    await club.ben.tap(club.board, "Rematch")
    await club.di.tap(club.board, "Decline")
    await club.ana.tap(club.board, "Accept")
    assert "Ana + Cy v Ben + *free seat*" in text(club.board)
    await club.mod.tap(club.board, "Join")
    assert not club.table.state
    await club.cy.tap(club.board, "Accept")
    assert held(club.mod.hand)


async def test_a_tally_starts_afresh_when_a_computer_fills_in(club):
    club.quick_deals()
    await club.seat_four(game="partners", hands=1)
    await wins(club, club.ana)
    assert "Ana and Cy **1**" in text(await club.ben.tap(club.board, "Rematch"))
    await club.cy.tap(club.board, "Decline")
    assert "Matches won" not in text(club.board)
    for member, label in ((club.ana, "Accept"), (club.di, "Accept"), (club.ana, "Start")):
        await member.tap(club.board, label)
    await wins(club, club.ana)
    assert "Ana and Dotty **1**" in text(await club.ana.tap(club.board, "Rematch"))


async def test_a_run_follows_a_void(club):
    club.quick_deals()
    await club.duel(**QUICK)
    for member in (club.cy, club.di, club.mod):
        await member.tap(club.board, "We got next")
    for challenger in (club.cy, club.di):
        await wins(club, club.ana)
        await challenger.tap(club.board, "Accept")
    await wins(club, club.ana)
    called = club.board
    assert "Ana has won 3 in a row" in text(called)
    await club.mod.fill(await club.mod.slash("moderate", result=2), "Void", "a mistake")
    assert "Ana has won 2 in a row" in text(club.mod.again(called))


async def test_a_substitute_plays_a_leavers_seat_and_the_result_is_still_the_leavers(club):
    people = await club.seat_four(game="partners", hands=1)
    await club.di.tap(await club.di.slash("resign"), "Resign")
    place = await club.mod.tap(club.board, "We got next")
    assert held(await club.mod.tap(place, "Take over from Di"))
    assert "Mod plays on for Di, unrated" in text(club.board)
    assert "have a seat" in text(await club.di.tap(club.board, "My hand"))
    await club.restart()
    assert held(await club.mod.slash("hand"))

    made = 0
    while not (await club.stored(1)).over:
        made += bool(moves(club.mod.hand))
        await club.step([club.mod, *people[:3]])
    counted = club.sql("SELECT name, won FROM results JOIN players ON players.id = player_id")
    assert made and ("Di", 0) in counted and "Mod" not in dict(counted)
    assert club.mod.id in club.pinged(club.board)


async def test_a_substitute_who_walks_away_costs_nobody_a_strike(club):
    club.quick_deals(winner=3)
    await club.seat_four(game="partners", clock=30)
    club.dealer.rigged = None
    await club.ana.tap(await club.ana.slash("resign"), "Resign")
    await club.mod.tap(await club.mod.tap(club.board, "We got next"), "Take over from Ana")
    await club.di.move()
    await club.di.move()
    await club.wait(21)
    while not moves(club.mod.hand):
        await club.step([club.ben, club.cy, club.di])
    await club.wait(31)
    assert not club.table.subs and not any(seat.strikes for seat in club.table.seats)
    assert "Next: Mod" in text(club.board)


async def test_forget_me_takes_someone_out_of_line(club):
    await club.duel()
    await club.cy.tap(club.board, "We got next")
    await club.run(club.forget(club.cy))
    assert "Cy" not in text(club.board) and str(club.cy.id) not in str(club.dump())


async def test_a_substitute_cannot_keep_a_seat_from_its_owner_or_look_at_two(club):
    await club.seat_four(game="partners", clock=30)
    await club.run(
        club.bot.tables.change(1, lambda table, now: play._leave(table, 3, Ending.FORFEIT))
    )
    await club.mod.tap(await club.mod.tap(club.board, "We got next"), "Take over from Di")
    assert "whoever left" in text(await club.mod.tap(club.board, "Take my seat back"))
    assert held(await club.di.tap(club.board, "Take my seat back")) and not club.table.subs

    for member in (club.cy, club.di):
        await member.tap(await member.slash("resign"), "Resign")
    offered = await club.mod.tap(club.board, "We got next")
    assert labels(offered) == ["Take over from Di", "Leave the line"]
    await club.mod.tap(offered, "Leave the line")
    await club.restart()
    assert "Take over from Cy" not in labels(await club.mod.tap(club.board, "We got next"))


async def test_forget_me_is_no_way_to_look_at_a_second_hand(club):
    await club.seat_four(game="partners")
    await club.di.tap(await club.di.slash("resign"), "Resign")
    await club.run(club.forget(club.cy))
    offered = await club.cy.tap(club.board, "We got next")
    assert labels(offered) == ["Take over from Former player", "Leave the line"]


async def test_nobody_loses_their_seat_to_a_match_that_did_not_count(club):
    await club.duel()
    for member in (club.cy, club.di):
        await member.tap(club.board, "We got next")
    await club.ben.tap(await club.ben.slash("resign"), "Resign")
    assert "Ana v Cy" in text(club.board)
    for member in (club.cy, club.di):
        await member.tap(club.board, "Decline")
    await club.mod.tap(club.board, "We got next")
    assert "Ana v Mod" in text(club.board)


async def test_a_barred_winner_does_not_stay_on(club):
    club.quick_deals()
    await club.duel(**QUICK)
    await club.cy.tap(club.board, "We got next")
    await club.mod.fill(await club.mod.slash("moderate", member=club.ana), "Bar", "cheating")
    await club.ana.move()
    await club.ana.move()
    assert "*free seat* v Cy" in text(club.board)


async def test_a_pastime_has_a_line_too(club):
    await club.ana.slash("war", against="friends")
    await club.ben.tap(club.board, "Join")
    await club.ana.tap(club.board, "Start")
    await club.cy.tap(club.board, "We got next")
    await club.ana.tap(club.board, next(each for each in labels(club.board) if "out" in each))
    assert club.pinged(club.board) == [club.cy.id] and "War" in text(club.board)


async def test_the_next_table_is_opened_once_though_the_bot_stops_before_it_is_put_away(club):
    club.quick_deals()
    await club.duel(**QUICK)
    await club.cy.tap(club.board, "We got next")
    await wins(club, club.ana)
    club.sql("UPDATE tables SET put_away = FALSE, due = 0 WHERE id = 1")
    await club.restart()
    assert club.in_use() == [2]
    club.sql("DELETE FROM tables WHERE id = 2")
    club.sql("UPDATE tables SET put_away = FALSE, due = 0 WHERE id = 1")
    await club.restart()
    assert club.in_use() == [3] and club.pinged(club.board) == [club.cy.id]
