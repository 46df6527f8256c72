"""Looking back at a person's own finished games."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dominoes_bot.club.outcome import Verdict
from dominoes_bot.club.records import match_record
from dominoes_bot.model.kind import Json
from dominoes_bot.model.table import Table
from dominoes_bot.store.history import Replay
from dominoes_bot.tables import rights
from dominoes_bot.tables.live import Shared
from dominoes_bot.tables.refusals import Refused, finished_by, no_record
from dominoes_bot.tables.rights import Caller
from dominoes_bot.tables.service import Tables, new_secret
from dominoes_bot.ui.language import _
from dominoes_engine.shuffle import Shuffle


class Archive:
    def __init__(self, shared: Shared, tables: Tables) -> None:
        self._shared = shared
        self._store = shared.store
        self._tables = tables

    async def finished(self, caller: Caller, table_id: int) -> Table:
        return finished_by(await self._tables.find_for(caller, table_id), caller.user_id)

    async def matches(self, caller: Caller, skip: int, size: int) -> list[tuple[Table, Verdict]]:
        """List some of the caller's past matches here, newest first and without their games."""
        return await self._store.history.page(caller.venue.clubs_seen, caller.user_id, skip, size)

    async def replay(self, caller: Caller, table_id: int) -> tuple[Table, Replay]:
        for outline in await self._store.tables.outlines([table_id]):
            if rights.may_see(caller, outline):
                return await self._store.history.replay(finished_by(outline, caller.user_id))
        raise no_record()

    async def draw(self, job: Callable[[], bytes]) -> bytes:
        """Make a picture that would take too long on the event loop."""
        if drawn := await self._shared.workers.study(partial(_at_any_effort, job)):
            return drawn
        raise Refused(_("I'm too busy to draw that now. Try again in a minute."))

    async def record(self, table: Table) -> Json:
        return await asyncio.to_thread(match_record, table, await self._store.tables.log(table))

    async def next_shuffle(self, caller: Caller) -> Shuffle:
        """Pledge the shuffle of the next match that the caller starts, so its seal can be shown."""
        return Shuffle(await self._store.players.pledge(caller.user_id, new_secret()))

    async def to_share(self, caller: Caller, table_id: int) -> Table:
        """Give a result of the caller's. A try at a set deal may have been made in any club."""
        table = await self._tables.find(table_id)
        if table and table.has_set_deal and table.over and table.includes(caller.user_id):
            return table
        return await self.finished(caller, table_id)

    async def require_unshared(self, caller: Caller, table: Table) -> None:
        """A result is shared once in each club. In its own, that post becomes its board."""
        if table.venue.club_id == caller.club_id:
            posts, _were_current = await self._store.tables.posts(table.id)
            is_shared = bool(posts.board_id)
        else:
            is_shared = await self._store.history.has_shared(table.id, caller.club_id)
        if is_shared:
            raise Refused(_("You have already shared that result."))

    async def note_shared_here(self, caller: Caller, table: Table) -> None:
        await self._store.history.note_shared(table.id, caller.club_id)

    async def as_if_here(self, caller: Caller, table: Table) -> Table:
        """Set a try at a set deal beside this club's people, under the caller's name here."""
        moved = replace(table, venue=caller.venue).with_seat(0, person=caller.person)
        return await self._shared.with_afterword(await self._store.tables.with_afterword(moved))


def _at_any_effort(job: Callable[[], bytes], effort: float) -> bytes:
    return job()
