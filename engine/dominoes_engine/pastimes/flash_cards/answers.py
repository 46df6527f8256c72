"""Answers as children type them: a number, or the whole equation."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, product

from dominoes_engine.errors import Malformed
from dominoes_engine.pastimes.flash_cards.cards import MINUS, PLUS, TIMES, Card

LONGEST = 40  # characters in an answer

# What people type for the signs.
_SIGNS = str.maketrans(dict.fromkeys("xX*·✕✖", TIMES) | dict.fromkeys("-–—➖", MINUS))
_NUMBER = re.compile(rf"{MINUS}?[0-9]{{1,4}}")
# Two to six numbers with the same sign between them all, such as 3+4+5.
_SUM = re.compile(
    rf"[0-9]{{1,4}}(?P<sign>[{PLUS}{MINUS}{TIMES}])[0-9]{{1,4}}(?:(?P=sign)[0-9]{{1,4}}){{0,4}}"
)
# The halves of a tile added up within a longer sum: the (6+2) of (6+2)×3, or the 6+2 of 6+2−3−1.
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
        if self.value != card.answer:
            return False
        if not self.terms:
            return True
        return self.sign == card.sign and any(map(self._has_terms, _ways_to_write(card)))

    def _has_terms(self, terms: tuple[int, ...]) -> bool:
        """Terms may come in any order, except that a subtraction must start with the right one."""
        if self.sign == MINUS and self.terms[0] != terms[0]:
            return False
        return sorted(self.terms) == sorted(terms)


def _ways_to_write(card: Card) -> Iterator[tuple[int, ...]]:
    """Where a tile is added or taken away, it may be written as its pips or as its halves."""
    yield card.terms
    if len(card.tiles) == 1 or card.sign == TIMES:
        return
    ways = [[(tile.pips,), (tile.high, tile.low)] for tile in card.tiles]
    if card.sign == MINUS:  # the first tile is not taken away, so its halves would need a plus
        ways[0] = [(card.tiles[0].pips,)]
    for parts in product(*ways):
        yield tuple(chain(*parts))


def parse_answer(text: str) -> Answer:
    """Read `7`, `3 + 4 = 7` or `7 = 3 + 4`, or raise `Malformed`."""
    if len(text) <= LONGEST:
        left, _equals, right = _tidied(text).rpartition("=")
        if answer := _read(question=left, value=right) or _read(question=right, value=left):
            return answer
    raise Malformed(f"{text[:LONGEST]!r} is not an answer: write 7, or 3 + 4 = 7")


def _tidied(text: str) -> str:
    """Return the text with plain digits and signs, no spaces round a sign, and no full stop."""
    # Phone keyboards offer full-width digits and several dashes.
    plain = unicodedata.normalize("NFKC", text).translate(_SIGNS).strip()
    return re.sub(r"\s*([^\s0-9])\s*", r"\1", plain).removesuffix(".")


def _read(question: str, value: str) -> Answer | None:
    if not _NUMBER.fullmatch(value):
        return None
    number = int(value.replace(MINUS, "-"))
    if not question:
        return Answer(number)
    if not _HALVES.fullmatch(question):
        question = _HALVES.sub(_added_up, question)
    question = question.strip("()")
    written = _SUM.fullmatch(question)
    if not written:
        return None
    sign = written["sign"]
    return Answer(number, tuple(map(int, question.split(sign))), sign)


def _added_up(halves: re.Match[str]) -> str:
    return str(sum(int(digit) for digit in halves[0] if digit.isdigit()))
