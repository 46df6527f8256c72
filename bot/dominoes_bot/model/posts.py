"""How a table stands with its messages."""

from dataclasses import dataclass

from dominoes_bot.model.table import Table


@dataclass(frozen=True, slots=True)
class Posts:
    """The public messages that a table's display has up."""

    board_id: int | None = None
    reminder_id: int | None = None
    reminder_turn: int | None = None
    warned: int | None = None  # the last notice given in that turn
    result_id: int | None = None


@dataclass(frozen=True, slots=True)
class Rest:
    """A table that has nothing to do, until it is touched or `due`."""

    table: Table
    shown: bool  # whether its board is current
    due: float
