"""Every line game, as data."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from functools import cache
from typing import Any, Literal, Self

from dominoes_engine.house import HouseValue, MatchRules
from dominoes_engine.tiles import DOUBLE_NINE, DOUBLE_SIX, TileSet


class Lead(Enum):
    """Who leads the hands after the first."""

    FORCED = auto()  # whoever has the highest double, or failing that the heaviest tile
    WHO_WENT_OUT = auto()  # after a block, the lead is forced
    ROTATING = auto()  # the seat after the last leader
    LAST_TO_PLAY = auto()  # or the next seat if their side lost; after a tie, the same leader
    WINNER = auto()  # after a tie or a wipe, the lead is forced
    WINNER_OR_NEXT = auto()  # after a tie, the seat after the last leader


class Blocked(Enum):
    """Which side takes a blocked hand."""

    FEWEST_PIPS = auto()
    FEWEST_TILES = auto()  # and then the fewest pips
    LIGHTEST_HAND = auto()  # the side of the one seat that has the fewest pips
    LOCKER_OR_NEXT = auto()  # the lighter of who laid the last tile and the next seat


class Award(Enum):
    """What the side that takes a hand scores."""

    OPPONENTS = auto()  # the opponents' pips
    OPPONENTS_LESS_OWN = auto()  # its own pips come off those, but only in a blocked hand
    NEAREST_FIVE = auto()  # the opponents' pips, rounded
    ALL_HANDS = auto()  # everyone's pips
    SIX_LOVE = auto()  # a point, or two after a tie


class Scored(StrEnum):
    """What points are scored for."""

    PIPS = auto()  # the pips left in one hand
    OWN_PIPS = auto()  # the winners' pips, which are taken off
    ROUNDING = auto()
    HAND = auto()  # winning a hand of six-love
    AFTER_TIE = auto()  # and doing so after a tied hand
    TOO_FEW = auto()  # the award is taken off again, as it is too small for a first score
    CAPICUA = auto()  # going out with a tile whose two numbers are the two ends
    CHUCHAZO = auto()  # going out on the double blank
    TRANQUE = auto()  # winning a block
    EARLY_HAND = auto()  # winning one of the first four hands
    SALIDA = auto()  # in play: the lead makes the next seat pass, and the partner follows it
    PASE_CORRIDO = auto()  # in play: the other three pass


# The house rules that every classic game takes, and those that every regional one does.
_CLASSIC = ("target", "hand_size", "spinner", "hands")
_REGIONAL = ("target", "hands")


@dataclass(frozen=True, slots=True)
class Rules(MatchRules):
    """The rules of a line game. Each table stores these fields, so their names never change."""

    length_rule = "target"

    game: str
    deals: tuple[tuple[int, int], ...] = ((2, 7), (3, 5), (4, 5))  # (players, tiles each)
    partners: bool = False
    draws: bool = False  # a player who is stuck draws, rather than passes
    spinner: bool = False  # the first double opens two more ends
    fives: bool = False  # ends that total a multiple of five score at once
    lead: Lead = Lead.FORCED
    blocked: Blocked = Blocked.FEWEST_PIPS
    award: Award = Award.OPPONENTS
    target: int = 100
    targets: range = range(25, 501)  # what a house rule may make the target
    tile_set: TileSet = DOUBLE_SIX
    hands: int | None = None  # the match also ends after this many, once one side leads
    bonuses: tuple[Scored, ...] = ()  # those that the game pays
    bonus: int = 0  # what each of them is worth; the early hands have their own amounts
    block_bonus: bool = False  # a tranque is paid too
    side_block: bool = False  # overrides `blocked`: the side with fewer pips takes a block
    winner_leads: bool = False  # overrides `lead`
    partner_lead: bool = False  # a lead that is not forced may be given to the partner
    reset: bool = True  # in six-love, a win by the only side on zero wipes the scores
    first_score: int = 0  # the least that a side on zero can score
    rounding: Literal["nearest", "down", "none"] = "nearest"
    reserve: int = 0  # tiles of the boneyard that are never drawn
    short_set_for: int | None = None  # this many players leave out the double blank
    takes: tuple[str, ...] = field(default=_CLASSIC, compare=False)

    @property
    def standard(self) -> "Rules":
        return GAMES[self.game]

    @property
    def players(self) -> range:
        counts = [players for players, _size in self.deals]
        return range(counts[0], counts[-1] + 1)

    @property
    def has_big_set(self) -> bool:
        return self.tile_set.top > DOUBLE_SIX.top

    @property
    def lead_in_force(self) -> Lead:
        return Lead.WINNER if self.winner_leads else self.lead

    @property
    def blocked_in_force(self) -> Blocked:
        return Blocked.FEWEST_PIPS if self.side_block else self.blocked

    @property
    def leader_takes_ties(self) -> bool:
        """Whether a level block goes to the hand's leader. `side_block` does not change that."""
        return self.blocked is Blocked.LOCKER_OR_NEXT

    @property
    def wipes(self) -> bool:
        """Whether a win from zero can put everyone back to zero."""
        return self.award is Award.SIX_LOVE and self.reset

    def pays(self, bonus: Scored) -> int:
        """Return what a bonus is worth in this game, which may be nothing."""
        is_paid = self.block_bonus if bonus is Scored.TRANQUE else bonus in self.bonuses
        return self.bonus if is_paid else 0

    def sides(self, players: int) -> tuple[tuple[int, ...], ...]:
        return _sides(players, 2 if self.partners else players)

    def set_for(self, players: int) -> TileSet:
        if players == self.short_set_for:
            return replace(self.tile_set, double_blank=False)
        return self.tile_set

    def hand_size(self, players: int) -> int:
        return dict(self.deals)[players]

    def hand_sizes(self, players: int) -> range:
        most = len(self.set_for(players).tiles) // players
        return range(1, most + 1)

    def cut_to_fit(self) -> Self:
        deals = tuple(
            (players, min(size, self.hand_sizes(players)[-1])) for players, size in self.deals
        )
        return replace(self, deals=deals)

    def is_as_long_as(self, other: Self) -> bool:
        return self.target >= other.target and self.hands == other.hands

    def allowed(self, rule: str) -> Sequence[HouseValue]:
        if rule == "target":
            return self.targets
        return MatchRules.allowed(self, rule)  # `super()` does not work in a dataclass with slots

    def _with(self, rule: str, value: Any) -> Self:
        if rule == "hand_size":
            return replace(self, deals=tuple((players, value) for players in self.players))
        return replace(self, **{rule: value})


