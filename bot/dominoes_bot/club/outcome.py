"""The one ranking of a table that is over. Everything that names a winner reads it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from dominoes_bot.model.table import Stage, Table


@dataclass(frozen=True, slots=True)
class Outcome:
    void: bool  # given up before every side had chosen a move
    rated: bool
    places: tuple[int, ...]  # of each side, from 0
    scores: tuple[int, ...]  # of each side, which stop when it leaves
    winning_sides: tuple[int, ...]
    winners: tuple[int, ...]  # their seats, less anyone who left
    tally: tuple[int, ...]  # each seat's wins in this run of rematches, this one included
    runs: tuple[int, ...]  # and of those, the latest in a row


def outcome(table: Table) -> Outcome:
    game, left, seats = table.game, table.sides_left, table.seats
    chose = all(any(seats[seat].moved for seat in side) for side in game.sides)
    void = game.winners is None and not chose
    decided = table.stage is Stage.FINISHED and not void
    sides = game.winners_after(left) if decided else ()
    winning = [seat for side in sides for seat in game.sides[side]]
    hand_finished = len(game.points) > 1 or not game.to_act
    scores = list(game.scores)
    for side in left:
        last = max(map(table.departure, game.sides[side]), key=lambda gone: gone.order)
        scores[side] = last.scores[side]
    return Outcome(
        void=void,
        rated=decided and hand_finished and will_be_rated(table),
        places=game.ranking(left),
        scores=tuple(scores),
        winning_sides=sides,
        winners=tuple(seat for seat in winning if not seats[seat].absence),
        tally=tuple(seat.tally + (number in winning) for number, seat in enumerate(seats)),
        runs=tuple(
            seat.run + 1 if n in winning and not seat.absence else 0 if decided else seat.run
            for n, seat in enumerate(seats)
        ),
    )


def will_be_rated(table: Table) -> bool:
    """If it is played by those now seated, and a hand is finished."""
    standings, players = table.kind.standings, max(len(table.people), table.kind.players[0])
    computers = any(seat.level for seat in table.seats)
    if table.practice:
        return False
    return bool(standings and not computers and standings.rated(table.setup.options, players))


class How(StrEnum):
    VOID = auto()
    GAVE_UP = auto()
    CLOSED = auto()
    LOST = auto()
    WON_WITH_HELP = auto()
    WON_AS_THEY_LEFT = auto()
    WON = auto()


@dataclass(frozen=True, slots=True)
class Verdict:
    """How a match went for one seat."""

    how: How
    scores: tuple[int, ...]  # its own side's first


def verdict(table: Table, seat: int) -> Verdict:
    ended, own, left = outcome(table), table.game.side_of(seat), table.seats[seat].absence
    scores = table.departure(seat).scores if left else ended.scores
    if ended.void:
        how = How.VOID
    elif left:
        how = How.GAVE_UP
    elif table.stage is Stage.CLOSED:
        how = How.CLOSED
    elif seat not in ended.winners:
        how = How.LOST
    elif table.assisted:
        how = How.WON_WITH_HELP
    else:
        how = How.WON if table.gave_up is None else How.WON_AS_THEY_LEFT
    return Verdict(how, (scores[own], *scores[:own], *scores[own + 1 :]))
