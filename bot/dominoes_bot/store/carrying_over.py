"""What a restored backup learns from the database that it replaces."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from dominoes_bot.store import erasure, going_back, sanctions, stamp
from dominoes_bot.store.db import Db, Row
from dominoes_bot.store.going_back import OPEN
from dominoes_bot.store.rows import read_person
from dominoes_bot.store.stamp import Stamp

# A revision alone could be the same by chance, since an earlier restore adds one too.
_PROGRESS = "SELECT id, channel_id, revision, turn, secret FROM tables"
_WISHES = "SELECT server_id, game, user_id FROM call_wishes"
_FINISHED_SEATS = """
    SELECT table_id, seat, opened, user_id FROM tables
    JOIN seats ON table_id = tables.id JOIN players ON players.id = player_id
    WHERE stage = 'finished'
"""


@dataclass(frozen=True)
class Replaced:
    """What the replaced database knows. All is read before any is used, as it may be damaged."""

    open_tables: Sequence[Row]
    ended_tables: Sequence[Row]
    erasures: Sequence[Row]
    nameless_seats: Sequence[Row]
    sanctions: Sequence[Row]
    bars: Sequence[Row]  # on people who have since been erased
    voids: Sequence[Row]
    kept_apart: Sequence[Row]
    call_wishes: Sequence[Row]
    without_pings: Sequence[Row]
    daily_deals: Sequence[Row]
    daily_marks: Sequence[Row]
    stamp: Stamp

    @classmethod
    async def read(cls, db: Db) -> "Replaced":
        return cls(
            open_tables=await db.run(f"{_PROGRESS} WHERE {OPEN}"),
            ended_tables=await db.run(f"{_PROGRESS} WHERE NOT {OPEN}"),
            erasures=await db.run("SELECT mark, at FROM erasures"),
            nameless_seats=await db.run(f"{_FINISHED_SEATS} AND user_id IS NULL"),
            sanctions=await db.run(
                "SELECT * FROM players WHERE sanctioned_at IS NOT NULL AND user_id IS NOT NULL"
            ),
            bars=await db.run("SELECT server_id, mark FROM bars"),
            voids=await db.run(
                "SELECT id, opened, voided, voided_at FROM tables WHERE voided_at IS NOT NULL"
            ),
            kept_apart=await db.run("SELECT user_id, mark FROM kept_apart"),
            call_wishes=await db.run(_WISHES),
            without_pings=await db.run("SELECT user_id FROM preferences WHERE NOT pings"),
            daily_deals=await db.run("SELECT game, day, seed, par FROM daily_deals"),
            daily_marks=await db.run("SELECT mark, day FROM daily_marks"),
            stamp=await stamp.read(db),
        )


@dataclass(frozen=True)
class Carried:
    erasures: int
    sanctions: int
    voids: int


async def grew_from(backup: Db, replaced: Replaced) -> bool:
    """Tell whether the replaced database has the backup's past, which one made by `init` lacks."""
    its_tables = [*replaced.open_tables, *replaced.ended_tables]
    later = {(row["id"], row["channel_id"]) for row in its_tables}
    earlier = await backup.run("SELECT id, channel_id FROM tables")
    return not earlier or any(tuple(row) in later for row in earlier)


async def make_safe_knowing(backup: Db, latest: Replaced, now: float) -> int:
    """Make a backup safe, but spare whatever the latest state shows to be as it was.

    Returns how many games under way no longer count.
    """
    open_now = set(map(tuple, latest.open_tables))
    still_open = await backup.run(f"{_PROGRESS} WHERE {OPEN}")
    untouched = [row["id"] for row in still_open if tuple(row) in open_now]
    uncounted = await going_back.make_safe(backup, now, untouched)
    # Today's deal can stay, since it is known who has had their try.
    await backup.run_each(
        "INSERT INTO daily_deals VALUES (:game, :day, :seed, :par) ON CONFLICT DO NOTHING",
        map(dict, latest.daily_deals),
    )
    await backup.run_each(
        "INSERT INTO daily_marks VALUES (:mark, :day) ON CONFLICT DO NOTHING",
        map(dict, latest.daily_marks),
    )
    await stamp.write(backup, latest.stamp)  # since it carries on from that database
    return uncounted


