"""A hub match: a set number of hands, each around a lower double."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dominoes_engine.errors import IllegalMove
from dominoes_engine.game import Events
from dominoes_engine.hub.events import Dealt, Drew, HandEnded, Passed, Played
from dominoes_engine.hub.hand import Hand, layout_around
from dominoes_engine.hub.moves import Foul, Move, Play, parse_move
from dominoes_engine.hub.rules import GAMES, Rules
from dominoes_engine.hub.views import PublicView, SeatView
from dominoes_engine.match import HandByHand, added
from dominoes_engine.moves import Draw, Pass
from dominoes_engine.tiles import Tile, Tiles
from dominoes_engine.views import HandResult


@dataclass(frozen=True)
class Match(HandByHand[Move, PublicView, SeatView]):
    event_types = (Dealt, Played, Drew, Passed, HandEnded)
    games = GAMES
    seat_view = SeatView

    rules: Rules
    hand: Hand | None = None

    @property
    def to_shuffle(self) -> Tiles:
        hub = self._next_hub
        return tuple(tile for tile in self.tile_set.tiles if tile != hub)

    @property
    def places(self) -> tuple[int, ...]:
        lowest_first = sorted(self.scores)
        return tuple(lowest_first.index(score) for score in self.scores)

    @property
    def winners(self) -> tuple[int, ...] | None:
        if len(self.results) < self.rules.rounds:
            return None
        return self.leaders

    @property
    def forced(self) -> tuple[int, Move] | None:
        """A draw, a pass, or a drawn tile that fits only one way."""
        if not self.to_act:
            return None
        (seat,) = self.to_act
        move, *others = self.moves(seat)
        is_stuck = not isinstance(move, Play)
        if is_stuck or (self.public().has_drawn and not others):
            return seat, move
        return None

    def deal_these(self, hands: Sequence[Tiles], boneyard: Tiles) -> Events:
        starter = self.hand_number % self.players
        return (Dealt(self._next_hub, tuple(hands), boneyard, starter),)

    def parse(self, text: str) -> Move:
        return parse_move(text, self.tile_set)

    def _decide(self, seat: int, move: Move) -> Events:
        assert self.hand
        if move not in self.moves(seat):
            raise IllegalMove(_foul(self.view(seat), move))
        event = self._event_for(self.hand, seat, move)
        after = self.hand.apply(event)
        if not after.finished:
            return (event,)
        points = tuple(sum(map(self.rules.cost, tiles)) for tiles in after.held)
        return event, HandEnded(points)

    def _event_for(self, hand: Hand, seat: int, move: Move) -> Played | Drew | Passed:
        match move:
            case Play(tile, end):
                kept = tuple(held for held in hand.held[seat] if held != tile)
                goes_on = hand.layout.place(seat, tile, end).goes_on(seat, kept)
                return Played(seat, tile, end, goes_on)
            case Draw():
                return Drew(seat, hand.boneyard[0])
            case Pass():
                return Passed(seat)

    def _hand_from(self, deal: Dealt) -> Hand:
        return Hand.dealt(self.rules, deal)

    def _result_of(self, settlement: HandEnded) -> HandResult:
        assert self.hand
        scores = added(self.scores, settlement.points)
        return HandResult(self.hand.turned_over, settlement.points, scores)

    def _public_view(self, **shared: Any) -> PublicView:
        if self.hand:
            return PublicView(**shared, layout=self.hand.layout)
        return PublicView(**shared, layout=layout_around(self.rules, self._next_hub, self.players))

    @property
    def _next_hub(self) -> Tile:
        number = self.tile_set.top - self.hand_number
        return Tile(number, number)


def _foul(view: SeatView, move: Move) -> Foul:
    """Return the rule that a move breaks, given that it is not one of the seat's legal moves."""
    if isinstance(move, Play):
        layout = view.public.layout
        if move.tile not in view.hand:
            return Foul.NOT_HELD
        if move.end not in layout.ends(view.seat):
            return layout.why_closed(view.seat, move.end)
        return Foul.NO_MATCH
    if view.plays:
        return Foul.MUST_PLAY
    return Foul.NO_DRAWING if move == Draw() else Foul.MUST_DRAW
