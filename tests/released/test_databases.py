"""What the first release stored must open, whole, in every later one."""

import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest

from dominoes_bot.chat.views import table as views
from dominoes_bot.chat.views.hand import hand
from dominoes_bot.features.standings.model import Ranking
from dominoes_bot.features.standings.store import Boards
from dominoes_bot.games import KINDS
from dominoes_bot.model.kind import HouseRules
from dominoes_bot.model.shards import Shards
from dominoes_bot.store import Store
from dominoes_bot.tables import play
from dominoes_engine.line import GAMES
from tests.released.files import FOLDER, TABLES

SERVER = 1456074443980800003
ANA, BEN, CY = range(1456074443980800007, 1456074443980800010)


@asynccontextmanager
async def opened(file, folder):
    store = Store(Path(shutil.copy(file, folder)), KINDS)
    try:
        await store.open()
        yield store
    finally:
        await store.close()


@pytest.fixture
async def store(tmp_path):
    async with opened(FOLDER / "small.db", tmp_path) as store:
        yield store


@pytest.fixture
async def club_store(upgraded_file, tmp_path):
    async with opened(upgraded_file, tmp_path) as store:
        yield store


async def test_its_games_in_progress_carry_on_from_their_old_buttons(store):
    live = [await store.tables.load(n) for n in sorted(await store.open_tables.due(Shards(), 0))]
    assert [(table.kind.key, table.stored.events) for table in live] == [
        ("castle-rock", 2),
        ("concentration", 2),
        ("math", 2),
        ("family-draw", 6),
    ]
    assert all(hand(table, 0).rows for table in live)
    # Ana's 4|3 was sent with the id move:9:5:1.
    played = play.pick(live[-1], 0, ANA, turn=5, choice=1)
    assert (played.id, str(played.stored.unsaved[0].tile)) == (9, "4|3")


async def test_its_standings_bests_and_choices_are_kept(store):
    async def ratings():
        board = await Boards(store.database).leaderboard(SERVER, ANA, Ranking("rating", "block"), 0)
        return [(row.person.user_id, row.wins, row.rating.shown) for row in board.rows]

    assert await ratings() == [(BEN, 1, 1524), (ANA, 0, 1476)]
    assert await store.recounts.everything() == 4
    assert await ratings() == [(BEN, 1, 1524), (ANA, 0, 1476)]
    assert len(await Boards(store.database).variants(SERVER, KINDS["war"])) == 1
    chosen = store.servers.settings(SERVER)
    assert (chosen.house, chosen.clock) == (HouseRules(target=75), 3600)
    assert not (await store.players.preferences(CY)).pings


async def test_every_table_opens_as_it_was_left(club_store):
    for number, then in TABLES.items():
        table = await club_store.tables.load(number)
        assert (table.kind.key, table.stage) == (then["game"], then["stage"])
        assert [s.person.name if s.person else s.level for s in table.seats] == then["seats"]
        assert (table.state and list(table.game.scores)) == then.get("scores")
        assert (board := views.board(table)).cards or board.text


async def test_every_table_has_the_options_that_it_was_given(club_store):
    then = sqlite3.connect(f"{(FOLDER / 'club.db').as_uri()}?immutable=1", uri=True)
    for number, game, asked in then.execute("SELECT id, game, options FROM tables"):
        options = (await club_store.tables.load(number)).setup.options
        if game in GAMES:
            usual_then = {"partner_lead": False} if game == "jamaican" else {}
            assert options == GAMES[game].house(**json.loads(asked), **usual_then)
        else:
            assert json.dumps(KINDS[game].dump(options)) == asked
    then.close()


def rows(path, query):
    with closing(
        sqlite3.connect(f"{path.as_uri()}?{'immutable=1' * (FOLDER in path.parents)}", uri=True)
    ) as db:
        return db.execute(query).fetchall()


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * FROM events",
        "SELECT player_id, against, game, month, wins, losses, points, streak, best_streak,"
        " best_hand FROM standings ORDER BY 1, 2, 3, 4",
        "SELECT player_id, game, mu, sigma, matches FROM ratings",
        "SELECT user_id, text_mode, pings FROM preferences",
        "SELECT id, user_id, name FROM players",
        "SELECT id, player_id, won, place, points, rating FROM results",
        "SELECT player_id, game, variant, table_id, cost, helped, seconds FROM bests"
        " WHERE table_id > 3 ORDER BY 1, 2, 3",
    ],
)
async def test_the_migrations_leave_the_rest_whole(club_store, query):
    assert rows(club_store.database.path, query) == rows(FOLDER / "club.db", query) != []


async def test_each_direct_message_game_moves_to_its_own_player(club_store):
    direct = [await club_store.tables.load(n) for n, then in TABLES.items() if then["direct"]]
    assert len({table.venue.club_id for table in direct}) == 2
    for table in direct:
        assert table.venue.club_id == -table.seats[0].user_id
        assert {best.person.user_id for best in table.afterword.bests} <= {table.seats[0].user_id}


async def test_bests_that_were_never_earned_give_way_to_the_real_ones(club_store):
    early = "SELECT table_id, cost FROM bests WHERE table_id <= 3 ORDER BY 1"
    assert rows(FOLDER / "club.db", early) == [(2, 0), (3, 0)]
    assert rows(club_store.database.path, early) == [(1, 10)]


async def test_a_recount_gives_the_same_bests_standings_and_ratings(club_store):
    def everything():
        names = "bests", "standings", "ratings"
        return [rows(club_store.database.path, f"SELECT * FROM {name}") for name in names]

    before = everything()
    await club_store.database.write(lambda db: db.run("UPDATE bests SET cost = -99"))
    await club_store.recounts.everything()
    assert everything() == before