async def carry_over(backup: Db, replaced: Replaced, now: float) -> Carried:
    """Repeat in the backup what people have decided since, and close the games that ended."""
    ended = {(row["id"], row["channel_id"]) for row in replaced.ended_tables}
    still_open = await backup.run(f"SELECT id, channel_id FROM tables WHERE {OPEN}")
    await going_back.close(backup, [row["id"] for row in still_open if tuple(row) in ended])
    erased_at = {row["mark"]: row["at"] for row in replaced.erasures}
    erased = await erase_again(backup, erased_at, now, await _nameless_since(backup, replaced))
    await _opt_out_again(backup, replaced)
    return Carried(
        erasures=erased,
        sanctions=await _sanction_again(backup, replaced),
        voids=await _void_again(backup, replaced),
    )


async def erase_again(
    backup: Db, erased_at: Mapping[str, float], now: float, unmarked: Collection[int] = ()
) -> int:
    """Erase those with these marks, unless this database saw it done. Count them."""
    done = {row["mark"]: row["at"] for row in await backup.run("SELECT mark, at FROM erasures")}
    oldest = now - erasure.REMEMBERED_FOR
    newer = {mark: at for mark, at in erased_at.items() if at > max(done.get(mark, 0), oldest)}
    everyone = await erasure.everyone(backup) if newer else []
    leaving = {each for each in everyone if erasure.mark_of(each) in newer}.union(unmarked)
    for user_id in leaving:
        await _leave_open_tables(backup, user_id)
        await erasure.erase_person(backup, user_id, now)
    # With their true dates, so that the next restore can tell which backups already have them.
    await erasure.remember(backup, newer)
    return len(leaving)


async def _opt_out_again(backup: Db, replaced: Replaced) -> None:
    """Nobody is called, pinged or paired who has since asked not to be."""
    await backup.run_each(
        "INSERT INTO kept_apart VALUES (:user_id, :mark) ON CONFLICT DO NOTHING",
        map(dict, replaced.kept_apart),
    )
    await backup.run_each(
        """INSERT INTO preferences (user_id, text_mode, pings) VALUES (:user_id, FALSE, FALSE)
           ON CONFLICT (user_id) DO UPDATE SET pings = FALSE""",
        map(dict, replaced.without_pings),
    )
    if await grew_from(backup, replaced):
        still_wished = set(map(tuple, replaced.call_wishes))
        await backup.run_each(
            """DELETE FROM call_wishes
               WHERE server_id = :server_id AND game = :game AND user_id = :user_id""",
            [dict(row) for row in await backup.run(_WISHES) if tuple(row) not in still_wished],
        )


async def _nameless_since(backup: Db, replaced: Replaced) -> set[int]:
    """Find who was erased by version 1.1, which left no mark but a seat without a name."""
    nameless = {(table_id, seat, opened) for table_id, seat, opened, _ in replaced.nameless_seats}
    named = await backup.run(f"{_FINISHED_SEATS} AND user_id IS NOT NULL") if nameless else ()
    return {user_id for *seat, user_id in named if tuple(seat) in nameless}


async def _leave_open_tables(backup: Db, user_id: int) -> None:
    theirs = "player_id IN (SELECT id FROM players WHERE user_id = :user)"
    seated = await backup.run(f"SELECT table_id FROM seats WHERE {theirs}", user=user_id)
    await going_back.close(backup, [table_id for (table_id,) in seated])
    await backup.run(f"DELETE FROM waiting WHERE {theirs}", user=user_id)


async def _sanction_again(backup: Db, replaced: Replaced) -> int:
    await sanctions.add_marks(backup, [(club_id, mark) for club_id, mark in replaced.bars])
    carried = 0
    for row in replaced.sanctions:
        known = await backup.row(
            """SELECT 1 FROM players
               WHERE server_id = :club AND user_id = :user AND sanctioned_at >= :at""",
            club=row["server_id"],
            user=row["user_id"],
            at=row["sanctioned_at"],
        )
        if not known:
            person = read_person(row)
            await sanctions.sanction(
                backup, row["server_id"], person, row["sanction"], row["sanctioned_at"]
            )
            carried += 1
    return carried


async def _void_again(backup: Db, replaced: Replaced) -> int:
    carried = 0
    for row in replaced.voids:
        club_id = await backup.value(
            f"""SELECT server_id FROM tables WHERE id = :id AND opened = :opened AND NOT {OPEN}
                AND (voided_at IS NULL OR voided_at < :voided_at)""",
            **dict(row),
        )
        if club_id:
            await sanctions.void(backup, club_id, row["id"], row["voided"], row["voided_at"])
            carried += 1
    return carried
