"""What each release after the first stored must open, whole, too."""

import shutil
from pathlib import Path

import pytest

from dominoes_bot.club.records import match_record
from dominoes_engine import catalogue
from tests.released.files import LATER, lines, standing
from tests.standin import audit
from tests.standin.stored import opened


@pytest.mark.parametrize("folder", LATER, ids=lambda folder: folder.name)
async def test_its_tables_records_and_standings_are_as_they_were(folder, tmp_path):
    path, records = Path(shutil.copy(folder / "club.db", tmp_path)), lines("club", folder)
    async with opened(path) as store:
        for then in lines("tables", folder):
            assert standing(await store.tables.load(then["id"])) == then
        for record in records:
            table = await store.tables.load(record["id"])
            assert match_record(table, await store.tables.log(table)).items() >= record.items()
        before = audit.standings(path)
        await store.recounts.everything()
        assert audit.standings(path) == before and all(before)
    assert [list(catalogue.replay(each).winners) for each in records] == lines("winners", folder)
