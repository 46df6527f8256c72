"""What a server's moderators and each person have chosen."""

from dataclasses import dataclass

from dominoes_bot.model.kind import AnyKind, HouseRules
from dominoes_bot.model.table import Setup
from dominoes_engine import BadRules

DEFAULT_GAME = "draw"
CLOCKS = (30, 60, 180, 600, 3600, 86400, 3 * 86400, 7 * 86400, 0)  # seconds a turn; 0 is no clock
NO_HOUSE_RULES = HouseRules()


@dataclass(frozen=True, slots=True)
class ServerSettings:
    game: str = DEFAULT_GAME
    house: HouseRules = NO_HOUSE_RULES  # for that game
    clock: int = 180
    language: str | None = None
    channels: tuple[int, ...] = ()  # where games may start; empty for anywhere
    zone: str | None = None  # in which its months turn; None for UTC

    def house_for(self, kind: AnyKind) -> HouseRules:
        return self.house if kind.key == self.game else NO_HOUSE_RULES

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
    # Their last choices at the front door; None for the usual.
    game: str | None = None
    level: str | None = None
    seats: int | None = None
    hands: int | None = None
    clock: int | None = None
    house: HouseRules = NO_HOUSE_RULES  # for that game

    def house_for(self, kind: AnyKind) -> HouseRules:
        return self.house if kind.key == self.game else NO_HOUSE_RULES

    def seats_for(self, kind: AnyKind) -> int:
        return self.seats if self.seats and self.seats in kind.players else kind.players[0]

    def setup(self, kind: AnyKind, server: ServerSettings) -> Setup:
        """Set a game up as the person last chose, with the server's choices for the rest."""
        asked = self.house_for(kind) | HouseRules(hands=self.hands)
        try:
            return server.setup(kind, self.clock, asked)
        except BadRules:  # the server's rules have changed under theirs
            return server.setup(kind, self.clock)
