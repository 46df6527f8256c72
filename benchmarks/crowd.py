"""Many tables at once, moving at a set rate, and how long their people wait."""

import asyncio
import gc
import math
import time
from collections import deque
from dataclasses import dataclass, field
from random import Random

from benchmarks.measure import spread
from tests.standin.party import NEXT_HAND, Party
from tests.standin.server import StandIn
from tests.standin.world import Interaction, Message

TABLES_A_SERVER = 2
SEATED_AT_ONCE = 8
SWAMPED = "I'm swamped"
CATCH_UP = 90  # the longest wait, after the last move, for messages that are behind


@dataclass
class Waits:
    """The seconds from each click until it was answered, and until each message showed its move."""

    answers: list[float] = field(default_factory=list)
    hands: list[float] = field(default_factory=list)
    boards: list[float] = field(default_factory=list)
    unanswered: int = 0
    turned_away: int = 0  # with an apology
    moves: int = 0
    seconds: float = 0

    def __str__(self) -> str:
        return (
            f"  {self.moves:,} moves at {self.moves / self.seconds:.1f} a second;"
            f" {self.unanswered} clicks unanswered, {self.turned_away} turned away\n"
            f"  click answered: {spread(self.answers)}\n"
            f"  hands current:  {spread(self.hands)}\n"
            f"  board current:  {spread(self.boards) if self.boards else 'none is kept'}"
        )


class Timed(Party):
    """A party that times its clicks and messages.

    A message is current once it has the picture of the table after a move, or a later picture.
    """

    def __init__(self, *args: object, **options: object) -> None:
        super().__init__(*args, **options)
        self.waits = Waits()
        self._clicked = 0.0
        self._newest: int | None = None
        # For each viewer, the pictures not yet shown, each with the time of its click.
        self._owed: dict[int | None, list[tuple[int, float]]] = {}
        self.channel.watchers.append(self._time)

    @property
    def behind(self) -> bool:
        return any(clicked for owed in self._owed.values() for _, clicked in owed)

    async def click(self, message: Message, user: int, label: str) -> Interaction:
        self._clicked = time.monotonic() if message.viewer and label != NEXT_HAND else 0
        event = await super().click(message, user, label)
        was_told = event.follow_ups and self.was_told(SWAMPED)
        if was_told or (event.original and SWAMPED in event.original.text):
            self.waits.turned_away += 1
        elif event.response:
            self.waits.answers.append(event.delay)
        else:
            self.waits.unanswered += 1
        return event

    def _time(self, message: Message) -> None:
        picture = message.picture
        if picture is None:
            return
        known = {self._newest, *(each for owed in self._owed.values() for each, _ in owed)}
        if picture not in known:
            self._newest = picture
            viewers = self.users if self.level else (None, *self.users)  # None is the board
            for viewer in viewers:
                self._owed.setdefault(viewer, []).append((picture, self._clicked))
            self._clicked = 0
        owed = self._owed.get(message.viewer, [])
        while any(each == picture for each, _ in owed):
            _picture, clicked = owed.pop(0)
            if clicked:  # a deal has no click to be timed from
                waits = self.waits.hands if message.viewer else self.waits.boards
                waits.append(time.monotonic() - clicked)


class Crowd:
    """Many parties. Make the crowd before the bot starts, so that the bot knows their servers."""

    def __init__(self, discord: StandIn, tables: int, level: str = "") -> None:
        self.parties = [Timed(discord, n, n // TABLES_A_SERVER, level) for n in range(tables)]
        self._rng = Random(0)

    async def sit_down(self, **options: str | int) -> None:
        self._options = options
        for first in range(0, len(self.parties), SEATED_AT_ONCE):
            batch = self.parties[first : first + SEATED_AT_ONCE]
            await asyncio.gather(*(party.sit_down(**options) for party in batch))

    async def play(
        self, rate: float, count: int, at_once: float = math.inf, catch_up: bool = True
    ) -> Waits:
        """Make `count` moves at random times and tables, however far behind the bot is.

        A move is held back only while `at_once` others are waiting for an answer.
        """
        waits = self.watch()
        idle = list(self.parties)
        began = time.monotonic()
        due = began

        async def visit(party: Timed) -> None:
            nonlocal due
            if party.finished:
                await party.sit_down(**self._options)
            if await party.move():
                waits.moves += 1
            else:
                due -= 1 / rate  # asking for the next hand does not use up a move's slot
            idle.append(party)

        async with asyncio.timeout(60 + 10 * count / rate), asyncio.TaskGroup() as group:
            while waits.moves < count:
                due += self._rng.expovariate(rate)
                await asyncio.sleep(due - time.monotonic())
                while len(self.parties) - len(idle) >= at_once:
                    await asyncio.sleep(0.005)
                group.create_task(visit(await self._take_ready(idle)))
        waits.seconds = time.monotonic() - began
        if catch_up:
            for party in self.parties:
                await party.channel.until(lambda party=party: not party.behind, CATCH_UP)
        return waits

    async def _take_ready(self, idle: list[Timed]) -> Timed:
        while True:
            number = self._rng.randrange(len(idle)) if idle else None
            if number is not None and (idle[number].finished or idle[number].on_turn()):
                return idle.pop(number)
            await asyncio.sleep(0.001)

    async def click_for(self, rate: float, seconds: float, at_once: float = math.inf) -> Waits:
        """Click at random times until time is up, each time for whoever has waited longest."""
        waits = self.watch()
        idle = deque(self.parties)
        began = time.monotonic()
        due = began

        async def visit(party: Timed, user: int) -> None:
            await party.click(party.hands[user], user, party.choose(user))
            idle.append(party)

        async with asyncio.TaskGroup() as group:
            while time.monotonic() < began + seconds:
                await asyncio.sleep(due - time.monotonic())
                if not idle or len(self.parties) - len(idle) >= at_once:
                    await asyncio.sleep(0.002)
                elif user := idle[0].on_turn():
                    due += self._rng.expovariate(rate)
                    group.create_task(visit(idle.popleft(), user))
                else:
                    idle.rotate(-1)
        waits.seconds = seconds
        return waits

    def watch(self) -> Waits:
        """Time every party afresh."""
        # This process's own garbage collections would be counted as the bot's delays.
        gc.collect()
        gc.disable()
        waits = Waits()
        for party in self.parties:
            party.waits = waits
        return waits
