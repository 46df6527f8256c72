"""What a puzzle's buttons do."""

from dominoes_bot.ui.actions import AtTable


class ShowPuzzle(AtTable, verb="showpuzzle"):
    event: int
    focus: int | None = None


class Solve(AtTable, verb="solve"):
    event: int
    choice: int | None = None  # None gives up
