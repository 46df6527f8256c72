"""Places on a board, found through an index however many are listed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dominoes_bot.store.db import Db, Row


class Key(NamedTuple):
    column: str
    more_is_better: bool = False

    @property
    def order(self) -> str:
        return f"{self.column} DESC" if self.more_is_better else self.column

    @property
    def beats(self) -> str:
        """The condition that a row is ahead of the parameter that has this column's name."""
        return f"{self.column} {'>' if self.more_is_better else '<'} :{self.column}"


class Placed(NamedTuple):
    place: int  # from 1
    row: Row


@dataclass(frozen=True)
class Ranks:
    """The rows of `source` that meet `scope`, best first. Equals share a place."""

    db: Db
    source: str
    scope: str
    values: Mapping[str, object]  # the parameters of `scope`, which must include `club`
    keys: Sequence[Key]  # each breaks a tie on those before
    then_by: str = "player_id"  # orders equals

    async def count(self) -> int:
        return int(await self.db.value(self._counting, **self.values))

    async def page(self, skip: int, size: int) -> list[Placed]:
        order = ", ".join([*(key.order for key in self.keys), self.then_by])
        rows = await self._rows(f"ORDER BY {order} LIMIT {size} OFFSET {skip}")
        placed: list[Placed] = []
        for position, row in enumerate(rows, skip + 1):
            if placed and self._score(row) == self._score(placed[-1].row):
                place = placed[-1].place
            elif skip and not placed:  # it may be level with the last of the page before
                place = await self._place(row)
            else:
                place = position
            placed.append(Placed(place, row))
        return placed

    async def of(self, user_id: int) -> Placed | None:
        own = "AND player_id = (SELECT id FROM players WHERE server_id = :club AND user_id = :user)"
        rows = await self._rows(own, user=user_id)
        return Placed(await self._place(rows[0]), rows[0]) if rows else None

    @property
    def _counting(self) -> str:
        return f"SELECT count(*) FROM {self.source} WHERE {self.scope}"

    async def _rows(self, which: str, **values: object) -> Sequence[Row]:
        return await self.db.run(
            f"""SELECT * FROM {self.source} JOIN players ON players.id = player_id
                WHERE {self.scope} {which}""",
            **self.values,
            **values,
        )

    def _score(self, row: Row) -> dict[str, object]:
        return {key.column: row[key.column] for key in self.keys}

    async def _place(self, row: Row) -> int:
        """Count those ahead on the first key, then those level on it and ahead on the next."""
        counts = []
        level_so_far = ""
        for key in self.keys:
            counts.append(f"({self._counting} {level_so_far} AND {key.beats})")
            level_so_far += f" AND {key.column} = :{key.column}"
        query = f"SELECT 1 + {' + '.join(counts)}"
        return int(await self.db.value(query, **self.values, **self._score(row)))
