"""Answers as children type them: a number, or the whole equation."""

import re
import unicodedata
from dataclasses import dataclass

from dominoes_engine.errors import Malformed
from dominoes_engine.pastimes.flash_cards.cards import MINUS, PLUS, TIMES, Card

LONGEST = 40

_SIGNS = str.maketrans(dict.fromkeys("xX*·✕✖", TIMES) | dict.fromkeys("-–—➖", MINUS))
_NUMBER = re.compile(rf"{MINUS}?[0-9]{{1,4}}")
_SUM = re.compile(rf"[0-9]{{1,4}}([{PLUS}{MINUS}{TIMES}])[0-9]{{1,4}}(?:\1[0-9]{{1,4}})?")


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
        return (
            (self.value, self.sign) == (card.answer, card.sign)
            and sorted(self.terms) == sorted(card.terms)
            and (self.sign != MINUS or self.terms[0] == card.terms[0])
        )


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
                if written := _SUM.fullmatch(question):
                    return Answer(number, tuple(map(int, question.split(written[1]))), written[1])
    raise Malformed(f"{text[:LONGEST]!r} is not an answer: write 7, or 3 + 4 = 7")
