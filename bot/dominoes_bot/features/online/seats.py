"""What an online table does to its people's searches, in the transaction that saves it.

A search is held from the moment its table is stored, so a kill seats nobody twice.
"""

from dominoes_bot.club.outcome import outcome
from dominoes_bot.features.online.model import LIVE_CLOCK, Computers, End, mark_of
from dominoes_bot.model.seat import Ending
from dominoes_bot.model.table import Table
from dominoes_bot.model.venue import ONLINE_CLUB
from dominoes_bot.store.db import Db, listed
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import _

IN_A_LIVE_GAME = f"""
    SELECT 1 FROM players JOIN seats ON player_id = players.id JOIN tables ON tables.id = table_id
    WHERE players.server_id = {ONLINE_CLUB} AND user_id IN ({{}}) AND tables.id != :table
    AND stage = 'playing' AND clock = {LIVE_CLOCK} AND absence IS NULL AND NOT adjourned
"""


async def follow(db: Db, before: Table | None, table: Table, now: float) -> bool:
    """Returns whether any search has changed."""
    was_dealt = before is not None and before.state is not None
    if before and was_dealt:
        for seat in _walked_out(before, table):
            await _note_walkout(db, table, seat, now)
        returning = _playing_live(table) - _playing_live(before)
        await _require_no_other_live_game(db, table, returning)
        return False
    if before is None and not table.rematch_of:
        await _hold(db, table)
    if table.state:
        await _seat(db, table)
    elif table.over and not table.rematch_of:
        await _release(db, table, now)
    return table.state is not None or table.over


def is_live(table: Table) -> bool:
    return table.setup.clock == LIVE_CLOCK


async def _hold(db: Db, table: Table) -> None:
    held = await db.run(
        f"""UPDATE searches SET table_id = :table
            WHERE user_id IN ({listed(table.user_ids)}) AND table_id IS NULL AND ending IS NULL
            AND is_live = :live AND ' ' || games || ' ' LIKE :game RETURNING user_id""",
        table=table.id,
        live=is_live(table),
        game=f"% {table.kind.key} %",
    )
    if len(held) < len(table.user_ids):
        raise Refused  # someone has just changed their mind, and only the matchmaker hears this


async def _seat(db: Db, table: Table) -> None:
    people = listed(table.user_ids)
    await _require_no_other_live_game(db, table, _playing_live(table))
    is_asked_elsewhere = f"""SELECT 1 FROM searches
                             WHERE user_id IN ({people}) AND is_live AND table_id != :table"""
    if is_live(table) and await db.run(is_asked_elsewhere, table=table.id):
        raise _in_another_game()
    # A live rematch also ends any live search that someone had begun meanwhile.
    await db.run(
        f"""UPDATE searches SET ending = :ending, table_id = NULL WHERE user_id IN ({people})
            AND (table_id = :table OR (table_id IS NULL AND is_live AND :live))""",
        ending=End.SEATED,
        table=table.id,
        live=is_live(table),
    )


def _playing_live(table: Table) -> set[int]:
    if not is_live(table) or table.adjourned or table.over:
        return set()
    return set(filter(None, map(table.user_at, table.present)))


async def _require_no_other_live_game(db: Db, table: Table, user_ids: set[int]) -> None:
    if user_ids and await db.run(IN_A_LIVE_GAME.format(listed(user_ids)), table=table.id):
        raise _in_another_game()


def _in_another_game() -> Refused:
    return Refused(_("One of you is in another live game, so this one cannot start."))


async def _release(db: Db, table: Table, now: float) -> None:
    """Whoever was ready, or had no time to say, keeps their place."""
    dropouts = [seat for seat in table.people if _has_dropped_out(table, seat)]
    user_ids = listed(filter(None, map(table.user_at, dropouts)))
    theirs = f"table_id = :table AND user_id IN ({user_ids})"
    if len(table.people) < len(table.seats):
        await _refuse_computers(db, table, theirs)
    else:
        query = f"UPDATE searches SET ending = '{End.NOT_READY}' WHERE {theirs}"
        await db.run(query, table=table.id)
        for seat in dropouts:
            if await _was_asked(db, table, seat):
                await _note_walkout(db, table, seat, now)
    await db.run("UPDATE searches SET table_id = NULL WHERE table_id = :table", table=table.id)


def _has_dropped_out(table: Table, seat: int) -> bool:
    was_late = table.ending is Ending.LAPSED and not table.seats[seat].ready
    return was_late or table.gave_up == seat


async def _refuse_computers(db: Db, table: Table, dropouts: str) -> None:
    """If whoever asked for them has dropped out, nobody is asked again.

    `dropouts` is the condition that picks the searches of those who did.
    """
    refuse = f"UPDATE searches SET computers = '{Computers.REFUSED}'"
    await db.run(f"{refuse} WHERE {dropouts}", table=table.id)
    keen = f"SELECT 1 FROM searches WHERE table_id = :table AND computers = '{Computers.WANTED}'"
    if not await db.run(keen, table=table.id):
        await db.run(f"{refuse} WHERE table_id = :table", table=table.id)


async def _was_asked(db: Db, table: Table, seat: int) -> bool:
    query = "SELECT board_id FROM direct_posts WHERE table_id = :table AND seat = :seat"
    return bool(await db.value(query, table=table.id, seat=seat))


def _walked_out(before: Table, table: Table) -> list[int]:
    """List who has just let their time run out for good, or has left others in the lurch.

    To resign a match of two, once it is rated, is only to lose it.
    """
    if len(table.people) < 2:
        return []
    left = [seat for seat in before.present if seat not in table.present]
    is_a_plain_loss = len(table.seats) == 2 and table.ending is Ending.RESIGNATION
    if is_a_plain_loss and outcome(table).rated:
        return []
    return left


async def _note_walkout(db: Db, table: Table, seat: int, now: float) -> None:
    if user_id := table.user_at(seat):
        await db.run(
            "INSERT INTO walkouts VALUES (:mark, :table, :now) ON CONFLICT DO NOTHING",
            mark=mark_of(user_id),
            table=table.id,
            now=now,
        )
