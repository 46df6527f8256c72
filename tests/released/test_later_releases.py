"""What each release after the first stored must open, whole, too."""

import shutil
from pathlib import Path

import pytest

from dominoes_bot.club.records import match_record
from dominoes_bot.model.kind import HouseRules
from dominoes_engine import catalogue
from tests.hosting.host import put_release
from tests.postgres import on_both
from tests.released.files import LATER, as_exported_now, lines, standing
from tests.standin import audit
from tests.standin.stored import opened


@pytest.mark.parametrize("folder", LATER, ids=lambda folder: folder.name)
async def test_its_tables_records_and_standings_are_as_they_were(folder, tmp_path):
    path, records = Path(shutil.copy(folder / "club.db", tmp_path)), lines("club", folder)
    async with opened(path) as store:
        for then in lines("tables", folder):
            assert standing(await store.tables.load(then["id"])) == then
        for record in map(as_exported_now, records) if folder.name == "1.1.0" else records:
            table = await store.tables.load(record["id"])
            assert match_record(table, await store.tables.log(table)).items() >= record.items()
        before = audit.standings(path)
        await store.recounts.everything()
        assert audit.standings(path) == before and all(before)
    assert [list(catalogue.replay(each).winners) for each in records] == lines("winners", folder)


@on_both
async def test_house_rules_seasons_and_streaks_of_schema_10_carry_on(address):
    await put_release("1.1.0", address)
    [(server,)] = audit.ask(address, "SELECT id FROM servers")
    for statement in (
        """UPDATE servers SET settings = '{"game": "block", "house": {"target": 50}}'""",
        """INSERT INTO preferences (user_id, text_mode, pings, game, house) VALUES
           (1, FALSE, TRUE, 'jamaican', '{"reset": false}'), (2, FALSE, TRUE, NULL, '{}')""",
        f"INSERT INTO seasons VALUES (1, {server}, 'Winter', 0, 1)",
        "UPDATE results SET season = 's1'",
    ):
        audit.ask(address, statement)

    async with opened(address) as store:
        assert store.servers.settings(server).houses == {"block": HouseRules(target=50)}
        assert (await store.players.preferences(1)).houses == {"jamaican": HouseRules(reset=False)}
        assert (await store.players.preferences(2)).houses == {}

    def rows(query):
        return sorted(map(tuple, audit.ask(address, query)))

    ratings = "SELECT player_id, game, rating, matches FROM"
    assert rows(f"{ratings} season_ratings") == rows(f"{ratings} ratings") != []
    assert rows("SELECT game, day FROM streak_days") == [("daily", "2026-01-01")] * 2
