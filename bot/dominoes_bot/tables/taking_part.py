"""What a person does at an open table, where that takes more than one pure step."""

import asyncio
from collections.abc import Awaitable, Callable

from dominoes_bot.club.results import has_free_exit
from dominoes_bot.model.seat import Person
from dominoes_bot.model.table import Stage, Table
from dominoes_bot.store import Store
from dominoes_bot.store.players import Players
from dominoes_bot.tables import clocks, newcomers, play, seating
from dominoes_bot.tables.refusals import Refused, too_late
from dominoes_bot.tables.rights import Caller
from dominoes_bot.tables.service import Tables
from dominoes_bot.ui.language import _

LIVE_TABLES = 20
WAITING_TABLES = 5  # challenges and lobbies

# Raises if the caller could not be sent a hand, since a seat would then be of no use.
RequireAck = Callable[[], Awaitable[None]]


class TakingPart:
    def __init__(self, store: Store, tables: Tables, now: Callable[[], float]) -> None:
        self._store = store
        self._tables = tables
        self._now = now

    async def accept(self, caller: Caller, table: Table, require_ack: RequireAck) -> None:
        await self._require_room(caller, table)
        await require_ack()
        await self._tables.change_for(caller, table.id, seating.accept, caller.person)

    async def join(
        self, caller: Caller, table: Table, side: int | None, require_ack: RequireAck
    ) -> list[Person]:
        """Seat the caller, and list anyone who was moved to the other side to make room."""
        await self._require_room(caller, table)
        await require_ack()
        moved: list[Person] = []

        def join(before: Table, now: float) -> Table:
            after = seating.join(before, now, caller.person, side)
            moved.extend(seating.displaced(before, after, caller.user_id))
            return after

        await self._tables.change_for(caller, table.id, join)
        return moved

    async def ask_for_seat(self, caller: Caller, table: Table, seat: int) -> None:
        await self._require_room(caller, table)
        await self._tables.change_for(caller, table.id, newcomers.ask, caller.person, seat)

    async def cost_of_resigning(self, caller: Caller, table: Table) -> play.Cost:
        return play.cost_of_resigning(
            table, caller.user_id, await self._has_free_exit(caller, table)
        )

    async def resign(self, caller: Caller, table: Table, cost: str | None) -> None:
        """Resign at the cost that the question stated. The first release's question stated none."""
        async with self._tables.one_at_a_time("resign", caller.user_id):
            if cost is None:
                await self._tables.change_for(caller, table.id, play.resign, caller.user_id)
                return
            has_exit = await self._has_free_exit(caller, table)
            await self._tables.change_for(
                caller, table.id, play.resign_at_cost, caller.user_id, cost, has_exit
            )

    async def leave_unstarted(self, caller: Caller, table: Table) -> None:
        """Leave at no cost, which a match that is part of a night does not allow."""
        if table.ticket:
            raise Refused(
                _("That match is part of a night. To give it up, tap Forfeit on its table.")
            )
        await self._tables.change(table.id, seating.walk_away, caller.user_id)

    async def claim(self, caller: Caller, table: Table) -> None:
        await self._tables.change(table.id, clocks.open_claim)  # the click may beat the timer
        await self._tables.change(table.id, play.claim, caller.user_id)

    async def undo(self, caller: Caller, table: Table, turn: int) -> None:
        """Go back to the caller's last choice, by playing the match again up to there."""
        if table.over or not table.undo_points:
            raise too_late()
        log = await self._store.tables.log(table)
        start = table.setup.start(len(table.seats))
        earlier = await asyncio.to_thread(start.fold, log[: table.undo_points[-1]])
        await self._tables.change_for(caller, table.id, play.undo, caller.user_id, turn, earlier)

    async def _has_free_exit(self, caller: Caller, table: Table) -> bool:
        last_exit = await self._store.players.last_free_exit(table.venue.club_id, caller.user_id)
        return has_free_exit(last_exit, self._now())

    async def _require_room(self, caller: Caller, table: Table) -> None:
        seat = table.seat_of(caller.user_id)
        if seat is None or not table.seats[seat].ready:
            await require_room(self._store.players, caller.user_id)


async def require_room(players: Players, user_id: int, to_wait: bool = False) -> None:
    """Refuse a person one more seat than they may have, or one more table that has to wait."""
    stages = await players.commitments(user_id)
    if len(stages) >= LIVE_TABLES:
        raise Refused(
            _(
                "You are at {tables} tables, which is the limit. Finish one, or use"
                " `/dominoes resign`.",
                tables=LIVE_TABLES,
            )
        )
    waiting = [stage for stage in stages if stage is not Stage.PLAYING]
    if to_wait and len(waiting) >= WAITING_TABLES:
        raise Refused(
            _(
                "You have {waiting} games waiting to start, which is the limit. Withdraw one"
                " first.",
                waiting=WAITING_TABLES,
            )
        )
