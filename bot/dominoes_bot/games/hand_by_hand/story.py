"""Tells what has just happened in a hand of a line or hub game, turn by turn and in order."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Generic, TypeVar

from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _, all_of, ngettext
from dominoes_engine.moves import Draw, Play, Turn
from dominoes_engine.tiles import Tile
from dominoes_engine.views import PublicView, SeatView

PublicT = TypeVar("PublicT", bound=PublicView[Any])

# Someone who is stuck or away for many rounds is told only this many characters of the latest.
# A message holds 2,000, and its title and status need the rest.
_LONGEST = 1400


@dataclass
class Step:
    """What one sentence tells of a seat's turn: any draws, and then some plays or a pass."""

    seat: int
    place: int  # of its last move, among the hand's turns
    draws: int = 0
    drawn: Sequence[Tile] = ()  # the tiles of those draws, if the reader drew them
    plays: list[Play] = field(default_factory=list)  # all on one end
    passed: bool = False
    points: int = 0
    late: bool = False  # it was made for them, because their time ran out
    unasked: bool = False  # it was the reader's, and needed no tap

    def takes_in(self, turn: Turn) -> bool:
        """Say whether the seat's next move belongs in the same sentence."""
        if not self.plays:
            return True
        move = turn.move
        return isinstance(move, Play) and move.end == self.plays[0].end and not self.draws


# A go is all that a seat did before the next seat's turn. (The engine's `Turn` is only one move.)
# It is one step, unless the seat played again, as after a double in Mexican Train.
Go = list[Step]


