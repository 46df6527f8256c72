"""Daily copies, and what restoring one must not bring back."""

import pytest

from dominoes_bot.store import Store, StoreError, backups, files


async def pledged(path, secret):
    store = Store(path, {})
    await store.open()
    kept = await store.players.pledge(1, secret)
    await store.close()
    return kept


async def test_a_secret_that_may_have_been_revealed_since_is_not_restored(tmp_path):
    path = tmp_path / "dominoes.db"
    assert [await pledged(path, each) for each in ("old", "other")] == ["old", "old"]
    await backups.restore(path, await backups.take_if_due(path, kept=1))
    assert await pledged(path, "new") == "new"


async def test_the_daily_backup_does_not_wait_for_one_made_by_hand(tmp_path):
    await files.prepare(path := tmp_path / "dominoes.db")
    with files.backing_up(path, tmp_path, wait=True), pytest.raises(StoreError):
        await backups.take_if_due(path, kept=1)
    assert await backups.take_if_due(path, kept=1) == backups.latest(path)
