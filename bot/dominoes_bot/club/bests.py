"""What a finished pastime means for the bests."""

import json
from dataclasses import dataclass

from dominoes_bot.model.kind import AnyKind, Options, Score
from dominoes_bot.model.table import Table


@dataclass(frozen=True, slots=True)
class Variant:
    """Scores are compared only under the same options and with as many seats."""

    kind: AnyKind
    options: Options
    seats: int

    @classmethod
    def of(cls, table: Table) -> "Variant":
        return cls(table.kind, table.setup.options, len(table.seats))

    @classmethod
    def read(cls, kind: AnyKind, key: str) -> "Variant":
        options, seats = json.loads(key)
        return cls(kind, kind.load(**options), seats)

    @property
    def day(self) -> str | None:
        return self.kind.day_of(self.options)

    @property
    def key(self) -> str:
        """The key is stored with each best."""
        return json.dumps([self.kind.dump(self.options), self.seats], sort_keys=True)


def score(table: Table, seat: int) -> Score | None:
    """Score a seat at a table that is over. Only a set deal is scored if it was given up."""
    played_out = table.game.winners is not None and seat in table.present
    if not table.kind.bests or not (played_out or table.has_set_deal):
        return None
    seconds = round(table.times.touched - table.times.opened, 1)
    return table.kind.bests.score(table.setup.options, table.game.public(), seat, seconds)
