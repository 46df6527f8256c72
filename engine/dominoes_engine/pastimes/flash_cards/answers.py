"""Answers as children type them: a number, or the whole equation."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, product

from dominoes_engine.errors import Malformed
from dominoes_engine.pastimes.flash_cards.cards import MINUS, PLUS, TIMES, Card

LONGEST = 40

_SIGNS = str.maketrans(dict.fromkeys("xX*·✕✖", TIMES) | dict.fromkeys("-–—➖", MINUS))
_NUMBER = re.compile(rf"{MINUS}?[0-9]{{1,4}}")
_SUM = re.compile(rf"[0-9]{{1,4}}([{PLUS}{MINUS}{TIMES}])[0-9]{{1,4}}(?:\1[0-9]{{1,4}}){{0,4}}")
# A tile's halves added up: in brackets, or before another's are taken away.
_HALVES = re.compile(rf"\([0-9]\+[0-9]\)|^[0-9]\+[0-9](?={MINUS}[0-9]{MINUS})")


@dataclass(frozen=True, slots=True)
class Answer:
    value: int
    terms: tuple[int, ...] = ()  # with the sign, when the whole equation is written
    sign: str = ""

    def __str__(self) -> str:
        question = f" {self.sign} ".join(map(str, self.terms))
        return f"{question} = {self.value}" if self.terms else str(self.value)

    def solves(self, card: Card) -> bool:
        if not self.terms:
            return self.value == card.answer
        return (self.value, self.sign) == (card.answer, card.sign) and any(
            sorted(self.terms) == sorted(terms)
            and (self.sign != MINUS or self.terms[0] == terms[0])
            for terms in _ways_to_write(card)
        )


def _ways_to_write(card: Card) -> Iterator[tuple[int, ...]]:
    """Where a tile is added or taken away, it may be written as its pips or as its halves."""
    yield card.terms
    if len(card.tiles) > 1 and card.sign != TIMES:
        ways = [[(tile.pips,), tuple(tile)] for tile in card.tiles]
        if card.sign == MINUS:
            ways[0].pop()
        yield from (tuple(chain(*parts)) for parts in product(*ways))


def _total(halves: re.Match[str]) -> str:
    return str(sum(map(int, filter(str.isdigit, halves[0]))))


def parse_answer(text: str) -> Answer:
    if len(text) <= LONGEST:
        # Phone keyboards offer full-width digits and several dashes.
        plain = unicodedata.normalize("NFKC", text).translate(_SIGNS)
        tight = re.sub(r"\s*([^\s0-9])\s*", r"\1", plain.strip())
        left, _, right = tight.removesuffix(".").rpartition("=")
        for question, value in ((left, right), (right, left)):
            if _NUMBER.fullmatch(value):
                number = int(value.replace(MINUS, "-"))
                if not question:
                    return Answer(number)
                if not _HALVES.fullmatch(question):
                    question = _HALVES.sub(_total, question)
                if written := _SUM.fullmatch(question := question.strip("()")):
                    return Answer(number, tuple(map(int, question.split(written[1]))), written[1])
    raise Malformed(f"{text[:LONGEST]!r} is not an answer: write 7, or 3 + 4 = 7")
