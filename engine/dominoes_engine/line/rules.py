"""Every line game, as data."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache
from typing import Any, Literal

from dominoes_engine.errors import require
from dominoes_engine.house import YES_OR_NO, checked
from dominoes_engine.line.events import Scored
from dominoes_engine.match import HouseValue
from dominoes_engine.tiles import DOUBLE_NINE, DOUBLE_SIX, TileSet

HANDS = range(1, 21)
EARLY_HANDS = (100, 75, 50, 25)  # the bonus for winning each
CHOICES: dict[str, Sequence[HouseValue]] = {  # of the house rules that are alike in every game
    "hands": HANDS,
    "bonus": (0, 25, 30),
    "first_score": (0, 10, 15),
    "rounding": ("nearest", "down", "none"),
    "reserve": (0, 2),
    **dict.fromkeys(("spinner", "winner_leads", "partner_lead", "reset"), YES_OR_NO),
    **dict.fromkeys(("side_block", "block_bonus"), YES_OR_NO),
}
_USUAL = ("target", "hand_size", "spinner", "hands")


class Lead(Enum):
    """Who leads the hands after the first."""

    FORCED = auto()  # the highest double, or failing that the heaviest tile
    WHO_WENT_OUT = auto()  # forced after a block
    ROTATING = auto()
    LAST_TO_PLAY = auto()  # the next seat if their side lost; the same leader after a tie
    WINNER = auto()  # forced after a tie or a reset
    WINNER_OR_NEXT = auto()  # after a tie, the seat after the last leader


class Blocked(Enum):
    """Which side takes a blocked hand."""

    FEWEST_PIPS = auto()
    FEWEST_TILES = auto()  # then fewest pips
    LIGHTEST_HAND = auto()
    LOCKER_OR_NEXT = auto()  # the lighter of those two; the leader takes any tie


class Award(Enum):
    """What the side that takes a hand scores."""

    OPPONENTS = auto()
    OPPONENTS_LESS_OWN = auto()  # its own pips come off only when blocked
    NEAREST_FIVE = auto()
    ALL_HANDS = auto()
    SIX_LOVE = auto()  # a point, two after a tie; a win from zero may reset the score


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
    bonuses: tuple[Scored, ...] = ()
    bonus: int = 0  # what each is worth, but for the early hands
    block_bonus: bool = False
    side_block: bool = False  # in place of `blocked`, the side with fewer pips
    winner_leads: bool = False  # in place of `lead`
    partner_lead: bool = False  # a free lead may be given to the partner
    reset: bool = True  # in six-love, when the only side on zero wins a hand
    first_score: int = 0  # the least that a side on zero can score
    rounding: Literal["nearest", "down", "none"] = "nearest"
    reserve: int = 0  # tiles that are never drawn
    short_set_for: int | None = None  # that many play without the double blank
    takes: tuple[str, ...] = field(default=_USUAL, compare=False)  # its house rules

    @property
    def players(self) -> range:
        return range(self.deals[0][0], self.deals[-1][0] + 1)

    @property
    def lead_in_force(self) -> Lead:
        return Lead.WINNER if self.winner_leads else self.lead

    @property
    def blocked_in_force(self) -> Blocked:
        return Blocked.FEWEST_PIPS if self.side_block else self.blocked

    @property
    def leader_takes_ties(self) -> bool:
        return self.blocked is Blocked.LOCKER_OR_NEXT

    @property
    def wipes(self) -> bool:
        """Whether a win from zero can put everyone back to zero."""
        return self.award is Award.SIX_LOVE and self.reset

    def hand_size(self, players: int) -> int:
        return dict(self.deals)[players]

    def sides(self, players: int) -> tuple[tuple[int, ...], ...]:
        return _sides(players, 2 if self.partners else players)

    def set_for(self, players: int) -> TileSet:
        short = players == self.short_set_for
        return replace(self.tile_set, double_blank=False) if short else self.tile_set

    def pays(self, bonus: Scored) -> int:
        paid = self.block_bonus if bonus is Scored.TRANQUE else bonus in self.bonuses
        return self.bonus if paid else 0

    def check(self, players: int) -> None:
        """Raise `BadRules` unless this many can be dealt in."""
        require("players", players, self.players)
        most = len(self.set_for(players).tiles) // players
        require("hand_size", self.hand_size(players), range(1, most + 1))

    def house(
        self,
        target: int | None = None,
        hand_size: int | None = None,
        spinner: bool | None = None,
        hands: int | None = None,
        **others: HouseValue | None,
    ) -> "Rules":
        """These rules with house rules on top."""
        given = {"target": target, "hand_size": hand_size, "spinner": spinner, "hands": hands}
        sizes = range(1, len(self.set_for(self.players[0]).tiles) // self.players[0] + 1)
        allowed = CHOICES | {"target": self.targets, "hand_size": sizes}
        changes: dict[str, Any] = checked(given | others, self.takes, allowed, self)
        if size := changes.pop("hand_size", None):
            changes["deals"] = tuple((players, size) for players in self.players)
        return replace(self, **changes)

    def house_rules(self, players: int) -> dict[str, HouseValue]:
        """How they differ from the game's own, the target aside."""
        own, size = GAMES[self.game], self.hand_size(players)
        changed = {n: getattr(self, n) for n in CHOICES if getattr(self, n) != getattr(own, n)}
        return changed if size == own.hand_size(players) else {"hand_size": size} | changed


