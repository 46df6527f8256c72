"""A match of exactly one hand, which may be drawn."""

from functools import cached_property

from dominoes_engine.line.match import Match
from dominoes_engine.line.views import PublicView


class OneHand(Match):
    @cached_property
    def winners(self) -> tuple[int, ...] | None:
        if not self.results:
            return None
        return () if (side := self.results[0].winner) is None else (side,)


def margin(public: PublicView) -> int:
    """The first side's points less the other's."""
    own, other = public.scores
    return own - other
