"""What a finished match means for the standings."""

from dataclasses import dataclass
from datetime import UTC, datetime

from dominoes_bot.model.table import Ending, Stage, Table
from dominoes_engine.computer import LEVELS

PEOPLE = "people"
COMPUTER = "computer"  # every level together


@dataclass(frozen=True, slots=True)
class Result:
    """How one person did."""

    seat: int
    game: str
    month: str
    against: str  # PEOPLE, or the weakest level when every opponent was a computer
    side: int
    place: int  # of the side; 0 is first
    won: bool
    quit: bool
    points: int
    best_hand: int
    rated: bool


def month_of(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).strftime("%Y-%m")


def is_rated(table: Table) -> bool:
    standings, all_people = table.kind.standings, len(table.people) == len(table.seats)
    return bool(standings and all_people and standings.rated(table.setup.options))


def results(table: Table) -> list[Result]:
    """What a table that is over adds to the standings."""
    if table.state is None or not table.kind.standings or table.assisted or not table.counts:
        return []
    game, finished = table.game, table.stage is Stage.FINISHED
    winners = table.winners if finished else ()
    # When the others let a table close, whoever had resigned from it has still lost.
    resigned = [seat for seat in table.people if table.seats[seat].absence is Ending.RESIGNATION]
    standing = [
        (any(not table.seats[n].absence for n in seats), any(n in winners for n in seats), -place)
        for seats, place in zip(game.sides, game.places, strict=True)
    ]
    return [
        Result(
            seat=seat,
            game=table.kind.key,
            month=month_of(table.touched),
            against=_against(table, seat),
            side=(side := game.side_of(seat)),
            place=sum(other > standing[side] for other in standing),
            won=seat in winners,
            quit=seat not in table.present,
            points=game.scores[side],
            best_hand=max(points[side] for points in game.points),
            rated=finished and is_rated(table),
        )
        for seat in (table.people if finished else resigned)
    ]


def _against(table: Table, seat: int) -> str:
    own_side = table.game.sides[table.game.side_of(seat)]
    levels = [other.level for number, other in enumerate(table.seats) if number not in own_side]
    return PEOPLE if None in levels else next(level for level in LEVELS if level in levels)
