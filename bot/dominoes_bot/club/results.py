"""What a finished match means for the standings."""

from dataclasses import dataclass

from dominoes_bot.club import ladder
from dominoes_bot.club.outcome import Outcome, had_help, outcome, will_be_rated
from dominoes_bot.model.table import Stage, Table
from dominoes_engine.computer import LEVELS

PEOPLE = "people"
COMPUTER = "computer"  # every level together
FREE_EXIT_EVERY = 86400  # seconds


@dataclass(frozen=True, slots=True)
class Result:
    """How one person did."""

    seat: int
    game: str
    against: str  # PEOPLE, or the weakest level when every opponent was a computer
    side: int
    place: int  # of the side; 0 is first
    won: bool
    quit: bool  # on a partner, and so is rated last whatever their side's place
    points: int
    best_hand: int
    rated: bool
    assisted: bool  # a win with help, which stays out of the standings
    ladder: bool  # it moves their rating against the computers


@dataclass(frozen=True, slots=True)
class Totals:
    """What some of one person's results add up to."""

    wins: int = 0
    losses: int = 0
    points: int = 0
    streak: int = 0
    best_streak: int = 0
    best_hand: int = 0

    def after(self, won: bool, points: int, best_hand: int) -> "Totals":
        streak = self.streak + 1 if won else 0
        return Totals(
            wins=self.wins + 1 if won else self.wins,
            losses=self.losses if won else self.losses + 1,
            points=self.points + points,
            streak=streak,
            best_streak=max(self.best_streak, streak),
            best_hand=max(self.best_hand, best_hand),
        )


def results(table: Table) -> list[Result]:
    """List what a table that is over adds to the standings."""
    if table.state is None or not table.kind.standings or table.practice:
        return []
    ended = outcome(table)
    if ended.void:
        return []
    # When a table closes without a result, whoever had left it has still lost.
    leavers = [seat for seat in table.people if seat not in table.present]
    counted = table.people if table.stage is Stage.FINISHED else leavers
    return [_result(table, ended, seat) for seat in counted]


def spends_an_exit(table: Table) -> bool:
    """Tell whether someone has ended a rated or ladder match before it could count.

    They could have been looking for a better deal, so that is free only once in a day.
    """
    if table.stage is not Stage.FINISHED or table.gave_up is None or table.ticket:
        return False
    return outcome(table).void and (will_be_rated(table) or ladder.counts(table))


def has_free_exit(last_exit: float | None, now: float) -> bool:
    return last_exit is None or abs(now - last_exit) >= FREE_EXIT_EVERY


def _result(table: Table, ended: Outcome, seat: int) -> Result:
    assert table.kind.standings
    side = table.game.side_of(seat)
    at_the_end = table.departure(seat)  # or when they left
    points_count = not table.kind.standings.penalties
    return Result(
        seat=seat,
        game=table.kind.key,
        against=_against(table, seat),
        side=side,
        place=ended.places[side],
        won=seat in ended.winners,
        quit=seat not in table.present and side not in table.sides_left,
        points=at_the_end.scores[side] if points_count else 0,
        best_hand=at_the_end.best_hand if points_count else 0,
        rated=ended.rated,
        assisted=had_help(table, seat) and seat in ended.winners,
        ladder=ladder.counts(table),
    )


def _against(table: Table, seat: int) -> str:
    own_side = table.game.sides[table.game.side_of(seat)]
    levels = [other.level for number, other in enumerate(table.seats) if number not in own_side]
    if None in levels:  # a person has no level
        return PEOPLE
    return next(level for level in LEVELS if level in levels)
