"""Choosing which board to show, and reading it. Everything here is within one club."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from dominoes_bot.chat.feature import Parts
from dominoes_bot.club.bests import Variant
from dominoes_bot.club.calendar import month_of
from dominoes_bot.club.results import COMPUTER, PEOPLE
from dominoes_bot.features.standings.finales import Finales
from dominoes_bot.features.standings.model import (
    Leaderboard,
    Periods,
    Ranking,
    Rivalry,
    Season,
    Stats,
    has_points,
)
from dominoes_bot.features.standings.season_store import Seasons
from dominoes_bot.features.standings.season_table import SeasonTable
from dominoes_bot.features.standings.stats_store import Statistics
from dominoes_bot.features.standings.store import Boards
from dominoes_bot.features.standings.zones import find_zones
from dominoes_bot.games import RANKED
from dominoes_bot.model.kind import AnyKind
from dominoes_bot.model.seat import Person
from dominoes_bot.model.table import Best, Table
from dominoes_bot.tables import rights
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Caller
from dominoes_bot.ui.language import _


class BestsBoard(NamedTuple):
    variants: Mapping[int, Variant]  # each under the number of a table that played it
    shown: Variant | None
    ranking: tuple[Best, ...]


class Standings(Listener):
    def __init__(self, parts: Parts) -> None:
        self._boards = Boards(parts.store.database)
        self._statistics = Statistics(parts.store.database)
        self._seasons = Seasons(parts.store.database)
        self._servers = parts.store.servers
        self._tables = parts.tables
        self._listeners = parts.listeners
        self._shards = parts.shards
        self._tasks = parts.tasks
        self._now = parts.now
        self.finales = Finales(self._seasons, parts)

    async def first_board(self, caller: Caller, by: str, game: str) -> Ranking:
        """Choose the first of the likely boards that has anyone on it."""
        seasons = await self.seasons(caller.club_id)
        periods = [season.period for season in seasons[:1] if season.ended is None]
        likely = [
            Ranking("wins", game, period, against)
            for against in (PEOPLE, COMPUTER)
            for period in (*periods, "")
        ]
        played = await self._boards.first_played(caller.club_id, likely)
        if not (played or game):
            game = await self._boards.latest_pastime(caller.club_id) or ""
        return replace(played or likely[0], by=by, game=game)

    async def leaderboard(self, caller: Caller, asked: Ranking, page: int) -> Leaderboard:
        ranking = await self._nearest_that_exists(caller, asked)
        return await self._boards.leaderboard(caller.club_id, caller.user_id, ranking, page)

    async def against_the_computer(self, caller: Caller, ranking: Ranking) -> Leaderboard | None:
        """Give the board that is shown under one of matches between people."""
        if ranking.against != PEOPLE or ranking.by == "rating":
            return None
        return await self.leaderboard(caller, replace(ranking, against=COMPUTER), page=0)

    async def periods(self, caller: Caller) -> Periods:
        month = month_of(self._now(), caller.settings.zone)
        return Periods(month, await self.seasons(caller.club_id))

    async def bests(self, caller: Caller, kind: AnyKind, asked: Variant | None) -> BestsBoard:
        """By default this is of today's deal, or else of the variant with the newest best."""
        variants = await self._boards.variants(caller.club_id, kind)
        shown = asked or next(iter(variants.values()), None)
        if not asked and (shown is None or shown.day):
            shown = await self._todays_if_tried(caller.club_id, kind) or shown
        ranking = await self._boards.bests(caller.club_id, shown, [caller.user_id]) if shown else ()
        return BestsBoard(variants, shown, ranking)

    async def leading_bests(self, club_id: int, variant: Variant) -> tuple[Best, ...]:
        return await self._boards.bests(club_id, variant, also=[])

    async def stats(self, club_id: int, person: Person, asker_id: int) -> Stats:
        assert person.user_id
        honours = []
        for listener in self._listeners:
            honours += await listener.honours(club_id, person.user_id)
        return replace(await self._statistics.of(club_id, person, asker_id), honours=honours)

    async def rivalry(self, club_id: int, one: Person, other: Person) -> Rivalry:
        if one.user_id == other.user_id:
            raise Refused(_("Pick someone else."))
        return await self._statistics.rivalry(club_id, one, other)

    async def season_table(self, club_id: int, season_id: int) -> SeasonTable:
        for season in await self.seasons(club_id):
            if season.id == season_id:
                return await self.finales.table(club_id, season)
        raise Refused(_("I have no record of that season."))

    async def seasons(self, club_id: int) -> list[Season]:
        return await self._seasons.of(club_id)

    async def season_under_way(self, club_id: int) -> Season | None:
        return next((each for each in await self.seasons(club_id) if each.ended is None), None)

    async def start_season(self, caller: Caller, name: str, ending: int | None) -> None:
        """Start a season in place of `ending`, which the moderator was told would end."""
        if not name:
            raise Refused(_("A season needs a name."))
        await self._turn_season(caller, ending, name)

    async def end_season(self, caller: Caller, season_id: int) -> None:
        await self._turn_season(caller, season_id, name=None)

    async def zones_called(self, typed: str) -> list[str]:
        zones = await asyncio.to_thread(find_zones, typed, self._now())
        if not zones:
            raise Refused(_("I don't know that time zone. Write it like `America/New_York`."))
        return zones

    async def set_zone(self, club_id: int, zone: str) -> None:
        await self._servers.change_settings(club_id, lambda old: replace(old, zone=zone))

    async def set_champion_role(self, caller: Caller, role_id: int | None) -> None:
        # Otherwise a moderator could win themselves any role that the bot can give.
        if role_id and not caller.may_give_role(role_id):
            raise Refused(_("You can pick only a role that you could give to someone yourself."))
        await self._servers.change_settings(
            caller.club_id, lambda old: replace(old, champion_role=role_id)
        )
        await self.finales.bring_up_to_date(caller.club_id)

    async def voided(self, table: Table) -> None:
        self._tasks.spawn(self.finales.bring_up_to_date(table.venue.club_id, voided=table))

    async def barred(self, club_id: int, user_id: int) -> None:
        self._tasks.spawn(self.finales.bring_up_to_date(club_id))

    async def forgetting(self, user_id: int) -> None:
        for crown in await self._seasons.crowns_of(user_id):
            await self.finales.take_role(crown)

    async def each_day(self) -> None:
        """This also gives the role once a permission that was missing has been granted."""
        with_a_role = [club for club, each in self._servers.all_settings() if each.champion_role]
        for club_id in {*with_a_role, *await self._seasons.with_finales_due()}:
            if self._shards.serves(club_id):
                await self.finales.bring_up_to_date(club_id)

    async def _turn_season(self, caller: Caller, ending: int | None, name: str | None) -> None:
        club_id = caller.club_id
        if ending:
            rights.require_bot_can_post(caller)  # for the finale
        async with self._tables.one_at_a_time("season", club_id):
            under_way = await self.season_under_way(club_id)
            if ending != (under_way.id if under_way else None):
                raise Refused(_("The seasons have changed since I asked, so I have done nothing."))
            await self._seasons.turn(caller.venue, self._now(), name)
        self._tasks.spawn(self.finales.bring_up_to_date(club_id))

    async def _nearest_that_exists(self, caller: Caller, ranking: Ranking) -> Ranking:
        """Ratings are only among people, and both ratings and points belong to one game."""
        if ranking.by == "rating":
            ranking = replace(ranking, against=PEOPLE)
        if ranking.by in ("rating", "points") and not ranking.game:
            usual = caller.settings.game
            games = sorted(RANKED, key=lambda game: game != usual)
            if ranking.by == "points":
                games = list(filter(has_points, games))
            choices = [replace(ranking, game=game) for game in games]
            ranking = await self._boards.first_played(caller.club_id, choices) or choices[0]
        if ranking.by == "points" and not has_points(ranking.game):
            return replace(ranking, by="wins")
        return ranking

    async def _todays_if_tried(self, club_id: int, kind: AnyKind) -> Variant | None:
        """Give today's deal if it has been tried, which may have been only in other clubs."""
        asked = kind.todays_deal(self._now())
        if asked is None:
            return None
        todays = Variant(kind, asked.options, asked.players or 1)
        return todays if await self.leading_bests(club_id, todays) else None
