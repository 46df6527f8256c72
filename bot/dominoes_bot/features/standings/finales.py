"""Keeping the latest finale and the champion's role true to the results, whatever is voided."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import inf

from dominoes_bot.chat.feature import Parts
from dominoes_bot.chat.transport.budget import Urgency
from dominoes_bot.chat.transport.faults import FAILURES, Fault, describe, fault_of
from dominoes_bot.chat.transport.payloads import deliver
from dominoes_bot.chat.transport.server import RoleTrouble
from dominoes_bot.features.standings import finale_views, season_table
from dominoes_bot.features.standings.model import Season
from dominoes_bot.features.standings.season_store import Crown, Seasons
from dominoes_bot.features.standings.season_table import SeasonTable
from dominoes_bot.model.table import Table
from dominoes_bot.model.venue import Venue
from dominoes_bot.ui.language import Reader

logger = logging.getLogger(__name__)


class Finales:
    def __init__(self, seasons: Seasons, parts: Parts) -> None:
        self._seasons = seasons
        self._parts = parts
        self._servers = parts.store.servers

    async def table(self, club_id: int, season: Season) -> SeasonTable:
        contests = []
        for listener in self._parts.listeners:
            contests += await listener.contests(club_id, season.began, season.ended or inf)
        records = await self._seasons.records(club_id, season)
        had_a_champion = season.champions not in (None, "[]")
        is_vacant = had_a_champion and not await self._seasons.listed_champions(season)
        return replace(season_table.work_out(season, records, contests), is_vacant=is_vacant)

    def trouble_with_role(self, club_id: int) -> RoleTrouble | None:
        role_id = self._servers.settings(club_id).champion_role
        return self._parts.open_server(club_id).trouble_with(role_id) if role_id else None

    async def bring_up_to_date(self, club_id: int, voided: Table | None = None) -> None:
        """Post any finale that is due, correct any that a void touches, and move the role."""
        async with self._parts.tables.one_at_a_time("finale", club_id):
            ended = [each for each in await self._seasons.of(club_id) if each.ended]
            period = await self._seasons.period_of(voided.id) if voided else None
            for season in ended:
                # A league's early match may be from before the season in which the league ended.
                is_latest = season == ended[0]
                is_touched = season.period == period or bool(voided and voided.ticket and is_latest)
                if is_touched or (is_latest and season.champions is None):
                    table = await self.table(club_id, season)
                    if not table.is_vacant:
                        await self._seasons.note_champions(club_id, season, table.champions)
                if season.finale_channel and (is_touched or not season.finale_id):
                    await self._show(club_id, season)
            await self._move_role(club_id, ended)

    async def take_role(self, crown: Crown) -> None:
        server = self._parts.open_server(crown.club_id)
        if await server.set_role(crown.user_id, crown.role_id, has_it=False):
            await self._seasons.uncrown(crown)

    async def _show(self, club_id: int, season: Season) -> None:
        assert season.finale_channel
        channel = self._parts.open_channel(season.finale_channel)
        venue = Venue(club_id, channel.id, season.finale_language or "en")
        reader = Reader(self._servers.language_at(venue))
        render = partial(finale_views.finale, await self.table(club_id, season))
        try:
            async with channel.budget.slot(Urgency.AWAITED):
                if season.finale_id:
                    await deliver(reader, {}, render, partial(channel.edit, season.finale_id))
                    return
                send = partial(channel.send, nonce=f"finale {season.id}")
                message_id = await deliver(reader, {}, render, send)
            await self._seasons.note_finale(season.id, channel.id, message_id)
        except FAILURES as error:
            logger.warning("Season %d's finale was not shown (%s)", season.id, describe(error))
            if fault_of(error) is not Fault.OUTAGE:  # a refusal is never tried again
                await self._seasons.note_finale(season.id, None, None)

    async def _move_role(self, club_id: int, ended: Sequence[Season]) -> None:
        """The bot takes the role only from those whom it gave it to."""
        role_id = self._servers.settings(club_id).champion_role
        wanted = set()
        if role_id and ended:
            champions = await self._seasons.listed_champions(ended[0])
            wanted = {Crown(club_id, role_id, user_id) for user_id in champions}
        given = set(await self._seasons.crowns(club_id))
        for crown in given - wanted:
            await self.take_role(crown)
        server = self._parts.open_server(club_id)
        for crown in wanted - given:
            if await server.set_role(crown.user_id, crown.role_id, has_it=True):
                await self._seasons.crown(crown)
