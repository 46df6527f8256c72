"""What the buttons of puzzles and reviews do."""

from dominoes_bot.ui.actions import Action, AtTable


class ShowPuzzle(AtTable, verb="showpuzzle"):
    event: int  # the place of the mistake in the table's log
    focus: int | None = None  # the first half of a move that takes two taps, once it is chosen


class Solve(AtTable, verb="solve"):
    event: int
    choice: int | None = None  # the move's place in `Game.moves`; None gives up


class ShowExercise(Action, verb="exercise"):
    """A puzzle from one of the computer's own games."""

    game: str
    seed: int
    focus: int | None = None


class SolveExercise(Action, verb="solveexercise"):
    game: str
    seed: int
    choice: int | None = None


class ShowCourse(AtTable, verb="course"): ...