class Story(ABC, Generic[PublicT]):
    """The story for one reader: a seat, given its view as `own`, or else the channel."""

    def __init__(self, public: PublicT, info: TableInfo, own: SeatView | None = None) -> None:
        self.public = public
        self.info = info
        self.own = own
        self.reader = own.seat if own else None

    @abstractmethod
    def is_automatic(self, step: Step) -> bool:
        """Say whether the rules made this step without the player being asked."""

    @abstractmethod
    def with_place(self, step: Step, tiles: str) -> str:
        """Add to the names of a step's tiles where they went, unless that goes without saying."""

    def remark(self, step: Step) -> str:
        """Say what a step scored, or would have scored but for some rule."""
        return ""

    def had_two_numbers(self, step: Step) -> bool:
        """Say whether the step's tile could have gone on either of its two numbers."""
        tile = step.plays[-1].tile
        facing = self.public.turns[step.place].facing
        return not tile.is_double and tile.high in facing and tile.low in facing

    def news(self) -> str:
        """Tell every turn since the reader's last tap. For the channel, tell the last round."""
        goes = self._last_round() if self.own is None else self._since_last_tap()
        steps = (step for go in reversed(goes) for step in go)
        sentences = [f"{self.sentence(step)} {self.remark(step)}".rstrip() for step in steps]
        return _latest_that_fit(sentences)

    def sentence(self, step: Step) -> str:
        return self._own_sentence(step) if step.seat == self.reader else self._their_sentence(step)

    def _last_round(self) -> list[Go]:
        """Go back further if need be, since moves that need no asking can fill a whole round."""
        goes: list[Go] = []
        has_a_choice = False
        for go in self._goes():
            if has_a_choice and len(goes) >= self.public.players:
                break
            # The oldest of a whole round is by the seat that is on turn again.
            if has_a_choice and len(goes) == self.public.players - 1 and self._is_plain(go):
                break
            goes.append(go)
            if not all(map(self.is_automatic, go)):
                has_a_choice = True
        return goes

    def _since_last_tap(self) -> list[Go]:
        goes: list[Go] = []
        for go in self._goes():
            was_tapped = go[0].seat == self.reader and any(map(self._was_chosen, go))
            # The reader knows their own plain move, so it is told only while it is the latest.
            if not (was_tapped and goes and self._is_plain(go)):
                goes.append(go)
            if was_tapped:
                break
        return goes

    def _was_chosen(self, step: Step) -> bool:
        return not (step.late or step.unasked or self.is_automatic(step))

    def _is_plain(self, go: Go) -> bool:
        """Say whether the seat simply chose some tiles and played them, for no score."""
        return all(self._was_chosen(step) and not (step.draws or self.remark(step)) for step in go)

    def _goes(self) -> Iterator[Go]:
        """Yield the goes of this hand, the newest first."""
        turns = self.public.turns
        untold_draws = list(self.own.drawn) if self.own else []
        newest_first = reversed(range(len(turns)))
        for seat, places in groupby(newest_first, lambda place: turns[place].seat):
            go = self._steps(seat, sorted(places))
            if seat == self.reader:
                for step in reversed(go):
                    earlier = len(untold_draws) - step.draws
                    step.drawn = untold_draws[earlier:]
                    del untold_draws[earlier:]
            yield go

    def _steps(self, seat: int, places: list[int]) -> Go:
        """Gather the moves at these places among the hand's turns into steps."""
        turns = self.public.turns
        # `info.late` counts back from the newest event, which may be the end of the hand.
        events = len(turns) + 1 if self.public.reveal else len(turns)
        steps = [Step(seat, places[0])]
        for place in places:
            turn = turns[place]
            if not steps[-1].takes_in(turn):
                steps.append(Step(seat, place))
            step = steps[-1]
            step.place = place
            step.points += turn.points
            if events - place in self.info.late:
                step.late = True
            if events - place in self.info.unasked:
                step.unasked = True
            if isinstance(turn.move, Play):
                step.plays.append(turn.move)
            elif isinstance(turn.move, Draw):
                step.draws += 1
            else:
                step.passed = True
        return steps

    def _name_plays(self, step: Step) -> str:
        tiles = [str(play.tile) for play in step.plays]
        # Nearly every step has one tile, and `all_of` is slow.
        return self.with_place(step, all_of(tiles) if len(tiles) > 1 else tiles[0])

    def _their_sentence(self, step: Step) -> str:
        name = self.info.names[step.seat]
        if step.late and step.plays and not step.draws:
            return ngettext(
                "⏱ {name} ran out of time, so {tile} was played for them.",
                "⏱ {name} ran out of time, so {tile} were played for them.",
                len(step.plays),
                name=name,
                tile=self._name_plays(step),
            )
        moves = self._their_moves(step, name)
        return _("⏱ {name} ran out of time.", name=name) + " " + moves if step.late else moves

    def _their_moves(self, step: Step, name: str) -> str:
        if step.plays:
            tile = self._name_plays(step)
            if step.draws:
                return _(
                    "{name} drew {count}, then played {tile}.",
                    name=name,
                    count=step.draws,
                    tile=tile,
                )
            return _("{name} played {tile}.", name=name, tile=tile)
        if not step.passed:
            return _("{name} drew {count}.", name=name, count=step.draws)
        if step.draws:
            return _("{name} drew {count}, then passed.", name=name, count=step.draws)
        return _("{name} passed.", name=name)

    def _own_sentence(self, step: Step) -> str:
        if step.draws and step.plays and not step.late:
            last_drawn = str(step.drawn[-1])  # which is the only one that can have fitted
            if self._name_plays(step) == last_drawn:
                return ngettext(
                    "You drew {tiles} and played it.",
                    "You drew {tiles}, and played the last.",
                    step.draws,
                    tiles=all_of(step.drawn),
                )
        said = []
        if step.draws:
            said.append(_("You drew {tiles}.", tiles=all_of(step.drawn)))
        if step.passed:
            said.append(_("You had to pass."))
        if step.plays:
            said.append(self._own_plays(step))
        return " ".join(said)

    def _own_plays(self, step: Step) -> str:
        tile = self._name_plays(step)
        if not step.late:
            return _("You played {tile}.", tile=tile)
        return ngettext(
            "⏱ Your time ran out, so {tile} was played for you.",
            "⏱ Your time ran out, so {tile} were played for you.",
            len(step.plays),
            tile=tile,
        )


def _latest_that_fit(sentences: list[str]) -> str:
    told = " ".join(sentences)
    while len(told) > _LONGEST and len(sentences) > 1:
        sentences = sentences[1:]
        told = " ".join(["…", *sentences])
    return told
