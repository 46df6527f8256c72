"""What a server's moderators and each person have chosen.

There is one order of precedence: a command's options, then the person's choices at the front door,
then the server's, and last the game's own.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from dominoes_bot.model.kind import AnyKind, HouseRules
from dominoes_bot.model.table import LONG_CLOCK, Setup
from dominoes_engine import BadRules

DEFAULT_GAME = "draw"
CLOCKS = (30, 60, 180, 600, 3600, 86400, 3 * 86400, 7 * 86400, 0)  # seconds a turn; 0 is no clock
LIVE_CLOCK = 180
NO_HOUSE_RULES = HouseRules()

Houses = dict[str, HouseRules]  # by game


@dataclass(frozen=True, slots=True)
class ServerSettings:
    game: str = DEFAULT_GAME
    houses: Houses = field(default_factory=dict)
    clock: int = LIVE_CLOCK
    language: str | None = None
    channels: tuple[int, ...] = ()  # where games may start; empty for anywhere
    zone: str | None = None  # in which its months turn; None for UTC
    rates_real_tables: bool = False
    champion_role: int | None = None  # which the latest season's champion is given

    def house_for(self, kind: AnyKind) -> HouseRules:
        return self.houses.get(kind.key, NO_HOUSE_RULES)

    @property
    def house(self) -> HouseRules:
        """The house rules of the default game."""
        return self.houses.get(self.game, NO_HOUSE_RULES)

    @property
    def live_clock(self) -> int:
        """The clock for someone who asks to play live."""
        return self.clock if 0 < self.clock < LONG_CLOCK else LIVE_CLOCK

    def with_house(self, house: HouseRules) -> "ServerSettings":
        return replace(self, houses=self.houses | {self.game: house})

    def setup(
        self, kind: AnyKind, clock: int | None = None, asked: HouseRules = NO_HOUSE_RULES
    ) -> Setup:
        """Set up what was asked for, with the server's choices for the rest."""
        house = self.house_for(kind) | asked
        options = kind.standings.house(house) if kind.standings else kind.standard
        if kind.standings and asked.hand_size is None:  # nobody is refused over the server's choice
            options = kind.standings.fit(options)
        seconds = self.clock if clock is None else clock
        return Setup(kind, options, seconds if seconds and kind.clocked else None)


@dataclass(frozen=True, slots=True)
class Preferences:
    text_mode: bool = False
    pings: bool = True
    autoplay: bool = False  # of a move that is the only one
    told: frozenset[str] = frozenset()  # the topics that have been explained to them
    # Their last choices at the front door; None for the usual.
    game: str | None = None
    level: str | None = None
    seats: int | None = None
    hands: int | None = None
    clock: int | None = None
    houses: Houses = field(default_factory=dict)

    def house_for(self, kind: AnyKind) -> HouseRules:
        return self.houses.get(kind.key, NO_HOUSE_RULES)

    def seats_for(self, setup: Setup) -> int:
        """Give the number of seats that they chose, or the fewest if these rules rule it out."""
        return (
            self.seats if self.seats and self.seats in seat_counts(setup) else setup.kind.players[0]
        )

    def setup(
        self,
        kind: AnyKind,
        server: ServerSettings,
        clock: int | None = None,
        asked: HouseRules = NO_HOUSE_RULES,
    ) -> Setup:
        """Set up what was asked for, with the person's choices and the server's for the rest."""
        clock = self.clock if clock is None else clock
        own = self.house_for(kind) | HouseRules(hands=self.hands)
        try:
            return server.setup(kind, clock, own | asked)
        except BadRules:  # theirs do not go with what was asked, or with the server's new rules
            return server.setup(kind, clock, asked)


def seat_counts(setup: Setup) -> list[int]:
    """List the numbers of players that the rules have enough tiles for."""
    counts = []
    for players in setup.kind.players:
        with suppress(BadRules):
            setup.start(players)
            counts.append(players)
    return counts
