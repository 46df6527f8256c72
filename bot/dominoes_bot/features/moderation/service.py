"""What a moderator may decide, and the lists that they choose from."""

from dataclasses import replace

from cachetools import TTLCache

from dominoes_bot.chat.feature import Parts
from dominoes_bot.club.outcome import outcome
from dominoes_bot.model.seat import Person
from dominoes_bot.model.table import Table
from dominoes_bot.store.sanctions import Member
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Caller
from dominoes_bot.ui.language import _

LOOKED_UP = 100  # people whom moderators have picked lately
LOOKED_UP_FOR = 900  # seconds

_AT_THEIR_TABLES = """
    AND id IN (SELECT table_id FROM seats JOIN players ON players.id = player_id
               WHERE players.server_id = :club AND user_id = :user)
"""


class Moderation(Listener):
    def __init__(self, parts: Parts) -> None:
        self._store = parts.store
        self._members = parts.members
        self._listeners = parts.listeners
        self._tasks = parts.tasks
        self._tables = parts.tables
        self._shards = parts.shards
        self._now = parts.now
        self._looked_up: TTLCache[tuple[int, int], Person] = TTLCache(LOOKED_UP, LOOKED_UP_FOR)

    async def all_results(self, club_id: int, skip: int, size: int) -> list[Table]:
        """List some of the club's results, with their games."""
        outlines = await self.latest_results(club_id, None, size, skip)
        return list(filter(None, [await self._store.tables.load(each.id) for each in outlines]))

    async def latest_results(
        self, club_id: int, user_id: int | None, size: int, skip: int = 0
    ) -> list[Table]:
        """List the club's latest results, or one person's, without their games."""
        found = await self._store.database.find(
            f"""SELECT id FROM tables WHERE server_id = :club {_AT_THEIR_TABLES if user_id else ""}
                AND (stage = 'finished'
                     OR EXISTS (SELECT 1 FROM results WHERE table_id = tables.id))
                ORDER BY id DESC LIMIT :size OFFSET :skip""",
            skip=skip,
            club=club_id,
            user=user_id,
            size=size,
        )
        return await self._store.tables.outlines([table_id for (table_id,) in found])

    async def members(self, club_id: int, skip: int, size: int) -> list[Member]:
        """List those whom the club has known, whether or not they are still in the server."""
        rows = await self._store.database.find(
            """SELECT * FROM players WHERE server_id = :club AND user_id IS NOT NULL
               ORDER BY lower(name), id LIMIT :size OFFSET :skip""",
            club=club_id,
            size=size,
            skip=skip,
        )
        return list(map(Member.read, rows))

    def look_up(self, club_id: int, person: Person) -> None:
        """Note someone whom Discord has just named. Nothing is stored until they are barred."""
        assert person.user_id
        self._looked_up[club_id, person.user_id] = person

    async def member(self, club_id: int, user_id: int) -> Member:
        """Give someone who has just been looked up, or else whom the club has a record of."""
        if person := self._looked_up.get((club_id, user_id)):
            return Member(person, (await self._members.recognise(club_id, person)).sanction)
        return await self._members.find(club_id, user_id)

    async def forgetting(self, user_id: int) -> None:
        for club_id, looked_up in list(self._looked_up):
            if looked_up == user_id:
                del self._looked_up[club_id, user_id]

    async def result(self, club_id: int, number: int) -> Table:
        table = await self._store.tables.load(number)
        if not (table and table.venue.club_id == club_id and table.over and table.state):
            raise Refused(_("This server has no result {number}.", number=number))
        return table

    async def to_sanction(self, moderator: Caller, user_id: int) -> Person:
        """Give the person, if this moderator may decide about them."""
        if user_id == moderator.user_id:
            raise Refused(_("Another moderator must decide about you."))
        return (await self.member(moderator.club_id, user_id)).person

    async def to_void(self, moderator: Caller, number: int, voiding: bool) -> Table:
        """Give the result, if this moderator may void it, or else make it count again."""
        table = await self.result(moderator.club_id, number)
        if table.voided == voiding:
            raise Refused(_("That has been done already."))
        seat = table.seat_of(moderator.user_id)
        if seat is not None:
            won = seat in outcome(table).winners
            would_gain = not won if voiding else won
            if would_gain:
                raise Refused(
                    _("That would be in your own favour, so another moderator must decide.")
                )
        return table

    async def void(self, table: Table, voiding: bool) -> None:
        await self._store.sanctions.void(table, voiding, self._now())
        people = [seat.user_id for seat in table.seats if seat.user_id]
        bests_of = people if table.kind.bests else []
        self._tasks.spawn(self._store.recounts.after_a_void(table.venue.club_id, bests_of))
        await self._tables.sum_up_series_again(table.venue.club_id)
        for listener in self._listeners:
            await listener.voided(replace(table, voided=voiding))

    async def each_day(self) -> None:
        await self._store.recounts.finish(self._shards)