@cache
def _sides(players: int, count: int) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(range(side, players, count)) for side in range(count))


_FOUR = ((4, 7),)
_REGIONAL = ("target", "hands")
_PUERTO_RICAN = Rules(
    "puerto-rican", _FOUR, partners=True, lead=Lead.LAST_TO_PLAY, award=Award.ALL_HANDS, target=200
)

GAMES = {
    rules.game: rules
    for rules in (
        Rules(
            "draw",
            draws=True,
            award=Award.OPPONENTS_LESS_OWN,
            takes=(*_USUAL, "reserve", "winner_leads"),
        ),
        Rules("block", award=Award.OPPONENTS_LESS_OWN, takes=(*_USUAL, "winner_leads")),
        Rules(
            "family-draw",
            draws=True,
            spinner=True,
            blocked=Blocked.FEWEST_TILES,
            takes=(*_USUAL, "reserve"),
        ),
        Rules("family-block", ((2, 6), (3, 5), (4, 4)), spinner=True, blocked=Blocked.FEWEST_TILES),
        Rules(
            "all-fives",
            draws=True,
            spinner=True,
            fives=True,
            lead=Lead.WHO_WENT_OUT,
            award=Award.NEAREST_FIVE,
            target=150,
            takes=(*_USUAL, "reserve", "first_score", "rounding"),
        ),
        Rules("partners", _FOUR, partners=True, lead=Lead.ROTATING),
        _PUERTO_RICAN,
        Rules(
            "jamaican",
            _FOUR,
            partners=True,
            lead=Lead.WINNER,
            blocked=Blocked.LIGHTEST_HAND,
            award=Award.SIX_LOVE,
            target=6,
            targets=range(2, 7),
            takes=(*_USUAL, "reset", "partner_lead"),
        ),
        replace(
            _PUERTO_RICAN,
            game="puerto-rican-500",
            target=500,
            bonuses=(Scored.EARLY_HAND, Scored.CAPICUA, Scored.CHUCHAZO),
            bonus=100,
            takes=(*_REGIONAL, "block_bonus"),
        ),
        Rules(
            "cuban",
            ((4, 10),),
            partners=True,
            lead=Lead.WINNER_OR_NEXT,
            blocked=Blocked.LIGHTEST_HAND,
            tile_set=DOUBLE_NINE,
            partner_lead=True,
            takes=(*_REGIONAL, "side_block", "partner_lead"),
        ),
        Rules(
            "dominican",
            _FOUR,
            partners=True,
            lead=Lead.WINNER,
            blocked=Blocked.LOCKER_OR_NEXT,
            award=Award.ALL_HANDS,
            target=200,
            bonuses=(Scored.CAPICUA, Scored.SALIDA, Scored.PASE_CORRIDO),
            bonus=25,
            takes=(*_REGIONAL, "side_block", "bonus"),
        ),
        Rules(
            "cut-throat",
            ((3, 9), (4, 7)),
            lead=Lead.WINNER,
            award=Award.SIX_LOVE,
            target=6,
            targets=range(2, 7),
            short_set_for=3,
            takes=(*_REGIONAL, "reset"),
        ),
    )
}
