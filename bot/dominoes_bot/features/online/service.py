"""Starting and stopping a search, and who may."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from dominoes_bot.chat.feature import Parts
from dominoes_bot.chat.transport.faults import FAILURES
from dominoes_bot.features.online import seats
from dominoes_bot.features.online.cards import Cards
from dominoes_bot.features.online.matchmaker import POLL, Matchmaker
from dominoes_bot.features.online.model import Computers, Search, mark_of
from dominoes_bot.features.online.store import Ranked, Searches, Strangers
from dominoes_bot.features.online.views import Lounge
from dominoes_bot.model.seat import Ending
from dominoes_bot.model.table import Table
from dominoes_bot.model.venue import ONLINE_CLUB
from dominoes_bot.store.db import Db
from dominoes_bot.store.inboxes import Inbox
from dominoes_bot.tables import seating
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.refusals import Refused, too_late
from dominoes_bot.tables.rights import Caller
from dominoes_bot.tables.taking_part import require_room
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import when

REMATCH_WITHIN = 10  # turns of the clock after a match, so that an old button cannot pester


class Online(Listener):
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._store = parts.store
        self._now = parts.now
        self._searches = Searches(parts.store.database)
        self._strangers = Strangers(parts.store.database)
        self._cards = Cards(parts, self._searches)
        self._matchmaker = Matchmaker(parts, self._searches, self._cards)
        self._has_started = False

    async def lounge(self, user_id: int) -> Lounge:
        return Lounge(
            profile=await self._strangers.profile(user_id),
            search=await self.search_of(user_id),
            waiting=await self.waiting(),
            avoided=len(await self._strangers.avoided_by(user_id)),
        )

    async def waiting(self) -> Counter[tuple[str, bool]]:
        return await self._searches.waiting()

    async def search_of(self, user_id: int) -> Search | None:
        search = await self._searches.of(user_id)
        return None if search and search.ending else search

    async def leaderboard(self, user_id: int) -> list[Ranked]:
        return await self._strangers.leaderboard(user_id)

    async def begin(self, user_id: int, games: Sequence[str], is_live: bool) -> Search:
        """Store a search. Nobody is paired with it until its card has been sent."""
        if not games:
            raise Refused(_("Pick at least one game."))
        await self._require_may_search(user_id, is_live)
        earlier = await self._searches.of(user_id)
        if not await self._searches.begin(user_id, games, is_live, self._now()):
            raise Refused(_("I have found you a game already. Answer that first, in your DMs."))
        if earlier:
            self._parts.tasks.spawn(self._cards.remove(earlier))
        search = await self._searches.of(user_id)
        if search is None:  # a second tap has stopped it
            raise too_late()
        return search

    async def send_card(self, search: Search, language: str | None) -> int:
        """Give the DM's channel. If Discord refuses, end the search and raise the error."""
        try:
            channel_id = await self._cards.send(search, language)
        except FAILURES:
            await self._searches.drop(search.user_id)
            raise
        self._matchmaker.look_soon()
        return channel_id

    async def note_card(self, caller: Caller, language: str, card_id: int) -> None:
        """The person asked in their DM, and the answer there is their card."""
        inbox = Inbox(caller.venue.channel_id, language)
        await self._searches.note_card(caller.user_id, inbox, card_id)
        self._matchmaker.look_soon()

    async def stop(self, user_id: int) -> Search | None:
        """End a search, and give it. If a table is waiting for them, that is to decline it."""
        search = await self.search_of(user_id)
        if search and search.table_id and self._parts.shards.is_first:
            await self._parts.tables.change(search.table_id, seating.decline, user_id)
        if not await self._searches.drop(user_id) and await self.search_of(user_id):
            raise Refused(_("I have found you a game already. Answer that first, in your DMs."))
        return search

    async def remove_card(self, search: Search) -> None:
        await self._cards.remove(search)

    async def want_computers(self, user_id: int) -> None:
        await self._searches.change([user_id], computers=Computers.WANTED)
        self._matchmaker.look_soon()

    async def keep_apart(self, caller: Caller, table: Table, seat: int) -> None:
        other_id = table.seats[seat].user_id
        if other_id is None:
            raise Refused(_("They have used Forget me, so I no longer know who they were."))
        await self._strangers.keep_apart(caller.user_id, other_id)
        own = await self.search_of(caller.user_id)
        theirs = await self.search_of(other_id)
        if own and theirs and own.table_id and own.table_id == theirs.table_id:
            with suppress(Refused):
                await self._parts.tables.change(own.table_id, _call_off)
        for offer in await self._store.open_tables.rematches_of(table.id):
            with suppress(Refused):
                await self._parts.tables.change(offer, seating.decline, caller.user_id)

    async def allow_everyone(self, user_id: int) -> None:
        await self._strangers.allow_everyone(user_id)
        self._matchmaker.look_soon()

    async def opening(self, table: Table) -> Table:
        if table.venue.is_online and table.rematch_of and not await self._may_rematch(table):
            # The reason is not given, since it could be someone's Never again.
            raise Refused(_("A rematch is no longer on offer. Tap **New opponent**."))
        return table

    async def saving(self, db: Db, before: Table | None, table: Table) -> Table:
        if table.venue.is_online and await seats.follow(db, before, table, self._now()):
            self._matchmaker.look_soon(POLL)  # by when this will have been committed
        return table

    async def table_ended(self, table: Table) -> None:
        if table.venue.is_online and table.state is None:
            self._matchmaker.look_soon()

    async def forgetting(self, user_id: int) -> None:
        if search := await self._searches.of(user_id):
            await self._searches.drop(user_id)
            await self._cards.remove(search)

    async def each_day(self) -> None:
        await self._strangers.forget_walkouts(self._now())
        if self._parts.shards.is_first and not self._has_started:
            self._has_started = True
            for search in await self._searches.all():
                if not (search.card_id or search.ending):  # a kill came before its card went out
                    self._parts.tasks.spawn(self._send_late_card(search))
        self._matchmaker.look_soon()

    async def _send_late_card(self, search: Search) -> None:
        with suppress(*FAILURES):
            await self.send_card(search, language=None)

    async def _require_may_search(self, user_id: int, is_live: bool) -> None:
        if await self._store.sanctions.barred_among(ONLINE_CLUB, [user_id]):
            raise Refused(_("This bot's host has shut you out of online play."))
        allowed_from = await self._strangers.may_search_from(user_id, self._now())
        if allowed_from > self._now():
            raise Refused(
                _(
                    "You left a game or were not ready for one, so you can search again {when}."
                    " The wait grows each time.",
                    when=when(allowed_from),
                )
            )
        if is_live and await self._strangers.is_playing_live(user_id):
            raise Refused(_("You are in a live online game already. It is in your DMs."))
        await require_room(self._store.players, user_id)

    async def _may_rematch(self, offer: Table) -> bool:
        """A match gets one offer, soon after it ends, and only among people who may meet."""
        assert offer.rematch_of and offer.setup.clock
        people = offer.user_ids
        [played] = await self._store.tables.outlines([offer.rematch_of])
        is_recent = self._now() < played.times.touched + REMATCH_WITHIN * offer.setup.clock
        if not is_recent or await self._store.history.has_rematch(played.id):
            return False
        for user_id in people:
            if not (await self._strangers.avoided_by(user_id)).isdisjoint(map(mark_of, people)):
                return False
            if await self._strangers.may_search_from(user_id, self._now()) > self._now():
                return False
        return not await self._store.sanctions.barred_among(ONLINE_CLUB, people)


def _call_off(table: Table, now: float) -> Table:
    """Close a table that has not been dealt, at no cost to anyone's search."""
    return table if table.state else table.closed(Ending.CALLED_OFF)
