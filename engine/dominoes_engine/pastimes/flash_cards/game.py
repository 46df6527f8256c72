"""A set of flash cards, worked through alone or raced for."""

from dataclasses import dataclass, replace
from enum import Enum
from random import Random

from dominoes_engine.errors import YES_OR_NO, IllegalMove, require
from dominoes_engine.game import Event, Events, Game, each_alone
from dominoes_engine.pastimes.flash_cards.answers import Answer, parse_answer
from dominoes_engine.pastimes.flash_cards.cards import MINUS, PLUS, TIMES, Card, make_deck
from dominoes_engine.tiles import SET

PLAYERS = range(1, 9)
TILES = range(1, 4)
CARDS = range(1, len(SET) + 1)
OPERATIONS = {
    "add": (PLUS,),
    "subtract": (MINUS,),
    "multiply": (TIMES,),
    "mixed": (PLUS, MINUS, TIMES),
}
RETURNS = 2  # how often a missed card comes back, so that every set ends
# How often each level of the computer knows the answer. Otherwise it guesses.
SURENESS = {"easy": 0.3, "medium": 0.6, "hard": 0.85, "expert": 1.0}


class Foul(Enum):
    WHOLE_EQUATION = "this game asks for the whole equation"


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    kind = "flash-cards-dealt"
    deck: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Answered(Event):
    kind = "flash-cards-answered"
    seat: int
    answer: str
    right: bool
    settled: bool  # the card is taken, or everyone has missed it
    comes_back: bool


@dataclass(frozen=True, slots=True)
class Attempt:
    seat: int
    answer: str
    right: bool
    card: Card | None  # for its equation; None while others are still racing for it
    comes_back: bool


@dataclass(frozen=True, slots=True)
class PublicView:
    """Only the cards to come are hidden, and from everyone, so this is each seat's view too."""

    card: Card | None  # None before the deal and after the end
    whole_equation: bool
    settled: int  # cards put down so far; it changes exactly when the card does
    left: int  # cards to go, with this one and those that come back
    sitting_out: tuple[int, ...]  # the seats that have missed this card
    right: tuple[int, ...]  # how many answers each seat has got right
    wrong: tuple[int, ...]
    recent: tuple[Attempt, ...]  # the attempts at the card that was last answered

    @property
    def last(self) -> Attempt | None:
        return self.recent[-1] if self.recent else None

    @property
    def answers(self) -> tuple[Answer, ...]:
        """The card's choices as moves. A typed answer need not be among them."""
        if not (card := self.card):
            return ()
        if self.whole_equation:
            return tuple(Answer(value, card.terms, card.sign) for value in card.choices)
        return tuple(map(Answer, card.choices))


@dataclass(frozen=True, slots=True, repr=False)  # no repr, so no tile can reach a log line
class FlashCards(Game[Answer, PublicView, PublicView]):
    event_types = (Dealt, Answered)

    players: int = 1
    operation: str = "add"
    tiles: int = 1  # on each card, though never more than two are multiplied
    cards: int = 10
    whole_equation: bool = False

    deck: tuple[Card, ...] = ()  # the card showing is the first
    attempts: tuple[Attempt, ...] = ()
    sitting_out: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        require("players", self.players, PLAYERS)
        require("operation", self.operation, tuple(OPERATIONS))
        require("tiles", self.tiles, TILES)
        require("cards", self.cards, CARDS)
        require("whole_equation", self.whole_equation, YES_OR_NO)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return each_alone(self.players)

    @property
    def scores(self) -> tuple[int, ...]:
        return self._tally(right=True)

    @property
    def winners(self) -> tuple[int, ...] | None:
        if self.deck or not self.attempts:
            return None
        return self.leaders if any(self.scores) else ()

    @property
    def to_act(self) -> tuple[int, ...]:
        seats = range(self.players) if self.deck else ()
        return tuple(seat for seat in seats if seat not in self.sitting_out)

    def deal(self, rng: Random) -> Events:
        return (Dealt(make_deck(OPERATIONS[self.operation], self.tiles, self.cards, rng)),)

    def moves(self, seat: int) -> tuple[Answer, ...]:
        return self.public().answers if seat in self.to_act else ()

    def parse(self, text: str) -> Answer:
        return parse_answer(text)

    def _decide(self, seat: int, move: Answer) -> Events:
        if self.whole_equation and not move.terms:
            raise IllegalMove(Foul.WHOLE_EQUATION)
        card = self.deck[0]
        right = move.solves(card)
        missed_by_all = not right and self.to_act == (seat,)
        times_returned = sum(1 for attempt in self.attempts if attempt.card == card)
        comes_back = missed_by_all and times_returned < RETURNS
        settled = right or missed_by_all
        return (Answered(seat, str(move), right, settled, comes_back),)

    def apply(self, event: Event) -> "FlashCards":
        if isinstance(event, Dealt):
            return replace(self, deck=event.deck)
        assert isinstance(event, Answered)
        card = self.deck[0] if event.settled else None
        attempt = Attempt(event.seat, event.answer, event.right, card, event.comes_back)
        after = replace(self, attempts=(*self.attempts, attempt))
        if not event.settled:
            return replace(after, sitting_out=(*self.sitting_out, event.seat))
        returning = self.deck[:1] if event.comes_back else ()
        return replace(after, deck=self.deck[1:] + returning, sitting_out=())

    def public(self) -> PublicView:
        return PublicView(
            card=self.deck[0] if self.deck else None,
            whole_equation=self.whole_equation,
            settled=sum(1 for attempt in self.attempts if attempt.card),
            left=len(self.deck),
            sitting_out=self.sitting_out,
            right=self.scores,
            wrong=self._tally(right=False),
            recent=self._recent_attempts(),
        )

    def view(self, seat: int) -> PublicView:
        return self.public()

    def _recent_attempts(self) -> tuple[Attempt, ...]:
        """Return the attempts since the card before the last one answered was put down."""
        start = len(self.attempts) - 1
        while start > 0 and self.attempts[start - 1].card is None:
            start -= 1
        return self.attempts[start:]

    def _tally(self, right: bool) -> tuple[int, ...]:
        """Count each seat's right answers, or its wrong ones."""
        seats = [attempt.seat for attempt in self.attempts if attempt.right == right]
        return tuple(map(seats.count, range(self.players)))


def choose(view: PublicView, level: str, rng: Random) -> Answer:
    """Give the right answer as often as the level knows it, and otherwise guess."""
    assert view.card
    if rng.random() < SURENESS[level]:
        return next(answer for answer in view.answers if answer.solves(view.card))
    return rng.choice(view.answers)
