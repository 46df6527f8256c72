"""The real command line, run as a process against the stand-in."""

import asyncio
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from tests.standin import audit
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
        self.process: asyncio.subprocess.Process | None = None
        self._discord = discord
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
        with self._log.open("ab") as log:
            self.process = await self.spawn(["run", *options], log)

    async def start(self, shards: int = 1) -> None:
        """Launch, and wait until the stand-in has this many shards connected in all."""
        await self.launch()
        try:
            await self._discord.gateway.connected(shards)
        except TimeoutError:
            raise AssertionError(f"The bot did not connect:\n{self.log}") from None
        self._forget_identifies()

    def _forget_identifies(self) -> None:
        """Let the next start go ahead as if it came much later, without Discord's five seconds."""
        place = self._environment.get("DOMINOES_DATABASE_URL")
        place = place or self._folder / self._environment["DOMINOES_DATABASE"]
        if isinstance(place, str) or place.is_file():
            audit.ask(place, "DELETE FROM identifies")

    async def says(self, words: str, times: int = 1) -> None:
        try:
            async with asyncio.timeout(PATIENCE):
                while self.log.count(words) < times:
                    await asyncio.sleep(0.02)
        except TimeoutError:
            raise AssertionError(f"The bot never said {words!r}:\n{self.log}") from None

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        with suppress(ProcessLookupError):
            self.process.send_signal(how)
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    async def kill(self) -> None:
        """Kill the only bot, and wait until the stand-in has noticed."""
        await self.stop(signal.SIGKILL)
        await self._discord.gateway.connected(0)

    async def run(self, *arguments: str | Path, timeout: float = PATIENCE) -> Exit:
        """Run a command to its end, beside the bot if that is running."""
        process = await self.spawn(arguments, asyncio.subprocess.PIPE)
        try:
            output, _ = await asyncio.wait_for(process.communicate(), timeout)
        finally:
            if process.returncode is None:
                process.kill()
        return Exit(process.returncode, output.decode())

    async def spawn(
        self, arguments: Sequence[str | Path], output: object
    ) -> asyncio.subprocess.Process:
        return await asyncio.create_subprocess_exec(
            *self._program,
            *arguments,
            cwd=self._folder,
            env=self._environment,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=output,
            stderr=asyncio.subprocess.STDOUT,
        )
