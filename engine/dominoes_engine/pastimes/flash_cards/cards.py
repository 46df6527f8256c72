"""A flash card: its tiles, its sum and the answers it offers."""

from functools import reduce
from operator import add, mul, sub
from random import Random
from typing import NamedTuple

from dominoes_engine.tiles import SET, Tiles

PLUS = "+"
MINUS = "−"
TIMES = "×"
CHOICES = 4  # the answers that a card offers

_ARITHMETIC = {PLUS: add, MINUS: sub, TIMES: mul}


class Card(NamedTuple):
    tiles: Tiles  # the heaviest first
    sign: str
    choices: tuple[int, ...] = ()

    @property
    def terms(self) -> tuple[int, ...]:
        """The halves of a lone tile, or the pips of each of several."""
        if len(self.tiles) == 1:
            return tuple(self.tiles[0])
        return tuple(tile.pips for tile in self.tiles)

    @property
    def answer(self) -> int:
        return reduce(_ARITHMETIC[self.sign], self.terms)

    @property
    def question(self) -> str:
        return f" {self.sign} ".join(map(str, self.terms))

    @property
    def equation(self) -> str:
        return f"{self.question} = {self.answer}"


def make_deck(signs: tuple[str, ...], tiles: int, size: int, rng: Random) -> tuple[Card, ...]:
    """Return `size` different cards of that many tiles, with the signs shared out evenly."""
    deck: list[Card] = []
    while len(deck) < size:
        sign = signs[len(deck) % len(signs)]
        drawn = rng.sample(SET, min(tiles, 2) if sign == TIMES else tiles)
        heaviest_first = sorted(drawn, key=lambda tile: (tile.pips, tile), reverse=True)
        card = Card(tuple(heaviest_first), sign)
        if card.answer >= 0 and card not in deck:
            deck.append(card)
    return tuple(card._replace(choices=_choices(card, rng)) for card in rng.sample(deck, size))


def _choices(card: Card, rng: Random) -> tuple[int, ...]:
    """Return the answer among likely slips: a miscount, or the next row of a times table."""
    off_by = {1, 2, 3}
    if card.sign == TIMES:
        off_by.update(term for term in card.terms if term > 0)
    slips = sorted(off_by)
    under = [card.answer - slip for slip in slips if slip <= card.answer]
    over = [card.answer + slip for slip in slips]
    # How many choices lie below the answer is drawn first, or it would usually be in the middle.
    below = rng.randint(0, min(CHOICES - 1, len(under)))
    choices = [card.answer, *rng.sample(under, below), *rng.sample(over, CHOICES - 1 - below)]
    return tuple(rng.sample(choices, CHOICES))
