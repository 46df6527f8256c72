"""The moves of Castle Rock, how they are written, and which removals a row allows."""

import re
from dataclasses import dataclass
from enum import Enum, StrEnum

from dominoes_engine.errors import QUOTED, Malformed
from dominoes_engine.tiles import Tiles


class Action(StrEnum):
    ADD = "add"
    UNDO = "undo"
    HINT = "hint"  # a move, so that the log remembers it was asked for
    REWIND = "rewind"  # to the last position that can be won, once a hint has said to undo


@dataclass(frozen=True, slots=True)
class Remove:
    index: int  # of the middle tile, from 0
    count: int  # 1, or 3 with its neighbours

    def __str__(self) -> str:
        return f"remove {self.count} at {self.index}"

    @property
    def places(self) -> range:
        """The places in the row of the tiles that go."""
        either_side = self.count // 2
        return range(self.index - either_side, self.index + either_side + 1)

    def leaves(self, row: Tiles) -> Tiles:
        """Return the row once these tiles have gone."""
        return row[: self.places.start] + row[self.places.stop :]


Move = Action | Remove


class Foul(Enum):
    NO_MATCH = "the neighbours must share a number, and all three must to go together"
    EMPTY_STOCK = "the stock is empty"
    NOTHING_TO_UNDO = "no move has been made"
    ALREADY_HINTED = "this position has had its hint"
    NO_WAY_BACK = "only a hint to undo offers the way back"


def parse_move(text: str) -> Move:
    if text in tuple(Action):
        return Action(text)
    if not (remove := re.fullmatch(r"remove (?P<count>[13]) at (?P<index>[0-9]{1,2})", text)):
        raise Malformed(f"{text[:QUOTED]!r} is not add, undo, hint or remove COUNT at INDEX")
    return Remove(int(remove["index"]), int(remove["count"]))


def removals(row: Tiles) -> tuple[Remove, ...]:
    """Return every removal that a row allows, from left to right."""
    found = []
    for index in range(1, len(row) - 1):
        shared = set(row[index - 1]) & set(row[index + 1])
        if shared:
            found.append(Remove(index, count=1))
        if shared & set(row[index]):
            found.append(Remove(index, count=3))
    return tuple(found)
