"""Chicken Foot: every end is everyone's, and every double must have its toes."""

from dataclasses import dataclass, replace
from typing import Self

from dominoes_engine.hub.layout import Laid, Layout
from dominoes_engine.hub.moves import End, Foul
from dominoes_engine.hub.rules import Rules
from dominoes_engine.tiles import Tile

HUB_TOES, TOES = 4, 3


@dataclass(frozen=True)
class Feet(Layout):
    foot: int  # the number of the latest double
    owed: int  # the toes that it still needs
    tips: tuple[Laid, ...] = ()  # the tile at each end, the earliest first

    @classmethod
    def around(cls, rules: Rules, hub: Tile, players: int) -> Self:
        return cls(rules, (hub,), hub.high, HUB_TOES)

    @property
    def numbers(self) -> frozenset[int]:
        return frozenset([self.foot] if self.owed else (tip.outer for tip in self.tips))

    @property
    def toes(self) -> tuple[Laid, ...]:
        """Those that a double has so far, while it is owed more."""
        count = (HUB_TOES if self.foot == self.hub else TOES) - self.owed
        return self.tips[len(self.tips) - count :] if self.owed else ()

    @property
    def stranded(self) -> bool:
        """Whether too few tiles are left for the toes owed, so that the hand must block."""
        left = self.rules.set + 1 - sum(self.foot in tile for tile in self.tiles)
        return left < self.owed and not self.rules.short_foot

    def ends(self, seat: int) -> dict[End, int]:
        return {str(number): number for number in sorted(self.numbers, reverse=True)}

    def closed(self, seat: int, end: End) -> Foul:
        return Foul.TOES_ARE_OWED if self.owed else Foul.NO_SUCH_END

    def place(self, seat: int, tile: Tile, end: End) -> Self:
        number, tips = int(end), list(self.tips)
        if not self.owed:
            tips.remove(next(tip for tip in tips if tip.outer == number))
        if tile.is_double:
            foot, owed = number, TOES
        else:
            foot, owed = self.foot, max(0, self.owed - 1)
            tips.append(Laid(number, tile.other(number), seat))
        after = replace(self, tiles=(*self.tiles, tile), foot=foot, owed=owed, tips=tuple(tips))
        return replace(after, owed=0) if self.rules.short_foot and after.used_up(foot) else after
