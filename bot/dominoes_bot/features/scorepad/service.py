"""Keeping the score of a match at a real table, and making it count."""

from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec

from dominoes_bot.chat.feature import Parts
from dominoes_bot.features.scorepad import pad as steps
from dominoes_bot.features.scorepad.pad import Pad
from dominoes_bot.features.scorepad.store import PadStore
from dominoes_bot.games import KINDS
from dominoes_bot.model.table import Setup, Table, Ticket
from dominoes_bot.tables.clocks import DAY
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Caller
from dominoes_bot.ui.language import _

KEPT_FOR = 30 * DAY  # if nobody touches it or confirms it
P = ParamSpec("P")


class Scorepads(Listener):
    def __init__(self, parts: Parts) -> None:
        self._store = PadStore(parts.store, KINDS)
        self._servers = parts.store.servers
        self._sanctions = parts.store.sanctions
        self._tables = parts.tables
        self._listeners = parts.listeners
        self._now = parts.now

    async def open(self, caller: Caller, setup: Setup) -> Pad:
        pad = Pad(caller.venue, setup, caller.person, self._now())
        return await self._store.insert(steps.grouped(pad, [caller.person]))

    async def open_for(self, caller: Caller, ticket: Ticket) -> Pad:
        """Give the pad of a league match, which has its game and its players."""
        match = await self._due(caller, ticket)
        if match is None:
            raise Refused(_("That match cannot be arranged now. Tap **My match** to see why."))
        for listener in self._listeners:
            await listener.played_elsewhere(ticket)
        people = [seat.person for seat in match.seats if seat.person]
        async with self._tables.one_at_a_time("scorepad for", ticket):
            for pad in await self._store.for_league_match(caller.club_id, ticket):
                if [each.user_id for each in pad.players] == match.user_ids:
                    return pad
            pad = Pad(caller.venue, match.setup, caller.person, self._now(), ticket=ticket)
            return await self._store.insert(steps.begin(steps.grouped(pad, people)))

    async def league_matches(self, caller: Caller) -> list[Table]:
        found = []
        for listener in self._listeners:
            found += await listener.matches_due(caller.club_id, caller.user_id)
        return found

    async def find(self, caller: Caller, pad_id: int) -> Pad:
        pad = await self._store.load(pad_id)
        if pad is None or pad.venue.club_id != caller.club_id:
            raise Refused(_("That scorepad has been confirmed already, or has expired."))
        if caller.user_id not in (pad.keeper.user_id, *pad.user_ids):
            raise Refused(_("That is for the players, or whoever keeps their score."))
        return pad

    async def change(
        self,
        caller: Caller,
        pad_id: int,
        step: Callable[Concatenate[Pad, P], Pad],
        *a: P.args,
        **k: P.kwargs,
    ) -> Pad:
        async with self._tables.one_at_a_time("scorepad", pad_id):
            pad = replace(step(await self.find(caller, pad_id), *a, **k), touched=self._now())
            await self._store.save(pad)
            return pad

    async def confirm(self, caller: Caller, pad_id: int, version: int) -> tuple[Pad, Table]:
        """Make it count. If its league match has been settled meanwhile, it is a casual one."""
        async with self._tables.one_at_a_time("scorepad", pad_id):
            pad = replace(await self.find(caller, pad_id), touched=self._now())
            steps.require_as_shown(pad, version)
            if caller.user_id not in (each.user_id for each in pad.could_confirm):
                raise Refused(_("Someone on the losing side must confirm it."))
            if await self._sanctions.barred_among(caller.club_id, pad.user_ids):
                raise Refused(_("One of its players is barred here, so it cannot count."))
            has_guests = len(pad.user_ids) < len(pad.players)
            is_duel = len(pad.sheet.sides) == 2  # or one loser would be confirming for others
            is_rated = caller.settings.rates_real_tables and is_duel and not has_guests
            table = steps.as_table(pad, is_rated)
            if not await self._is_still_due(caller, table):
                table = replace(table, ticket=None)
            table = await self._store.turn_into(pad, table)
        for listener in self._listeners:
            await listener.table_ended(table)
        return pad, table

    async def rate(self, club_id: int, on: bool) -> None:
        await self._servers.change_settings(club_id, lambda old: replace(old, rates_real_tables=on))

    async def each_day(self) -> None:
        await self._store.forget(before=self._now() - KEPT_FOR)

    async def _due(self, caller: Caller, ticket: Ticket | None) -> Table | None:
        matches = await self.league_matches(caller)
        return next((match for match in matches if match.ticket == ticket), None)

    async def _is_still_due(self, caller: Caller, table: Table) -> bool:
        match = await self._due(caller, table.ticket)
        return match is not None and match.user_ids == table.user_ids
