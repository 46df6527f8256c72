"""What a stored table keeps."""

from dataclasses import replace

import pytest

from dominoes_bot.games import KINDS, line
from dominoes_bot.store import StoreError
from dominoes_engine.line import GAMES
from dominoes_engine.line.rules import Award
from tests.members import seen, text
from tests.postgres import on_both

pytestmark = on_both


async def test_changing_a_games_rules_leaves_a_stored_match_as_it_was(club, monkeypatch):
    await club.duel(target=25)
    await club.finish_off(club.ana, club.ben)
    await club.duel()
    before, records = [await club.stored(number) for number in (1, 2)], await club.records()

    changed = replace(
        GAMES["draw"], deals=((3, 4),), draws=False, award=Award.ALL_HANDS, targets=range(200, 300)
    )
    monkeypatch.setitem(KINDS, "draw", line.kind_of(changed))
    await club.restart()

    assert [(await club.stored(table.id)).state for table in before] == [t.state for t in before]
    assert await club.records() == records
    assert "Pile" in seen(club.board)
    assert "takes 3 players" in text(await club.cy.slash("vs-bot", players=2))


async def test_a_change_to_an_older_revision_is_refused(club):
    first, _ = await club.duel()
    older = club.table
    await first.move()
    with pytest.raises(StoreError, match="changed or deleted"):
        await club.bot.store.tables.update(older, replace(older, turn=99))
    assert (await club.stored(older.id)).turn == club.table.turn


async def test_a_finished_log_is_packed_and_reads_the_same(club):
    await club.duel(target=25)
    await club.concede(club.ana, [club.ana, club.ben], rated=True)
    assert club.sql("SELECT count(*) FROM events") == [(0,)]
    assert (await club.stored(1)).game.results
    club.sql("UPDATE logs SET packed = substr(packed, 1, 30)")
    club.expects_errors = True
    assert await club.bot.store.tables.damaged() == [1]
