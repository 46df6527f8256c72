"""The schema on PostgreSQL: which version it is, and upgrading it."""

from importlib.resources import files

from dominoes_bot.store.errors import NotOurs, StoreError, Unfit
from dominoes_bot.store.postgres import FINGERPRINT, PostgresDb


def migrations() -> dict[int, str]:
    """Give each script, keyed by the version that it makes. The versions match SQLite's."""
    found = (files("dominoes_migrations") / "postgres").iterdir()
    return dict(sorted((int(each.name[:4]), each.read_text("utf-8")) for each in found))


async def version(db: PostgresDb, name: str) -> int:
    query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    tables = {table for (table,) in await db.run(query)}
    if not tables:
        return 0
    if not {"schema_version", "seats"} <= tables:
        raise NotOurs(f"{name} is another program's database; check DOMINOES_DATABASE_URL")
    # pg_restore adds the foreign keys last, when all the rows are in.
    if not await db.row(
        "SELECT 1 FROM pg_constraint WHERE conrelid = CAST('seats' AS regclass) AND contype = 'f'"
    ):
        raise StoreError(
            f"{name} is only partly restored. Let that finish, or restore into an empty database"
        )
    found = int(await db.value("SELECT max(version) FROM schema_version"))
    if found > max(migrations()):
        raise Unfit(f"The database {name} is from a newer dominoes-bot; upgrade to use it")
    return found


async def migrate(db: PostgresDb, current: int) -> None:
    """Apply the later scripts, within the caller's transaction."""
    scripts = {number: script for number, script in migrations().items() if number > current}
    if not scripts:
        return
    before = await db.fingerprint() if current else ""
    for number, script in scripts.items():
        await db.script(f"{script}; UPDATE schema_version SET version = {number}")
    # Upgrading changes the fingerprint, and must neither hide a restore nor look like one.
    await db.run(
        f"UPDATE provenance SET fingerprint = {FINGERPRINT} WHERE fingerprint IN ('', :before)",
        before=before,
    )
    # An older process that was cut off meanwhile must not find its claim and carry on.
    await db.run("DELETE FROM claims")
