"""The real command line, run as a process against the stand-in."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Self

from tests.standin import audit, forking
from tests.standin.server import StandIn
from tests.standin.world import PATIENCE

PROGRAM = (str(Path(sys.executable).with_name("dominoes-bot")),)


@dataclass(frozen=True, slots=True)
class Exit:
    code: int
    output: str


def at(place: Path | str) -> dict[str, str]:
    """The settings for a database."""
    return {"DOMINOES_DATABASE_URL": place} if isinstance(place, str) else {}


class Bot:
    """A bot with its own folder and database. Leaving the `with` block kills it."""

    def __init__(
        self, discord: StandIn, folder: Path, program: Sequence[str] = PROGRAM, **settings: str
    ) -> None:
        self.file = folder / "dominoes.db"
        self.database = settings.get("DOMINOES_DATABASE_URL") or self.file
        self.process: asyncio.subprocess.Process | forking.Fork | None = None
        self.may_fork = True
        self.discord = discord
        self._folder = folder
        self._program = program
        self._log = folder / f"bot-{id(self)}.log"
        # The stand-in's addresses are always given, since the defaults are Discord's own.
        self._environment = (
            {name: value for name, value in os.environ.items() if "DOMINOES_" not in name}
            | {"DOMINOES_DATABASE": str(self.file), "DOMINOES_TILE_EMOJIS": "false"}
            | {"DOMINOES_BACKUPS": "0"}
            | discord.settings
            | settings
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self.process:
            await self.stop(signal.SIGKILL)

    @property
    def log(self) -> str:
        """What every `start` so far has written."""
        return self._log.read_text()

    async def launch(self, *options: str) -> None:
        self.process = await self.begin(["run", *options], self._log)

    async def start(self, shards: int = 1) -> None:
        """Launch, and wait until the stand-in has this many shards connected in all."""
        await self.launch()
        await self._until(lambda: len(self.discord.gateway.sessions) == shards, "connected")
        self._forget_identifies()

    def _forget_identifies(self) -> None:
        """Let the next start go ahead as if it came much later, without Discord's five seconds."""
        place = self._environment.get("DOMINOES_DATABASE_URL")
        place = place or self._folder / self._environment["DOMINOES_DATABASE"]
        if isinstance(place, str) or place.is_file():
            audit.ask(place, "DELETE FROM identifies")

    async def says(self, words: str, times: int = 1) -> None:
        await self._until(lambda: self.log.count(words) >= times, f"said {words!r}")

    async def _until(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while True:
            hopeless = self.process.returncode is not None or time.monotonic() > deadline
            if condition():
                return
            assert not hopeless, f"The bot never {what}:\n{self.log}"
            await asyncio.sleep(0.03)

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        with suppress(ProcessLookupError):
            self.process.send_signal(how)
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    async def kill(self) -> None:
        """Kill the only bot, and wait until the stand-in has noticed."""
        await self.stop(signal.SIGKILL)
        await self.discord.gateway.connected(0)

    async def run(self, *arguments: str | Path, timeout: float = PATIENCE) -> Exit:
        """Run a command to its end, beside the bot if that is running."""
        with NamedTemporaryFile() as output:
            process = await self.begin(arguments, Path(output.name))
            try:
                await asyncio.wait_for(process.wait(), timeout)
            finally:
                if process.returncode is None:
                    process.kill()
            return Exit(process.returncode, output.read().decode())

    async def begin(
        self, arguments: Sequence[str | Path], output: Path = Path(os.devnull)
    ) -> asyncio.subprocess.Process | forking.Fork:
        """Start a command, in a fork if one will do."""
        with output.open("ab") as file:
            if self.may_fork and (script := forking.script_of(self._program, self._environment)):
                command = [script, *map(str, arguments)]
                return forking.Fork(command, self._folder, self._environment, output)
            return await asyncio.create_subprocess_exec(
                *self._program,
                *arguments,
                cwd=self._folder,
                env=self._environment,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=file,
                stderr=asyncio.subprocess.STDOUT,
            )
