"""What a feature hears of. This is all that the tables know of features."""

from collections.abc import Sequence
from typing import NamedTuple

from dominoes_bot.model.seat import Person
from dominoes_bot.model.table import Remark, Table, Ticket
from dominoes_bot.store.db import Db


class Contest(NamedTuple):
    """Something that people competed in, and that earns them points for a season."""

    name: Remark
    places: Sequence[Sequence[Person]]  # best first; the first is empty if nobody holds its title


class Listener:
    """A feature overrides the hooks that it needs. Each does nothing by default."""

    async def opening(self, table: Table) -> Table:
        """A table is about to open. Refuse it, or return it, perhaps with a shuffle of its own."""
        return table

    async def saving(self, db: Db, before: Table | None, table: Table) -> Table:
        """A table is being written in this transaction. `before` is None for a new one."""
        return table

    async def with_afterword(self, table: Table) -> Table:
        """A table that is over is about to be shown. Return it with any remarks on its result."""
        return table

    async def table_ended(self, table: Table) -> None:
        """A table is over, and that has been shown. After a fault, this may come twice."""

    async def voided(self, table: Table) -> None:
        """A moderator has voided a result, or made it count again, as `table.voided` says."""

    async def barred(self, club_id: int, user_id: int) -> None:
        """A moderator has barred a person."""

    async def clubs_holding(self, user_id: int) -> list[int]:
        """Name the clubs where something under way has a place for the person."""
        return []

    async def forgetting(self, user_id: int) -> None:
        """A person is about to be erased."""

    async def honours(self, club_id: int, user_id: int) -> list[Remark]:
        """Give any lines for the person's statistics."""
        return []

    async def contests(self, club_id: int, began: float, ended: float) -> list[Contest]:
        """List those that were decided between two times."""
        return []

    async def matches_due(self, club_id: int, user_id: int) -> list[Table]:
        """List the person's matches that could be played at a real table. Each has a ticket."""
        return []

    async def played_elsewhere(self, ticket: Ticket) -> None:
        """Someone has begun to keep the score of one of those."""

    async def server_left(self, club_id: int) -> None:
        """The bot has been removed from a server."""

    async def channel_deleted(self, channel_id: int) -> None:
        """A channel or a thread has been deleted."""

    async def each_day(self) -> None:
        """The bot has started, or another day has passed. Take up whatever was cut short."""
