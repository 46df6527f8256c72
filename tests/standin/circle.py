"""People who play one game of any kind, from its lobby on, and remember what they were shown."""

import asyncio
from contextlib import suppress
from pathlib import Path
from random import Random

from dominoes_bot.games import KINDS, RANKED
from tests.standin import audit, payloads
from tests.standin.party import new_user
from tests.standin.server import StandIn
from tests.standin.world import Message

PASTIMES = {
    "war": {"against": "friends", "short": True},
    "concentration": {"against": "friends"},
    "math": {"mode": "race", "cards": 5},
    "castle-rock": {},
    "daily": {},
}
MOST_CLICKS = 250
DOUBLE_TAPS = 0.1


def actions(message: Message | None) -> list[list[str]]:
    """What its enabled buttons do, each as a verb, a table and perhaps a turn."""
    buttons = message.buttons if message else ()
    return [each["custom_id"].split(":") for each in buttons if not each.get("disabled")]


class Circle:
    def __init__(self, discord: StandIn, rng: Random, game: str) -> None:
        self.discord, self.rng, self.game = discord, rng, game
        self.channel = discord.channel()
        self.channel.watchers.append(self._see)
        seats = rng.choice(KINDS[game].players[:3])
        self.users = [
            new_user() for _ in range(1 if game in ("castle-rock", "daily") else max(2, seats))
        ]
        self.table: int | None = None
        self._screens: dict[int | None, Message] = {}  # by viewer
        self._clicks = 0
        self._asked = self._result_shown = False
        self._seated_shown: set[int] = set()
        self._turn_shown = 0
        self._turns_clicked: set[int] = set()
        self._log: list[tuple] = []

    @property
    def finished(self) -> bool:
        cut_off = self._asked and self.table is None
        return cut_off or self._result_shown or self._clicks > MOST_CLICKS

    async def finish(self) -> None:
        if not self._asked:
            self._asked, game = True, self.game
            options = {"game": game, "hands": 2} if game in RANKED else PASTIMES[game]
            command = "table" if game in RANKED else game
            await self.discord.command(self.channel, self.users[0], command, **options)
            await self.channel.until(lambda: self.table)
        while not self.finished:
            with suppress(TimeoutError):
                await self.channel.until(lambda: self.finished or self._choices(), timeout=0.2)
            if choices := self._choices() or self._ways_back():
                await self._click(*self.rng.choice(choices))

    def faults(self, path: Path) -> list[str]:
        """To be asked while the bot is down."""
        for table, _, _ in audit.matches(path, f"id = {self.table or 0}"):
            log = audit.log_of(path, table.id)
            unasked = set(range(1, table.turn)) - self._turns_clicked
            checks = {
                "a seat was lost": self._seated_shown - {seat.user_id for seat in table.seats},
                "a move was lost": table.turn < self._turn_shown,
                "its log was rewritten": log[: len(self._log)] != self._log,
                "its result was lost": self._result_shown and not table.over,
                "a turn was played unasked": unasked and len(table.people) == len(table.seats),
            }
            self._log = log
            return [f"table {table.id}: {fault}" for fault, so in checks.items() if so]
        return [f"table {self.table} was lost"] if self.table else []

    def _choices(self) -> list[tuple[Message, int, list[str]]]:
        board, unseated = self._screens.get(None), set(self.users) - self._seated_shown
        found = [
            (message, user, action)
            for viewer, message in self._screens.items()
            for user in ([viewer] if viewer else self.users)
            for action in actions(message)
            if action[0] in ("move", "focus", "next") and int(action[2]) >= self._turn_shown
        ]
        lobby = [
            action for action in actions(board) if action[0] == ("join" if unseated else "start")
        ]
        return found + [(board, min(unseated or self.users), action) for action in lobby]

    def _ways_back(self) -> list[tuple[Message, int, list[str]]]:
        """After a restart, a hand stays as it was until it is clicked."""
        return [
            (message, user, action)
            for viewer, message in self._screens.items()
            for user in ([viewer] if viewer else self.users)
            for action in actions(message)
            if action[0] == "hand" or (viewer and action[0] == "move")
        ]

    async def _click(self, message: Message, user: int, action: list[str]) -> None:
        self._clicks += 1
        if action[0] in ("move", "next"):
            self._turns_clicked.add(int(action[2]))
        taps = 2 if self.rng.random() < DOUBLE_TAPS else 1
        pressed = (self.discord.press(message, user, ":".join(action)) for _ in range(taps))
        for event in await asyncio.gather(*pressed):
            await event.answered()

    def _see(self, message: Message) -> None:
        for verb, table, *more in actions(message):
            self.table, self._screens[message.viewer] = int(table), message
            self._result_shown |= verb == "rematch"
            if verb in ("move", "focus", "next"):
                self._turn_shown = max(self._turn_shown, int(more[0]))
            if verb == "start":
                named = (
                    user for user in self.users if payloads.user(user)["username"] in message.text
                )
                self._seated_shown.update(named)
