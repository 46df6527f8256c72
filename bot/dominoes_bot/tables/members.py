"""The people of a club: recognising them, their choices, barring them and erasing them."""

import time
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress

from dominoes_bot.club.settings import Preferences
from dominoes_bot.model.seat import Person, Sanction
from dominoes_bot.model.shards import Shards
from dominoes_bot.store import Store, if_possible
from dominoes_bot.store.players import Known
from dominoes_bot.store.sanctions import Member
from dominoes_bot.tables import seating
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.refusals import Refused, barred_guest
from dominoes_bot.tables.service import Tables
from dominoes_bot.tasks import Tasks
from dominoes_bot.ui.language import _

SCRUB_AGAIN = 60  # seconds
NOBODY = Person(None, None)


class Members:
    def __init__(
        self,
        store: Store,
        tables: Tables,
        tasks: Tasks,
        listeners: Sequence[Listener],
        shards: Shards,
    ) -> None:
        self._store = store
        self._tables = tables
        self._tasks = tasks
        self._listeners = listeners
        self._shards = shards
        self.note_erasure: Callable[[int, float], None] = lambda user_id, at: None

    async def arrive(self, club_id: int, person: Person, in_a_hurry: bool) -> Known:
        """Recognise a caller. In a hurry, what was known of them a minute ago will do."""
        known = self._store.players.lately_in(club_id, person) if in_a_hurry else None
        known = known or await self.recognise(club_id, person)
        with if_possible():
            if known.sanction is Sanction.UNLISTED:  # so they have not left after all
                await self._store.sanctions.impose(club_id, person, None)
            await self._store.servers.note_use(club_id)
        return known

    async def recognise(self, club_id: int, person: Person) -> Known:
        """Whenever Discord shows the bot someone, their stored name is brought up to date."""
        known = await self._store.players.recognise(club_id, person)
        if known.renamed:
            with if_possible():
                await self._rename(club_id, person)
        return known

    async def require_not_barred(self, club_id: int, guest: Person) -> None:
        if (await self.recognise(club_id, guest)).barred:
            raise barred_guest()

    async def find(self, club_id: int, user_id: int) -> Member:
        if found := await self._store.sanctions.member(club_id, user_id):
            return found
        raise Refused(_("I have no record of them in this server."))

    async def preferences(self, user_id: int) -> Preferences:
        return await self._store.players.preferences(user_id)

    async def prefer(self, user_id: int, **changes: object) -> Preferences:
        await self._store.players.prefer(user_id, **changes)
        return await self.preferences(user_id)

    async def sanction(self, club_id: int, person: Person, how: Sanction | None) -> None:
        assert person.user_id
        await self._store.sanctions.impose(club_id, person, how)
        if how is Sanction.BARRED:
            await self._shut_out(club_id, person.user_id)

    async def forget(self, user_id: int) -> None:
        """Take a person from everything under way, and erase them."""
        await self._require_all_served_here(user_id)
        for listener in self._listeners:
            await listener.forgetting(user_id)
        for table_id in await self._store.open_tables.including(user_id):
            with suppress(Refused):
                await self._tables.change(table_id, seating.walk_away, user_id)
        asked_at = time.time()
        await self._erase(user_id)
        self.note_erasure(user_id, asked_at)
        await self._empty_log()
        self._tasks.spawn(self.scrub())

    async def scrub(self) -> None:
        """Finish erasing, and clear it from the database's log as soon as no reader holds that."""
        async with self._tables.one_at_a_time("scrub"):
            with if_possible():
                await self._store.servers.erase_condemned()
            await self._empty_log()

    async def _shut_out(self, club_id: int, user_id: int) -> None:
        for listener in self._listeners:
            await listener.barred(club_id, user_id)
        for table in await self._tables.peek(await self._store.open_tables.including(user_id)):
            if table.venue.club_id == club_id:
                with suppress(Refused):
                    await self._tables.change(table.id, seating.shut_out, user_id)

    async def _require_all_served_here(self, user_id: int) -> None:
        """Only a club's own process can change what is under way there."""
        clubs = await self._store.open_tables.clubs_holding(user_id)
        for listener in self._listeners:
            clubs += await listener.clubs_holding(user_id)
        if not all(map(self._shards.serves, clubs)):
            raise Refused(
                _(
                    "You still have a game going in another server or online. Finish or resign"
                    " it first."
                )
            )

    async def _erase(self, user_id: int) -> None:
        """Tables that play on must not write the name back, so they wait until it is gone."""
        theirs = self._tables.live_with(user_id)
        async with AsyncExitStack() as locks:
            for live in theirs:
                await locks.enter_async_context(live.lock)
            await self._store.players.erase(user_id)
            for live in theirs:
                live.adjust(seating.renamed(live.table, user_id, NOBODY), visible=True)

    async def _empty_log(self) -> None:
        self._tasks.later(self, SCRUB_AGAIN, self.scrub)
        with if_possible():
            if await self._store.database.empty_log():
                self._tasks.cancel(self)

    async def _rename(self, club_id: int, person: Person) -> None:
        assert person.user_id
        await self._store.players.rename(club_id, person)
        for live in self._tables.live_with(person.user_id):
            if live.table.venue.club_id == club_id:
                async with live.lock:
                    live.adjust(seating.renamed(live.table, person.user_id, person), visible=True)
