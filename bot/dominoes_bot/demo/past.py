"""The demo club's past: seeded matches, played through the same steps and store as any other."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.games import KINDS
from dominoes_bot.model.kind import DEFAULT_LEVEL
from dominoes_bot.model.seat import Person, Seat
from dominoes_bot.model.table import Stage, Table, Times
from dominoes_bot.model.venue import Venue
from dominoes_bot.store import Store
from dominoes_bot.tables import play
from dominoes_bot.tables.clocks import DAY
from dominoes_engine.shuffle import Shuffle

# Each match's game and seats, oldest first. A seat is a member's number or a computer's level.
MATCHES: Sequence[tuple[str, Sequence[int | str]]] = (
    ("draw", (0, "easy")),
    ("draw", (0, 1)),
    ("draw", (2, 3)),
    ("dominican", (0, 1, 2, 3)),
    ("draw", (1, 2)),
    ("all-fives", (3, 1)),
    ("draw", (3, 0)),
    ("mexican-train", (0, 1, 2, 3)),
    ("draw", (2, 0)),
    ("draw", (1, 0)),
)
_CARELESS = 0.2  # the share of members' moves that are made at random, for a review to find


async def make(store: Store, venue: Venue, members: Sequence[Person], now: float) -> None:
    for number, (game, players) in enumerate(MATCHES):
        seats = tuple(
            Seat(level=each) if isinstance(each, str) else Seat(members[each], ready=True)
            for each in players
        )
        evening = now - (len(MATCHES) - number) * DAY
        setup = ServerSettings().setup(KINDS[game])
        table = Table(venue, setup, seats, Stage.INVITING, Times.beginning(evening))
        table = await store.tables.insert(replace(table, shuffle=Shuffle(f"demo {number}")))
        await store.tables.update(table, _played_out(table, evening, Random(number)))
        await store.tables.put_away(table.id)


def _played_out(table: Table, now: float, rng: Random) -> Table:
    computer = table.kind.computer
    assert computer
    table = play.begin(table, now)
    while not table.over:
        if table.game.needs_deal:
            table = play.deal_if_due(play.all_ready(table), now, dealer=None)
            continue
        (seat,) = table.game.to_act
        members_level = "easy" if rng.random() < _CARELESS else DEFAULT_LEVEL
        level = table.seats[seat].level or members_level
        table = play.move(table, now, seat, computer.choose(table.game.view(seat), level, rng))
    return table
