"""The moves of Castle Rock, how they are written, and which removals a row allows."""

import re
from dataclasses import dataclass
from enum import Enum, StrEnum

from dominoes_engine.errors import Malformed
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

    def leaves(self, row: Tiles) -> Tiles:
        beside = self.count // 2
        return row[: self.index - beside] + row[self.index + beside + 1 :]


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
    if not (remove := re.fullmatch(r"remove ([13]) at ([0-9]{1,2})", text)):
        raise Malformed(f"{text[:40]!r} is not add, undo, hint or remove COUNT at INDEX")
    return Remove(int(remove[2]), int(remove[1]))


def removals(row: Tiles) -> tuple[Remove, ...]:
    found = []
    for index in range(1, len(row) - 1):
        shared = set(row[index - 1]) & set(row[index + 1])
        if shared:
            found.append(Remove(index, 1))
        if shared & set(row[index]):
            found.append(Remove(index, 3))
    return tuple(found)
