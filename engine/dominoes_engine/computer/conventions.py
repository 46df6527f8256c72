"""How good partners play, as Dominican, Cuban and Venezuelan players teach it.

The weights are in pips, like those of `habits`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from dominoes_engine.computer.tips import Contrast, Point, Weighed
from dominoes_engine.line import scoring
from dominoes_engine.line.layout import Line
from dominoes_engine.line.moves import Play
from dominoes_engine.line.scoring import Finish, Load
from dominoes_engine.line.views import PublicView, SeatView, lacking
from dominoes_engine.moves import Pass
from dominoes_engine.tiles import Tiles, pips

FOLLOWER = 4  # for each tile that could follow a double that is led
BARE_DOUBLE = 10  # taken off for leading one that none could
LONG_NUMBER = 2
RESPECT = 24
RESPECTED_FOR = 2  # of the seat's own turns; after that it is a number like the partner's others
PARTNERS_NUMBER = 5  # or less than half of that, if this seat is the one to go out first
COVERING = 4
LOCKING = 30  # added if the count is likely ours, and otherwise taken off


class Conventions:
    """What one seat of a partner game reads from the hand so far."""

    def __init__(self, view: SeatView) -> None:
        self.view = view
        self.public = view.public
        self.partner = view.public.seat_after(view.seat, 2)

    def score(self, play: Play) -> float:
        kept = self.view.without(play.tile)
        score = sum(each.weight for each in self.kept_by(play))
        if not self.public.turns and play.tile.is_double and not _count(kept, play.tile.high):
            score -= BARE_DOUBLE
        if kept and self.view.line_after(play).locked:
            score += LOCKING if self._count_is_likely_ours(kept) else -LOCKING
        return score

    def most_helpful(self, plays: Sequence[Play]) -> list[Play]:
        """Give the plays that do most for the partner's numbers, if any do less."""

        def help_from(play: Play) -> float:
            for_the_partner = self._for_the_partner(self.view.line_after(play))
            return sum(each.weight for each in for_the_partner if each.weight >= PARTNERS_NUMBER)

        most = max(map(help_from, plays))
        helpful = [play for play in plays if help_from(play) == most]
        return helpful if len(helpful) < len(plays) else []

    def kept_by(self, play: Play) -> Iterator[Weighed]:
        """Yield each convention that a play keeps to."""
        line = self.view.line_after(play)
        kept = self.view.without(play.tile)
        if not self.public.turns:
            number = play.tile.high
            if play.tile.is_double and (followers := _count(kept, number)):
                lead = Contrast(Point.LEADS_DOUBLE, followers, number=number, seat=self.partner)
                yield Weighed(FOLLOWER * followers, lead)
            return
        longest = max(_count(kept, number) for number in line.tile_set.numbers)
        for number in sorted(line.numbers):
            if _count(kept, number) == longest > 1:
                long = Contrast(Point.LONG_NUMBER, longest, number=number, seat=self.partner)
                yield Weighed(LONG_NUMBER, long)
        yield from self._for_the_partner(line)
        for seat in (self.public.seat_after(self.view.seat, places) for places in (1, 3)):
            for number, times in self._shown[seat].items():
                if times > 1 and number in self.public.line.numbers - line.numbers:
                    yield Weighed(COVERING, Contrast(Point.COVERS, number=number, seat=seat))

    def _for_the_partner(self, line: Line) -> Iterator[Weighed]:
        turns = self.public.turns
        own_turns = len([turn for turn in turns if turn.seat == self.view.seat])
        led = led_by(self.public, self.partner) if own_turns < RESPECTED_FOR else None
        weight = PARTNERS_NUMBER if self._partner_goes_out_first else 0.4 * PARTNERS_NUMBER
        for number in sorted(line.numbers - lacking(turns, self.partner)):
            if number == led:
                yield Weighed(RESPECT, Contrast(Point.RESPECTS, number=number, seat=self.partner))
            elif self._shown[self.partner][number]:
                yield Weighed(weight, Contrast(Point.HELPS, number=number, seat=self.partner))

    @cached_property
    def _partner_goes_out_first(self) -> bool:
        """The one who played first does, until they have passed more often than the other."""
        ours = [turn for turn in self.public.turns if turn.seat in (self.view.seat, self.partner)]
        passes = Counter(turn.seat for turn in ours if isinstance(turn.move, Pass))
        if passes[self.partner] != passes[self.view.seat]:
            return passes[self.partner] < passes[self.view.seat]
        return bool(ours) and ours[0].seat == self.partner

    @cached_property
    def _shown(self) -> list[Counter[int]]:
        """How often each seat has left each number open with a tile of its own."""
        shown: list[Counter[int]] = [Counter() for _ in range(self.public.players)]
        line = Line(self.public.rules.spinner, (), self.public.line.tile_set)
        for turn in self.public.turns:
            if isinstance(play := turn.move, Play):
                line = line.place(play.tile, play.end, play.turned)
                shown[turn.seat].update([line.ends[play.end]] if play.end else set(play.tile))
        return shown

    def _count_is_likely_ours(self, kept: Tiles) -> bool:
        """Take every hidden tile to be of average weight, and score the block by the real rules."""
        public = self.public
        seen = {*self.view.hand, *(laid.tile for laid in public.line.laid)}
        hidden = tuple(tile for tile in public.line.tile_set.tiles if tile not in seen)
        average = pips(hidden) / len(hidden)
        loads = [Load(count, round(count * average)) for count in public.tile_counts]
        loads[self.view.seat] = Load.of(kept)
        finish = Finish(public.hand_number, False, public.turns[0].seat, self.view.seat, None)
        end = scoring.settle(public.rules, loads, public.scores, finish)
        return end.winner == public.side_of(self.view.seat)


def led_by(public: PublicView, seat: int) -> int | None:
    """Give the number of the double with which that seat opened this hand, if it did."""
    lead = public.turns[0] if public.turns else None
    if lead and lead.seat == seat and isinstance(lead.move, Play) and lead.move.tile.is_double:
        return lead.move.tile.high
    return None


def _count(tiles: Tiles, number: int) -> int:
    return len([tile for tile in tiles if number in tile])
