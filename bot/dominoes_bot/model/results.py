"""What a finished match means for the standings."""

from dataclasses import dataclass
from datetime import UTC, datetime

from dominoes_bot.model.table import Table
from dominoes_engine.computer import LEVELS
from dominoes_engine.line import GAMES, Match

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
    standard = GAMES.get(table.setup.game)
    return (
        standard is not None
        and len(table.people) == len(table.seats)
        and table.setup.options.get("target", standard.target) >= standard.target
    )


def results(table: Table) -> list[Result]:
    """The results of a finished table; none if it does not count."""
    match = table.game
    if not isinstance(match, Match) or table.assisted or not table.counts:
        return []
    standing = [
        (any(not table.seats[seat].absence for seat in seats), seats[0] in table.winners, score)
        for seats, score in zip(match.sides, match.scores, strict=True)
    ]
    return [
        Result(
            seat=seat,
            game=table.setup.game,
            month=month_of(table.touched),
            against=_against(table, seat),
            side=(side := match.side_of(seat)),
            place=sum(other > standing[side] for other in standing),
            won=seat in table.winners and seat in table.present,
            quit=seat not in table.present,
            points=match.scores[side],
            best_hand=max(points[side] for points in match.points),
            rated=is_rated(table),
        )
        for seat in table.people
    ]


def _against(table: Table, seat: int) -> str:
    own_side = table.game.sides[table.game.side_of(seat)]
    levels = [other.level for number, other in enumerate(table.seats) if number not in own_side]
    return PEOPLE if None in levels else next(level for level in LEVELS if level in levels)
