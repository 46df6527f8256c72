"""Tables of three and four: the lobby, computers in seats, leaving, and a server's settings."""

from tests.members import Member, held, items, labels, moves, seen, text


async def test_a_lobby_shows_the_rules_in_force_and_seats_people_and_computers(club):
    lobby = await club.ana.slash("table", game="block", hand_size=6, spinner=True)
    assert "6 tiles each · with a spinner" in text(lobby)
    assert "Each player gets 6 tiles" in text(
        await club.cy.tap(await club.cy.tap(lobby, "Rules"), "All the rules")
    )
    await club.ben.tap(lobby, "Join")
    await club.cy.tap(club.board, "Join")
    await club.ben.tap(club.board, "Leave")
    await club.ana.pick(club.board, "Seat 2: Easy")
    assert "`1` Ana\n`2` Pip · Easy\n`3` Cy\n*1 free seat*" in text(club.board)

    await club.ana.tap(club.board, "Start")
    assert len(club.table.seats) == 3
    assert held(club.ana.hand)
    assert held(club.cy.hand)
    assert not club.ben.private()


async def test_people_choose_sides_and_computers_fill_the_rest(club):
    lobby = await club.ana.slash("table", game="jamaican")
    assert "dozens of hands" in text(lobby)
    await club.ben.tap(lobby, "Join side 2")
    await club.ben.tap(club.board, "Join side 1")
    assert "no free seat" in text(await club.cy.tap(club.board, "Join side 1"))
    await club.ana.tap(club.board, "Start")
    assert "Ana and Ben 0, Dotty and Ivory 0, to 6" in seen(club.board)


async def test_a_computer_gives_way_to_a_person_and_can_be_removed(club):
    await club.ana.slash("table", hand_size=10)
    await club.ana.pick(club.board, "Seat 2: Hard")
    await club.ana.pick(club.board, "Seat 2: remove")
    await club.ana.pick(club.board, "Seat 2: Easy")
    assert "haven't joined" in text(await club.cy.pick(club.board, "Seat 2: remove"))
    await club.ben.tap(club.board, "Join")
    assert "`2` Ben\n\n" in text(club.board)
    assert "no free seat" in text(await club.cy.tap(club.board, "Join"))


async def test_a_deal_that_is_impossible_is_refused_with_the_reason(club):
    answer = await club.ana.slash("table", game="partners", hand_size=8)
    assert "1 to 7 tiles each, not 8" in text(answer)


async def test_an_absent_host_does_not_strand_the_lobby(club):
    await club.ana.slash("table")
    await club.ben.tap(club.board, "Join")
    assert "The host starts" in text(await club.ben.tap(club.board, "Start"))
    await club.wait(121)
    await club.ben.tap(club.board, "Start")
    assert labels(club.board) == ["My hand", "We got next"]


async def test_the_lobby_passes_on_when_the_host_leaves_and_closes_when_empty(club):
    await club.ana.slash("table")
    await club.ben.tap(club.board, "Join")
    await club.ana.tap(club.board, "Leave")
    assert "**Ben** presses Start" in text(club.board)
    await club.ben.slash("resign")
    assert "called it off" in text(club.board)


async def test_an_unused_lobby_lapses(club):
    await club.ana.slash("table")
    await club.wait(15 * 60 + 1)
    assert "lapsed" in text(club.board)


async def test_the_computer_takes_a_resigned_seat_and_resigning_is_a_loss(club):
    ana, ben, cy, di = await club.seat_four(game="partners", target=25)
    await ben.tap(await ben.slash("resign"), "Resign")
    assert "Ben resigned; the computer plays on" in text(club.board)
    assert "no game in this channel" in text(await ben.slash("hand"))
    assert not held(await ben.tap(club.board, "My hand"))
    await club.play_out(ana, cy, di, restart_at=2)

    standings = text(await ben.slash("leaderboard"))
    assert "**Ben** (you) · 0 wins, 1 loss" in standings
    assert standings.count("1 win,") == (1 if "**Di wins!" in text(club.board) else 2)


async def test_vs_bot_seats_a_computer_as_partner(club):
    await club.ana.slash("vs-bot", game="puerto-rican", target=25)
    assert "Ana and Ivory 0" in seen(club.ana.hand)
    await club.finish_off(club.ana)
    await club.ana.tap(club.ana.hand, "Rematch")
    assert "Ana and Ivory 0" in seen(club.ana.hand)
    assert moves(club.ana.hand)


async def test_moderators_set_the_default_game_house_rules_and_clock(club):
    assert "for moderators" in text(await club.ana.slash("settings"))
    panel = await club.mod.choose(await club.mod.slash("settings"), "all-fives")
    await club.mod.pick(panel, "1 hour")
    await club.mod.slash("settings", target=75, spinner=False)
    assert "not 3" in text(await club.mod.slash("settings", target=3))
    await club.restart()

    challenge = await club.ana.slash("challenge", opponent=club.ben)
    assert "All Fives to 75 · no spinner\n1 hour a turn" in text(challenge)
    assert "first to 75" in text(await club.ana.slash("rules"))
    other = await club.ana.slash("challenge", opponent=club.cy, game="draw")
    assert "Draw dominoes to 100\n" in text(other)


async def test_moderators_choose_where_games_may_start(club):
    games = club.server.create_text_channel("games")
    panel = await club.mod.slash("settings")
    await club.mod.actor.select(panel, [games], custom_id=items(panel)[3].custom_id)
    assert f"games start in {games.mention}" in text(await club.ana.slash("vs-bot"))
    assert moves(await Member(club, club.ana.actor, games).slash("vs-bot"))

    await club.mod.actor.select(panel, [], custom_id=items(panel)[3].custom_id)
    assert moves(await club.ana.slash("vs-bot"))


async def test_people_change_sides_in_a_full_lobby(club):
    lobby = await club.ana.slash("table", game="partners")
    for member, side in ((club.ben, 2), (club.cy, 1), (club.di, 2), (club.ana, 2)):
        assert club.board.id == lobby.id
        await member.tap(lobby, f"Join side {side}")
    assert "**Ana** and **Di** have changed places" in text(club.board)
    await club.ana.tap(lobby, "Start")
    assert [seat.person.name for seat in club.table.seats] == ["Di", "Ben", "Cy", "Ana"]


async def test_a_partner_is_named_until_the_first_move(club):
    await club.ana.slash("vs-bot", game="partners")
    assert "Your partner is **Ivory**." in text(club.ana.hand)
    await club.until_choice(club.ana)
    await club.ana.move()
    assert "Your partner" not in text(club.ana.hand)


async def test_a_latecomer_is_offered_the_next_game_or_their_own(club):
    await club.duel()
    told = await club.cy.tap(club.board, "My hand")
    assert labels(told) == ["Start your own game", "We got next"]
    await club.cy.tap(told, "We got next")
    assert "Next: Cy" in text(club.board)
