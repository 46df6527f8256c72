"""The layout of Chicken Foot: every end is everyone's, and every double must have its toes.

A toe is a tile that is played on a double. Until the double has them all, nothing else can be.
"""

from dataclasses import dataclass, replace
from typing import Self

from dominoes_engine.hub.layout import Laid, Layout
from dominoes_engine.hub.moves import End, Foul
from dominoes_engine.hub.rules import Rules
from dominoes_engine.tiles import Tile

HUB_TOES = 4
TOES = 3  # of any other double


@dataclass(frozen=True)
class Feet(Layout):
    foot: int  # the number of the latest double
    owed: int  # how many toes that double still needs
    tips: tuple[Laid, ...] = ()  # the tile at each end, the earliest first

    @classmethod
    def around(cls, rules: Rules, hub: Tile, players: int) -> Self:
        return cls(rules, (hub,), foot=hub.high, owed=HUB_TOES)

    @property
    def numbers(self) -> frozenset[int]:
        if self.owed:
            return frozenset([self.foot])
        return frozenset(tip.outer for tip in self.tips)

    @property
    def toes(self) -> tuple[Laid, ...]:
        """The toes that the latest double has so far, if it is still owed more."""
        if not self.owed:
            return ()
        needed = HUB_TOES if self.foot == self.hub else TOES
        laid = needed - self.owed
        return self.tips[len(self.tips) - laid :]

    @property
    def stranded(self) -> bool:
        """Whether too few tiles are left for the toes owed, so that the hand must block."""
        left = self.rules.tile_set.count_left(self.foot, self.tiles)
        return left < self.owed and not self.rules.short_foot

    def ends(self, seat: int) -> dict[End, int]:
        return {str(number): number for number in sorted(self.numbers, reverse=True)}

    def why_closed(self, seat: int, end: End) -> Foul:
        return Foul.TOES_ARE_OWED if self.owed else Foul.NO_SUCH_END

    def place(self, seat: int, tile: Tile, end: End) -> Self:
        number = int(end)
        tips = list(self.tips)
        foot = self.foot
        owed = self.owed
        if owed:
            owed -= 1
        else:
            tips.remove(next(tip for tip in tips if tip.outer == number))
        if tile.is_double:
            foot = number
            owed = TOES
        else:
            tips.append(Laid(number, tile.other(number), seat))
        tiles = (*self.tiles, tile)
        if self.rules.short_foot and self.rules.tile_set.used_up(foot, tiles):
            owed = 0
        return replace(self, tiles=tiles, foot=foot, owed=owed, tips=tuple(tips))
