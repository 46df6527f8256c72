"""What a puzzle's buttons do."""

from dominoes_bot.ui.actions import AtTable


class ShowPuzzle(AtTable, verb="showpuzzle"):
    event: int  # the place of the mistake in the table's log
    focus: int | None = None  # the first half of a move that takes two taps, once it is chosen


class Solve(AtTable, verb="solve"):
    event: int
    choice: int | None = None  # the move's place in `Game.moves`; None gives up
