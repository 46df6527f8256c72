"""Who might be in each seat of a line game, going by the plays that were chosen there."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import exp, prod
from typing import NamedTuple

from dominoes_engine.computer.board import BIT, NUMBERS, Board, mask, number_mask, off_table
from dominoes_engine.computer.styles import (
    BIG_SET_PARTNER,
    CLUB,
    COUNTER,
    HEAVY,
    PARTNER,
    Ratings,
    Style,
)
from dominoes_engine.line import Line, Play, Rules, SeatView
from dominoes_engine.line.scoring import HandResult
from dominoes_engine.line.views import lacking
from dominoes_engine.moves import Turn

HANDS_REMEMBERED = 5  # few, since a seat can change hands


class Choice(NamedTuple):
    """A play that a seat made, with what a `Style` would have been told at the time."""

    turn: int  # its place among the hand's turns
    seat: int
    told: tuple[Board, int, int, int, int, int]  # all but the hand
    unplayed: int
    made: tuple[int, Board]  # the tile, and the board that it made


class Character(NamedTuple):
    """A kind of player."""

    style: Style
    strays: float  # how often they play at random instead
    common: float = 1  # how likely they are at first, against the other kinds
    keenness: float = 0  # with any, they often take a play that is rated nearly as high as the best

    def chance_of(self, choice: Choice, hand: int) -> float:
        """Return how likely they were to make that play, if they held that hand."""
        board = choice.told[0]
        other_tiles = (hand & board.fits).bit_count() - 1
        plays = other_tiles + len(board.plays[choice.made[0]])
        if plays == 1:
            return 1
        if self.keenness:
            ratings: Ratings = {}
            self.style(hand, *choice.told, ratings)
            odds = 0.0
            own = ratings[choice.made]
            for rating in ratings.values():
                odds += exp(self.keenness * (rating - own))
            in_style = 1 / odds
        else:
            in_style = self.style(hand, *choice.told) == choice.made
        return self.strays / plays + (1 - self.strays) * in_style


# In each of these, the first is the one who plays most like the search itself.
ALONE = (
    Character(COUNTER, 0.4),
    Character(CLUB, 0.1),
    Character(CLUB, 0.6),
    Character(HEAVY, 0.1),
)
AS_PARTNERS = (Character(PARTNER, 0.02, common=7, keenness=0.075), *ALONE[1:])
# With a larger set all clues are trusted less, or a few deals would take all the weight.
WITH_A_BIG_SET = (
    Character(BIG_SET_PARTNER, 0.02, common=7, keenness=0.035),
    Character(CLUB, 0.85),
    Character(HEAVY, 0.85),
)


def characters(rules: Rules) -> Sequence[Character]:
    if rules.has_big_set:
        return WITH_A_BIG_SET
    return AS_PARTNERS if rules.partners else ALONE


def casts(view: SeatView) -> dict[tuple[Character, ...], float]:
    """Return every way to fill the seats with characters, with the odds of each."""
    public = view.public
    kinds = characters(public.rules)
    # After a draw, even a finished hand does not show what a seat had to choose from.
    finished = () if public.rules.draws else public.results[-HANDS_REMEMBERED:]
    evidence = [_evidence(public.rules, result, result.turns) for result in finished]

    def odds_in(seat: int) -> dict[Character, float]:
        if seat == view.seat:
            return {kinds[0]: 1}
        return {kind: kind.common * prod(hand[seat][kind] for hand in evidence) for kind in kinds}

    by_seat = [odds_in(seat) for seat in range(public.players)]
    return {
        cast: prod(odds[kind] for odds, kind in zip(by_seat, cast, strict=True))
        for cast in product(*by_seat)
    }


@lru_cache(maxsize=2**8)
def _evidence(
    rules: Rules, result: HandResult, turns: tuple[Turn, ...]
) -> list[dict[Character, float]]:
    """Weigh up a finished hand, whose tiles are all known.

    Each seat gets a dict: the chance that each character would have made that seat's plays.
    """
    dealt = list(map(mask, result.hands))
    made = choices(rules, len(dealt), turns)
    for choice in made:
        dealt[choice.seat] |= choice.made[0]
    chances = [dict.fromkeys(characters(rules), 1.0) for _ in dealt]
    for choice in made[1:]:  # the lead may have been forced
        for kind in characters(rules):
            chances[choice.seat][kind] *= kind.chance_of(
                choice, dealt[choice.seat] & choice.unplayed
            )
    return chances


def choices(rules: Rules, players: int, turns: Sequence[Turn]) -> list[Choice]:
    """List each play of a hand."""
    line = Line(rules.spinner, (), rules.set_for(players))
    made: list[Choice] = []
    for when, turn in enumerate(turns):
        play = turn.move
        if not isinstance(play, Play):
            continue
        earlier = turns[:when]
        next_lacks = number_mask(lacking(earlier, (turn.seat + 1) % players))
        partner = (turn.seat + 2) % players
        partner_lacks = number_mask(lacking(earlier, partner)) if rules.partners else 0
        shown = shown_by_each_side(made)
        side = turn.seat % 2
        unplayed = off_table(line)
        board = Board.of(rules, line)
        told = board, next_lacks, partner_lacks, shown[side], shown[1 - side], unplayed
        line = line.place(play.tile, play.end)
        after = Board.of(rules, line)
        made.append(Choice(when, turn.seat, told, unplayed, (BIT[play.tile], after)))
    return made


def shown_by_each_side(made: Sequence[Choice]) -> list[int]:
    """Return the numbers that the even seats have left open, and those that the odd seats have."""
    shown = [0, 0]
    for choice in made:
        tile, after = choice.made
        shown[choice.seat % 2] |= NUMBERS[tile] & after.numbers
    return shown
