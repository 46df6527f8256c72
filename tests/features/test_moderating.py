"""Voiding results, and barring members."""

from dominoes_bot.app import ROUTES
from dominoes_bot.chat.routes import Routes
from dominoes_bot.ui import actions
from dominoes_bot.ui.screen import Private
from tests.members import labels, moves, text
from tests.postgres import on_both

BOARDS = "standings", "ratings"


async def void(club, number, label="Void", by=None):
    mod = by or club.mod
    return await mod.fill(await mod.slash("moderate", result=number), label, "*two* accounts")


def boards(club):
    return [sorted(rows) for rows in club.dump(*BOARDS)]


async def test_a_voided_result_is_as_if_never_played_and_can_be_restored(club):
    await club.finish(club.ana, club.ben, rated=True)
    without = boards(club)
    await club.finish(club.ben, club.ana, rated=True)
    assert "Result 2" in text(club.board)
    whole = boards(club)

    note = await void(club, 2)
    assert not note.flags.ephemeral and "**Mod** voided result 2" in text(note)
    assert r"Reason: \*two\* accounts" in text(note)
    assert boards(club) == without != whole
    assert "Voided" in text(await club.ben.slash("history"))
    assert "you 0, them 1" in text(await club.ben.slash("stats", player=club.ana))
    assert [each.get("voided") for each in await club.records()] == [None, True]

    await void(club, 2, "Restore")
    assert boards(club) == whole


async def test_a_recount_that_a_kill_cut_off_is_finished_at_the_next_start(club):
    await club.finish(club.ana, club.ben)
    await club.run(club.bot.store.sanctions.void(await club.stored(1), True, now=0))
    assert any(boards(club))
    await club.restart()
    assert not any(boards(club)) and club.sql("SELECT recounts_due FROM servers") == [(0,)]


async def test_nobody_voids_their_own_loss_or_another_servers_result(club):
    await club.finish(club.ana, club.mod)
    assert "moderators" in text(await club.ana.slash("moderate"))
    own = await club.mod.slash("moderate", result=1)
    assert "your own favour" in text(await club.mod.tap(own, "Void"))
    club.sql("INSERT INTO servers (id) VALUES (5)")
    club.sql("UPDATE tables SET server_id = 5")
    assert "no result 1" in text(await club.mod.slash("moderate", result=1))


async def test_a_barred_member_is_off_the_boards_and_the_tables_until_readmitted(club):
    await club.finish(club.ana, club.ben)
    await club.cy.slash("night")
    await club.ana.tap(club.board, "Enter")
    night = club.board
    await club.mod.fill(await club.mod.slash("moderate", member=club.ana), "Bar", "cheating")
    assert "barred **Ana**" in text(club.board) and "Ana" not in text(club.cy.again(night))
    assert "Ana" not in text(await club.ben.slash("leaderboard"))
    await club.run(club.bot.store.recounts.everything())
    assert "Ana" not in text(await club.ben.slash("leaderboard"))
    lobby = await club.ben.slash("table")
    for refusal in (
        await club.ana.slash("vs-bot"),
        await club.ana.tap(lobby, "Join"),
        await club.ana.tap(night, "Enter"),
    ):
        assert "barred you" in text(refusal)

    await club.mod.fill(await club.mod.slash("moderate", member=club.ana), "Readmit", "sorry")
    assert "`1` **Ana**" in text(await club.ben.slash("leaderboard"))


async def test_a_new_button_is_refused_to_the_barred_unless_it_says_otherwise(club, monkeypatch):
    routes = Routes()

    @routes.button(actions.AllCommands)
    async def new_feature(context, action):
        await context.reply.show(Private, "Welcome")

    monkeypatch.setitem(ROUTES.buttons, actions.AllCommands, routes.buttons[actions.AllCommands])
    await club.finish(club.ana, club.ben)
    await club.mod.fill(await club.mod.slash("moderate", member=club.ana), "Bar", "cheating")
    for member, answer in ((club.ana, "barred you"), (club.ben, "Welcome")):
        assert answer in text(await member.tap(await member.slash("help"), "All commands"))


async def test_someone_who_has_left_is_taken_off_the_boards_until_they_are_back(club):
    await club.finish(club.ana, club.ben)
    everyone = await club.mod.tap(await club.mod.slash("moderate"), "Everyone who has played")
    member = await club.mod.pick(everyone, "Ana")
    assert labels(member) == ["Bar", "Take off the boards", "Back"]
    await club.mod.fill(member, "Take off the boards", "left")
    assert "Ana" not in text(await club.ben.slash("leaderboard"))
    assert "`1` **Ana**" in text(await club.ana.slash("leaderboard"))


async def test_a_voided_pastime_gives_up_its_best(club):
    await club.ana.slash("concentration")
    while not (await club.stored(1)).over:
        grid, left = club.table.game.grid, [move.index for move in club.table.game.moves(0)]
        pair = [n for n in left if grid[n].pips == grid[left[0]].pips][:2]
        for index in pair:
            await club.ana.tap(club.ana.hand, f"{index + 1:02}")
    await club.ana.tap(await club.ana.slash("leaderboard"), "Post to channel")
    assert "**Ana** · 10 turns" in text(club.board)
    await void(club, 1)
    assert club.dump("bests") == [[]]


async def bar(club, member, ruling="Bar"):
    await club.mod.fill(await club.mod.slash("moderate", member=member), ruling, "why")


async def test_a_bar_empties_every_place_that_is_still_waiting(club):
    await club.duel()
    playing = club.board
    await club.cy.tap(playing, "We got next")
    lobby = await club.di.slash("table")
    await club.cy.tap(lobby, "Join")
    challenge = await club.mod.slash("challenge", opponent=club.cy)

    await bar(club, club.cy)
    assert "declined" in text(club.mod.again(challenge))
    assert not club.bot.tables.live_with(club.cy.id) and "Cy" not in text(club.mod.again(lobby))


async def test_the_barred_cannot_be_invited_by_any_route_but_may_finish_a_game(club):
    await club.duel()
    await bar(club, club.ben)
    await club.concede(club.ana, [club.ana, club.ben])
    result = club.board
    for refusal in (
        await club.ana.tap(result, "Rematch"),
        await club.ana.slash("challenge", opponent=club.ben),
    ):
        assert "They are barred" in text(refusal)
    assert club.board.id == result.id


@on_both
async def test_a_bar_needs_no_record_and_outlasts_forget_me_as_a_hash(club):
    await club.mod.slash("moderate", member=club.ana)
    assert str(club.ana.id) not in str(club.dump())
    await bar(club, club.ana)
    await club.run(club.forget(club.ana))
    await club.restart()

    assert "barred you" in text(await club.ana.slash("vs-bot"))
    assert "They are barred" in text(await club.ben.slash("challenge", opponent=club.ana))
    assert str(club.ana.id) not in str(club.dump()) and "Ana" not in str(club.dump())

    await bar(club, club.ana, "Readmit")
    assert moves(await club.ana.slash("vs-bot")) and club.dump("bars") == [[]]
