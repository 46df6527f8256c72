"""The one ranking of a table that is over. Everything that names a winner reads it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from dominoes_bot.model.table import RealTable, Stage, Table


@dataclass(frozen=True, slots=True)
class Outcome:
    void: bool  # given up before every side had chosen a move
    rated: bool
    places: tuple[int, ...]  # of each side, from 0
    scores: tuple[int, ...]  # of each side, which stop when it leaves
    winning_sides: tuple[int, ...]
    winners: tuple[int, ...]  # the seats of the winning sides, less anyone who left


def outcome(table: Table) -> Outcome:
    game = table.game
    left = table.sides_left
    all_chose = all(any(table.seats[seat].moved for seat in side) for side in game.sides)
    void = game.winners is None and not (all_chose or table.early_loss)
    decided = table.stage is Stage.FINISHED and not void
    winning_sides = game.winners_after(left) if decided else ()
    winning_seats = [seat for side in winning_sides for seat in game.sides[side]]
    winners = tuple(seat for seat in winning_seats if not table.seats[seat].absence)
    a_hand_was_finished = len(game.points) > 1 or not game.to_act
    return Outcome(
        void=void,
        rated=decided and a_hand_was_finished and will_be_rated(table),
        places=game.ranking(left),
        scores=_scores(table),
        winning_sides=winning_sides,
        winners=winners,
    )


def will_be_rated(table: Table) -> bool:
    """Tell whether it will be, if those now seated play it and finish a hand."""
    standings = table.kind.standings
    began_with_a_computer = any(seat.level or seat.came_at is not None for seat in table.seats)
    if not standings or table.practice or began_with_a_computer:
        return False
    if table.setup.real_table is RealTable.UNRATED:
        return False
    return standings.rated(table.setup.options, max(len(table.people), table.kind.players[0]))


def had_help(table: Table, seat: int) -> bool:
    """Help is for someone alone with computers, so it was never given to a newcomer."""
    return table.assisted and table.seats[seat].came_at is None


def _scores(table: Table) -> tuple[int, ...]:
    """A side's score stops when its last person leaves."""
    scores = list(table.game.scores)
    for side in table.sides_left:
        last = max(map(table.departure, table.game.sides[side]), key=lambda gone: gone.order)
        scores[side] = last.scores[side]
    return tuple(scores)


class How(StrEnum):
    """How a match ended for one person."""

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
    ended = outcome(table)
    own = table.game.side_of(seat)
    left = table.seats[seat].absence
    scores = table.departure(seat).scores if left else ended.scores
    if ended.void:
        how = How.VOID
    elif left:
        how = How.GAVE_UP
    elif table.stage is Stage.CLOSED:
        how = How.CLOSED
    elif seat not in ended.winners:
        how = How.LOST
    elif had_help(table, seat):
        how = How.WON_WITH_HELP
    else:
        how = How.WON if table.gave_up is None else How.WON_AS_THEY_LEFT
    return Verdict(how, (scores[own], *scores[:own], *scores[own + 1 :]))
