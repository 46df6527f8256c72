"""Every line game, as data."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache

from dominoes_engine.errors import require
from dominoes_engine.tiles import DOUBLE_SIX, TileSet

HANDS = range(1, 21)


class Lead(Enum):
    """Who leads the hands after the first."""

    FORCED = auto()  # the highest double, or failing that the heaviest tile
    WHO_WENT_OUT = auto()  # forced after a block
    ROTATING = auto()
    LAST_TO_PLAY = auto()  # the next seat if their side lost; the same leader after a tie
    WINNER = auto()  # forced at love all or after a tie


class Blocked(Enum):
    """Which side takes a blocked hand."""

    FEWEST_PIPS = auto()
    FEWEST_TILES = auto()  # then fewest pips
    LIGHTEST_HAND = auto()


class Award(Enum):
    """What the side that takes a hand scores."""

    OPPONENTS = auto()
    OPPONENTS_LESS_OWN = auto()  # its own pips come off only when blocked
    NEAREST_FIVE = auto()
    ALL_HANDS = auto()
    SIX_LOVE = auto()  # a point, two after a tie; a win from zero wipes the score


@dataclass(frozen=True, slots=True)
class Rules:
    game: str
    deals: tuple[tuple[int, int], ...] = ((2, 7), (3, 5), (4, 5))  # (players, tiles each)
    partners: bool = False
    draws: bool = False
    spinner: bool = False
    fives: bool = False  # ends that total a multiple of five score at once
    lead: Lead = Lead.FORCED
    blocked: Blocked = Blocked.FEWEST_PIPS
    award: Award = Award.OPPONENTS
    target: int = 100
    targets: range = range(25, 501)
    tile_set: TileSet = DOUBLE_SIX
    hands: int | None = None  # after which the match also ends, once one side leads

    @property
    def players(self) -> range:
        return range(self.deals[0][0], self.deals[-1][0] + 1)

    def hand_size(self, players: int) -> int:
        return dict(self.deals)[players]

    def sides(self, players: int) -> tuple[tuple[int, ...], ...]:
        return _sides(players, 2 if self.partners else players)

    def check(self, players: int) -> None:
        """Raise `BadRules` unless this many can be dealt in."""
        require("players", players, self.players)
        most = len(self.tile_set.tiles) // players
        require("hand_size", self.hand_size(players), range(1, most + 1))

    def house(
        self,
        target: int | None = None,
        hand_size: int | None = None,
        spinner: bool | None = None,
        hands: int | None = None,
    ) -> "Rules":
        """These rules with house rules on top."""
        rules = self
        if target is not None:
            require("target", target, self.targets)
            rules = replace(rules, target=target)
        if hand_size is not None:
            rules = replace(rules, deals=tuple((players, hand_size) for players in self.players))
            rules.check(self.players[0])
        if spinner is not None:
            rules = replace(rules, spinner=spinner)
        if hands is not None:
            require("hands", hands, HANDS)
            rules = replace(rules, hands=hands)
        return rules


@cache
def _sides(players: int, count: int) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(range(side, players, count)) for side in range(count))


_FOUR = ((4, 7),)

GAMES = {
    rules.game: rules
    for rules in (
        Rules("draw", draws=True, award=Award.OPPONENTS_LESS_OWN),
        Rules("block", award=Award.OPPONENTS_LESS_OWN),
        Rules("family-draw", draws=True, spinner=True, blocked=Blocked.FEWEST_TILES),
        Rules("family-block", ((2, 6), (3, 5), (4, 4)), spinner=True, blocked=Blocked.FEWEST_TILES),
        Rules(
            "all-fives",
            draws=True,
            spinner=True,
            fives=True,
            lead=Lead.WHO_WENT_OUT,
            award=Award.NEAREST_FIVE,
            target=150,
        ),
        Rules("partners", _FOUR, partners=True, lead=Lead.ROTATING),
        Rules(
            "puerto-rican",
            _FOUR,
            partners=True,
            lead=Lead.LAST_TO_PLAY,
            award=Award.ALL_HANDS,
            target=200,
        ),
        Rules(
            "jamaican",
            _FOUR,
            partners=True,
            lead=Lead.WINNER,
            blocked=Blocked.LIGHTEST_HAND,
            award=Award.SIX_LOVE,
            target=6,
            targets=range(2, 7),
        ),
    )
}