@cache
def _sides(players: int, count: int) -> tuple[tuple[int, ...], ...]:
    """Share the seats among that many sides, so that partners sit opposite."""
    return tuple(tuple(range(side, players, count)) for side in range(count))


_FOUR_WITH_SEVEN = ((4, 7),)
_PUERTO_RICAN = Rules(
    "puerto-rican",
    _FOUR_WITH_SEVEN,
    partners=True,
    lead=Lead.LAST_TO_PLAY,
    award=Award.ALL_HANDS,
    target=200,
)

GAMES = {
    rules.game: rules
    for rules in (
        Rules(
            "draw",
            draws=True,
            award=Award.OPPONENTS_LESS_OWN,
            takes=(*_CLASSIC, "reserve", "winner_leads"),
        ),
        Rules("block", award=Award.OPPONENTS_LESS_OWN, takes=(*_CLASSIC, "winner_leads")),
        Rules(
            "family-draw",
            draws=True,
            spinner=True,
            blocked=Blocked.FEWEST_TILES,
            takes=(*_CLASSIC, "reserve"),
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
            takes=(*_CLASSIC, "reserve", "first_score", "rounding"),
        ),
        Rules("partners", _FOUR_WITH_SEVEN, partners=True, lead=Lead.ROTATING),
        _PUERTO_RICAN,
        Rules(
            "jamaican",
            _FOUR_WITH_SEVEN,
            partners=True,
            lead=Lead.WINNER,
            blocked=Blocked.LIGHTEST_HAND,
            award=Award.SIX_LOVE,
            target=6,
            targets=range(2, 7),
            partner_lead=True,
            takes=(*_CLASSIC, "reset", "partner_lead"),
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
            _FOUR_WITH_SEVEN,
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
