"""What goes wrong in the bot or on its disk, and how a table lives through it."""

import asyncio
import sqlite3

import discord
import pytest

from dominoes_bot.games.line import view as line_view
from dominoes_bot.model.table import Stage
from dominoes_bot.store import sqlite
from dominoes_bot.tables import play
from dominoes_bot.tables.live import Live
from dominoes_bot.tables.refusals import Refused
from tests.chat.displays.test_faults import without_board_token
from tests.members import labels, moves, text


async def test_a_picture_that_fails_to_draw_becomes_text(club, monkeypatch):
    club.expects_errors = True
    monkeypatch.setattr(line_view, "draw_board", lambda *_: 1 / 0)
    first, _ = await club.duel()
    assert not club.board.attachments
    assert "Open ends: Left" in text(club.board)
    assert moves(first.hand)


@pytest.mark.parametrize("trouble", ["locked", "full"])
async def test_a_move_that_cannot_be_saved_is_refused_whole(club, trouble, monkeypatch):
    club.expects_errors = True
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.01)
    first, _ = await without_board_token(club)
    before, other = club.table, sqlite3.connect(club.database, isolation_level=None)
    if trouble == "locked":
        other.execute("BEGIN IMMEDIATE")
    else:
        # SQLite's own "disk is full", raised at the log, after the table's row has been written.
        other.executescript(
            "CREATE TABLE ballast (weight); CREATE TRIGGER heavy AFTER INSERT ON events"
            " BEGIN INSERT INTO ballast VALUES (zeroblob(1000000)); END"
        )
        await club.bot.store.database.write(lambda db: db.run("PRAGMA max_page_count=1"))

    assert "nothing changed" in text(await first.move())
    assert club.table.state is before.state
    assert (await club.stored(before.id)).state == before.state
    assert (await club.stored(before.id)).turn == before.turn

    other.execute("ROLLBACK" if trouble == "locked" else "DROP TRIGGER heavy")
    other.close()
    await first.move()
    assert (await club.stored(before.id)).state == club.table.state != before.state


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 2, 0), (2, 0, 1)])
async def test_last_tile_resignation_and_time_out_together_give_one_result(club, order):
    await club.duel(game="block", target=25)
    await club.skip_ahead()

    def winning_move(table):
        game = table.game
        for seat in game.to_act:
            return next(
                (n for n, m in enumerate(game.moves(seat)) if game.play(seat, m).winners), None
            )
        return None

    table, change = club.table, club.bot.tables.change
    (seat,) = table.awaited
    user_id = table.seats[seat].user_id
    steps = [
        (play.pick, user_id, table.turn, winning_move(table)),
        (play.resign, user_id),
        (lambda table, now: play.time_out(table.with_seat(seat, strikes=2), now),),
    ]
    outcomes = await asyncio.gather(
        *(change(table.id, *steps[n]) for n in order), return_exceptions=True
    )
    await club.env.settle()

    assert [isinstance(outcome, Refused) for outcome in outcomes] == [False, True, True]
    final = await club.stored(table.id)
    assert (final.stage, final.ending) == (
        Stage.FINISHED,
        [None, "resignation", "forfeit"][order[0]],
    )
    shown = text(await club.ana.slash("leaderboard"))
    assert shown.count("1 win, 0 losses") == shown.count("0 wins, 1 loss") == 1


async def test_an_unknown_button_gets_an_answer(club):
    view = discord.ui.View().add_item(discord.ui.Button(label="Odd", custom_id="from-the-future:1"))
    view.add_item(discord.ui.Button(label="Lost", custom_id="hand:999")).stop()
    message = await club.bot.get_partial_messageable(club.channel.id).send("?", view=view)
    assert "don't know that button" in text(await club.ana.tap(message, "Odd"))
    assert "no record" in text(await club.ana.tap(message, "Lost"))


async def test_a_computer_that_fails_once_moves_later(club, monkeypatch):
    club.expects_errors = True
    await club.ana.slash("vs-bot")
    with monkeypatch.context() as broken:
        broken.setattr(Live, "_choose", lambda *_: 1 / 0)
        await club.ana.move()
    assert "Dotty is thinking" in text(club.ana.hand)
    await club.wait(16)
    assert moves(club.ana.hand)


async def test_a_damaged_table_shuts_out_no_other_and_blocks_no_erasure(club, caplog):
    club.expects_errors = True
    await club.ana.slash("vs-bot")
    await club.ben.slash("vs-bot")
    damage = "UPDATE events SET data='[6|6]' WHERE table_id=1"
    club.sql(damage)
    await club.restart()
    assert "no record" in text(await club.ana.tap(club.ana.hand, "More"))
    assert "Resign" in labels(await club.ben.tap(club.ben.hand, "More"))
    assert "6|6" not in caplog.text
    await club.run(club.forget(club.ana))
    assert club.sql("SELECT name FROM players WHERE user_id IS NOT NULL") == [("Ben",)]
