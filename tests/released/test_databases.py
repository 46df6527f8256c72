"""What the first release stored must open, whole, in every later one."""

import shutil
from pathlib import Path

import pytest

from dominoes_bot.model.club import Ranking
from dominoes_bot.model.shards import Shards
from dominoes_bot.store import Store, bests, club, players, servers, standings, tables
from dominoes_bot.tables import play
from dominoes_bot.views import table as views
from tests.released.files import FOLDER, TABLES

SERVER = 1456074443980800003
ANA, BEN, CY = range(1456074443980800007, 1456074443980800010)


@pytest.fixture
def store(tmp_path):
    store = Store(Path(shutil.copy(FOLDER / "small.db", tmp_path)))
    yield store
    store.close()


def test_its_games_in_progress_carry_on_from_their_old_buttons(store):
    live = store.peek(tables.in_use, Shards())
    assert [(table.setup.game, table.logged) for table in live] == [
        ("castle-rock", 2),
        ("concentration", 2),
        ("math", 2),
        ("family-draw", 6),
    ]
    assert all(views.hand(table, 0).rows for table in live)
    # Ana's 4|3 was sent with the id move:9:5:1.
    played = play.pick(live[-1], 0, ANA, turn=5, choice=1)
    assert (played.id, str(played.unlogged[0].tile)) == (9, "4|3")


async def test_its_standings_bests_and_choices_are_kept(store):
    def ratings():
        board = store.peek(club.leaderboard, SERVER, ANA, Ranking("rating", "block"), 0)
        return [(row.person.user_id, row.wins, row.rating.shown) for row in board.rows]

    assert ratings() == [(BEN, 1, 1524), (ANA, 0, 1476)]
    assert await store.write(standings.recount) == 4
    assert ratings() == [(BEN, 1, 1524), (ANA, 0, 1476)]
    assert len(store.peek(bests.variants, SERVER, "war", 5)) == 1
    chosen = store.peek(servers.settings, SERVER)
    assert (chosen.house, chosen.clock) == ({"target": 75}, 3600)
    assert not store.peek(players.preferences, CY).pings


def test_every_table_opens_as_it_was_left(tmp_path):
    store = Store(Path(shutil.copy(FOLDER / "club.db", tmp_path)))
    for number, then in TABLES.items():
        table = store.peek(tables.load, number)
        assert (table.setup.game, table.stage) == (then["game"], then["stage"])
        assert [s.person.name if s.person else s.level for s in table.seats] == then["seats"]
        assert (table.state and list(table.game.scores)) == then.get("scores")
        assert views.board(table).cards
    store.close()
