"""What a finished match means for the standings."""

from dataclasses import dataclass

from dominoes_bot.club import ladder
from dominoes_bot.club.outcome import outcome
from dominoes_bot.model.table import Stage, Table
from dominoes_engine.computer import LEVELS

PEOPLE = "people"
COMPUTER = "computer"  # every level together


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
    ladder: bool


def results(table: Table) -> list[Result]:
    """What a table that is over adds to the standings."""
    if table.state is None or not table.kind.standings or table.practice:
        return []
    ended = outcome(table)
    if ended.void:
        return []
    # When a table closes without a result, whoever had left it has still lost.
    counted = [n for n in table.people if table.stage is Stage.FINISHED or n not in table.present]
    penalties = table.kind.standings.penalties
    return [
        Result(
            seat=seat,
            game=table.kind.key,
            against=_against(table, seat),
            side=(side := table.game.side_of(seat)),
            place=ended.places[side],
            won=seat in ended.winners,
            quit=seat not in table.present and side not in table.sides_left,
            points=0 if penalties else table.departure(seat).scores[side],
            best_hand=0 if penalties else table.departure(seat).best_hand,
            rated=ended.rated,
            assisted=table.assisted and seat in ended.winners,
            ladder=ladder.counts(table),
        )
        for seat in counted
    ]


def _against(table: Table, seat: int) -> str:
    own_side = table.game.sides[table.game.side_of(seat)]
    levels = [other.level for number, other in enumerate(table.seats) if number not in own_side]
    return PEOPLE if None in levels else next(level for level in LEVELS if level in levels)
