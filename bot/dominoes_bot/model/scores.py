"""What a finished pastime means for the bests."""

import json
from dataclasses import dataclass

from dominoes_bot.model.bests import Score, Unit
from dominoes_bot.model.table import Setup, Table
from dominoes_engine import SET
from dominoes_engine.pastimes import CastleRock, Concentration, FlashCards, War


@dataclass(frozen=True, slots=True)
class Variant:
    """Scores are compared only under the same options and with as many seats."""

    setup: Setup
    seats: int

    @classmethod
    def of(cls, table: Table) -> "Variant":
        return cls(Setup(table.setup.game, table.setup.options), len(table.seats))

    @classmethod
    def read(cls, game: str, key: str) -> "Variant":
        options, seats = json.loads(key)
        return cls(Setup(game, options), seats)

    @property
    def key(self) -> str:
        return json.dumps([self.setup.options, self.seats], sort_keys=True)

    @property
    def daily(self) -> bool:
        """Whether everyone has the same deal, so that only a first attempt counts."""
        return "daily" in self.setup.options


def on_stopwatch(table: Table) -> bool:
    return bool(table.setup.options.get("stopwatch"))


def score(table: Table, seat: int) -> Score | None:
    """How a seat did at a finished table, if that is anything to keep."""
    game, seconds = table.game, round(table.touched - table.opened, 1)
    count = game.scores[game.side_of(seat)]
    match game:
        # Giving up a daily deal uses up its one attempt, so that is a result too.
        case CastleRock() if game.daily or table.gave_up is None:
            return Score(Unit.TILES_LEFT, len(SET) - count, game.assisted, seconds)
        case _ if table.gave_up is not None or seat not in table.present:
            return None
        case War(short=True):
            return Score(Unit.TILES, count)
        case War() if seat in table.winners:
            return Score(Unit.TRICKS, game.tricks)
        case Concentration(players=1):
            return Score(Unit.TURNS, game.turns, seconds=seconds)
        case Concentration():
            return Score(Unit.PAIRS, count)
        case FlashCards(players=1):
            mistakes = game.public().wrong[seat]
            return Score(Unit.MISTAKES, mistakes, seconds=seconds if on_stopwatch(table) else 0)
        case FlashCards():
            return Score(Unit.CARDS, count)
    return None
