"""Making an earlier state of the database safe to serve, so that nothing is used or won twice.

A database has gone back when it lacks things that happened, as a restored backup does. Meanwhile
players may have seen a shuffle's secret, and Discord may hold buttons for tables that it never had.
"""

from collections.abc import Collection
from datetime import UTC, datetime
from pathlib import Path
from secrets import token_hex

from dominoes_bot.club.calendar import today
from dominoes_bot.model.seat import Ending
from dominoes_bot.store import copying, last_commit, provenance, stamp
from dominoes_bot.store.db import Db, listed
from dominoes_bot.store.stamp import Stamp

OPEN = "stage NOT IN ('finished', 'closed')"
# This marks a table as changed, and as due at once, so that its messages are sent again.
_CHANGED = "revision = revision + 1, version = version + 1, shown = FALSE, due = 0"

# Buttons in Discord hold the ids of these rows, and an old button must never find a new row.
_ON_BUTTONS = "tables", "nights", "seasons", "scorepads"
_NUMBERS_BEGAN = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
_NUMBERS_A_SECOND = 10  # more tables than any host opens

# No more than these can be lost between two stamps. A wider gap is to another database's numbers.
_MOST_TABLES_LOST = 100
_MOST_TURNS_LOST = 10_000


async def has_gone_back(db: Db, home: Path, at_discord: Stamp | None = None) -> bool:
    """Tell whether things may have happened that this database does not know of.

    A copy is taken to have gone back, unless Discord's stamp shows that nothing came after it.
    """
    known = await provenance.read(db)
    if known.moved or await last_commit.any_lost(db, home):
        return True
    if not at_discord:
        return known.is_copy
    own = await stamp.read(db)
    is_whole = at_discord.is_final and at_discord == own
    return at_discord.at > own.at or (known.is_copy and not is_whole)


async def whole_until(db: Db, now: float) -> float:
    """Give the time up to which a database that has passed `has_gone_back` has lost nothing."""
    stamped = (await stamp.read(db)).at
    if not stamped:  # it is new, newly upgraded or newly made safe, so it begins from here
        return now
    return max(stamped, (await provenance.read(db)).went_back)


async def lacks_turn(db: Db, table_id: int, turn: int) -> bool:
    """Tell whether a turn that a message shows is one that the database has lost."""
    last = await db.last_number("tables")
    if table_id > last:
        return table_id - last <= _MOST_TABLES_LOST
    query = f"SELECT turn FROM tables WHERE id = :id AND {OPEN} AND NOT practice"
    stored = await db.value(query, id=table_id)
    return stored is not None and 0 < turn - stored <= _MOST_TURNS_LOST


async def make_safe(db: Db, now: float, untouched: Collection[int] = ()) -> int:
    """Retire every secret and number that may have been used since.

    `untouched` names the open tables at which nothing is known to have happened since.
    Returns how many games under way no longer count.
    """
    in_doubt = f"{OPEN} AND id NOT IN ({listed([0, *untouched])})"
    await _seal_afresh(db, in_doubt)
    # The rest of such a game is dealt by chance, as its secret may have been shown.
    # Its turn gets a new number too, so that no button from the lost turns makes a move.
    dealt = await db.run(
        f"""UPDATE tables SET practice = TRUE, secret = NULL, salts = '[]', turn = :turn, {_CHANGED}
            WHERE {in_doubt} AND turn > 0 RETURNING id, night_id""",
        turn=_unused_number(now),
    )
    # A night needs a result that counts, so it deals that match again.
    await close(db, [table_id for table_id, night_id in dealt if night_id])
    await db.run("DELETE FROM pledges")  # the secrets promised for people's next matches
    await db.run("DELETE FROM searches")  # whose people may have been seated or gone since
    await db.run("DELETE FROM daily_deals WHERE day >= :day", day=today(now))
    await _number_afresh(db, now)
    await stamp.begin_afresh(db)
    await db.run("UPDATE provenance SET moving = FALSE, moved = NULL, went_back = :now", now=now)
    return len(dealt)


async def last_numbers(db: Db) -> list[int]:
    """List the highest of each kind of number that buttons hold."""
    return [await db.last_number(name) for name in _ON_BUTTONS]


async def _number_afresh(db: Db, now: float) -> None:
    for name in copying.NUMBERED:
        number = await db.last_number(name) + 1
        if name in _ON_BUTTONS:
            number = max(number, _unused_number(now))
        await db.number_from(name, number)


def _unused_number(now: float) -> int:
    """Give a number above any that can have been used, by counting faster than tables open."""
    return max(1, int((now - _NUMBERS_BEGAN) * _NUMBERS_A_SECOND))


async def close(db: Db, table_ids: Collection[int]) -> None:
    await db.run(
        f"""UPDATE tables SET stage = 'closed', ending = :ending, practice = TRUE, {_CHANGED}
            WHERE {OPEN} AND id IN ({listed(table_ids)})""",
        ending=Ending.RESTORED,
    )


async def _seal_afresh(db: Db, which: str) -> None:
    """Give a new shuffle secret to each undealt table among those that `which` selects."""
    undealt = await db.run(f"SELECT id FROM tables WHERE {which} AND turn = 0 AND secret != ''")
    await db.run_each(
        f"UPDATE tables SET secret = :secret, {_CHANGED} WHERE id = :id",
        ({"id": table_id, "secret": token_hex(16)} for (table_id,) in undealt),
    )
