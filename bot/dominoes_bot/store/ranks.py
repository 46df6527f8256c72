"""Places on a board, found through an index however many are listed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dominoes_bot.store.db import Db, Row


@dataclass(frozen=True)
class Ranks:
    """The rows of `source` that meet `scope`, best first. Equals share a place."""

    db: Db
    source: str
    scope: str
    values: Mapping[str, object]
    keys: Sequence[str]  # columns; a leading minus where more is better
    then_by: str = "player_id"

    async def count(self) -> int:
        return int(await self.db.value(self._counting, **self.values))

    @property
    def _counting(self) -> str:
        return f"SELECT count(*) FROM {self.source} WHERE {self.scope}"

    async def page(self, skip: int, size: int) -> list[tuple[int, Row]]:
        order = ", ".join(f"{key[1:]} DESC" if key[0] == "-" else key for key in self.keys)
        rows = await self._rows(f"ORDER BY {order}, {self.then_by} LIMIT {size} OFFSET {skip}")
        placed: list[tuple[int, Row]] = []
        for place, row in enumerate(rows, skip + 1):
            if placed and self._score(row) == self._score(placed[-1][1]):
                placed.append((placed[-1][0], row))
            else:
                placed.append((place if placed or not skip else await self._place(row), row))
        return placed

    async def of(self, user_id: int) -> tuple[int, Row] | None:
        own = "AND player_id = (SELECT id FROM players WHERE server_id = :club AND user_id = :user)"
        rows = await self._rows(own, user=user_id)
        return (await self._place(rows[0]), rows[0]) if rows else None

    async def _rows(self, which: str, **values: object) -> Sequence[Row]:
        return await self.db.run(
            f"""SELECT * FROM {self.source} JOIN players ON players.id = player_id
                WHERE {self.scope} {which}""",
            **self.values,
            **values,
        )

    def _score(self, row: Row) -> dict[str, object]:
        return {key.lstrip("-"): row[key.lstrip("-")] for key in self.keys}

    async def _place(self, row: Row) -> int:
        """One more than those ahead: on the first key, or level on it and ahead on the next."""
        counts, level, score = [], "", self._score(row)
        for key, column in zip(self.keys, score, strict=True):
            ahead = ">" if key[0] == "-" else "<"
            counts.append(f"({self._counting} {level} AND {column} {ahead} :{column})")
            level += f" AND {column} = :{column}"
        return int(await self.db.value(f"SELECT 1 + {' + '.join(counts)}", **self.values, **score))
