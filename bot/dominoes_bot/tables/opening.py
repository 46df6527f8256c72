"""Opening a table for someone: a new game, a rematch, or the same challenge again."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from dominoes_bot.club import ladder
from dominoes_bot.model.kind import AnyKind, Options, Request
from dominoes_bot.model.seat import Ending, Person, Seat
from dominoes_bot.model.table import Setup, Stage, Table
from dominoes_bot.store import Store
from dominoes_bot.tables import rights, seating
from dominoes_bot.tables.refusals import Refused, barred_guest, finished_by, seated, too_late
from dominoes_bot.tables.rights import Caller, Right
from dominoes_bot.tables.service import Tables
from dominoes_bot.tables.taking_part import require_room
from dominoes_bot.ui.language import _

UNANSWERED = 3  # challenges to one person within the window
WINDOW = 10 * 60


class Opened(NamedTuple):
    table: Table
    already_playing: Table | None = None  # if so, `table` is only a draft for now


class Rematch(NamedTuple):
    table: Table
    is_new: bool  # or else someone had offered it already


class Opening:
    def __init__(self, store: Store, tables: Tables, now: Callable[[], float]) -> None:
        self._store = store
        self._tables = tables
        self._now = now

    def draft(self, caller: Caller, setup: Setup, others: Sequence[Seat]) -> Table:
        return seating.draft(caller.venue, setup, caller.person, others, self._now())

    def draft_pastime(self, caller: Caller, kind: AnyKind, asked: Request[Options]) -> Table:
        setup = replace(caller.settings.setup(kind), options=asked.options)
        others = asked.players - 1 if asked.players else len(seating.free_seats(setup))
        return self.draft(caller, setup, [Seat(level=asked.level)] * others)

    async def draft_again(self, caller: Caller, table_id: int) -> Table:
        """Draft a challenge or a lobby that has lapsed."""
        lapsed = await self._tables.find_for(caller, table_id)
        if lapsed.ending is not Ending.LAPSED:
            raise too_late()
        return seating.held_at(caller.venue, seating.rematch(lapsed, self._now(), caller.person))

    async def draft_step_up(self, caller: Caller, table_id: int) -> Table:
        """Draft the same game against the next computer, who becomes their usual opponent."""
        table = await self._finished(caller, table_id)
        beaten = ladder.opponent(table)
        level = ladder.above(beaten) if beaten else None
        if level is None:
            raise too_late()
        await self._store.players.prefer(caller.user_id, level=level)
        return self.draft(caller, table.setup, [Seat(level=level)] * (len(table.seats) - 1))

    async def open(self, caller: Caller, draft: Table) -> Opened:
        """Open a draft. If the caller has that very game here already, only hold it."""
        rights.require(caller, Right.START_HERE)
        async with self._tables.one_at_a_time("start", caller.user_id):
            for table in await self._tables.open_for(caller, only_here=True):
                if seating.same_game(table, draft):
                    return Opened(await self._hold(caller, draft), already_playing=table)
            return Opened(await self._open(caller, draft))

    async def announce(self, caller: Caller, draft_id: int) -> Table:
        """Open a draft that was held, beside the game that could have been resumed."""
        rights.require(caller, Right.START_HERE)
        draft = await self._tables.find_for(caller, draft_id)
        seated(draft, caller.user_id)
        announced = seating.announce(draft, self._now())
        await self._require_within_limits(caller, announced)
        shuffle = (await self._tables.assign_shuffle(announced)).shuffle

        def announce(table: Table, now: float) -> Table:
            return seating.announce(replace(table, shuffle=shuffle), now)

        return await self._tables.change_for(caller, draft_id, announce)

    async def invite(self, caller: Caller, table_id: int, guests: Sequence[Person]) -> None:
        await self._require_may_invite(caller, [each.user_id for each in guests if each.user_id])
        await self._tables.change_for(caller, table_id, seating.invite, caller.user_id, guests)

    async def rematch(self, caller: Caller, table_id: int) -> Rematch:
        """Offer a rematch of the latest match in a series, unless someone has already."""
        await self._finished(caller, table_id)
        latest = await self._finished(caller, await self._store.history.latest_rematch(table_id))
        draft = seating.rematch(latest, self._now(), caller.person)
        async with self._tables.one_at_a_time("rematch", latest.id):
            offers = await self._store.open_tables.rematches_of(latest.id)
            if offered := await self._tables.peek(offers):
                return Rematch(offered[0], is_new=False)
            rights.require(caller, Right.START_HERE)
            table = await self._open(caller, seating.held_at(caller.venue, draft))
            return Rematch(table, is_new=True)

    async def _finished(self, caller: Caller, table_id: int) -> Table:
        return finished_by(await self._tables.find_for(caller, table_id), caller.user_id)

    async def _hold(self, caller: Caller, draft: Table) -> Table:
        """Store a draft in place of any that its host had."""
        for older in await self._store.open_tables.drafts_of(caller.user_id):
            await self._tables.close_if_open(older, Ending.WITHDRAWN)
        return await self._tables.add(draft)

    async def _open(self, caller: Caller, draft: Table) -> Table:
        table = seating.announce(replace(draft, click=caller.click_id), self._now())
        await self._require_within_limits(caller, table)
        return await self._tables.add(table)

    async def _require_within_limits(self, caller: Caller, table: Table) -> None:
        await require_room(
            self._store.players, caller.user_id, to_wait=table.stage is not Stage.PLAYING
        )
        await self._require_may_invite(caller, table.guests)

    async def _require_may_invite(self, caller: Caller, guest_ids: Sequence[int]) -> None:
        players = self._store.players
        if await self._store.sanctions.barred_among(caller.club_id, guest_ids):
            raise barred_guest()
        since = self._now() - WINDOW
        for guest_id in guest_ids:
            ignored = await players.unanswered(caller.club_id, caller.user_id, guest_id, since)
            if ignored >= UNANSWERED:
                raise Refused(
                    _("They haven't accepted your last few challenges. Give them ten minutes.")
                )
