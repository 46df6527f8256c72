"""Starting the bot's process as a fork of one that has done the importing already.

Importing is nine tenths of the cost of a start. The fork runs the same script with the same
arguments, settings and folder, and is a process of its own that can be stopped and killed.
"""

import asyncio
import importlib
import multiprocessing.forkserver
import os
import runpy
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

FORKS = multiprocessing.get_context("forkserver")
IMPORTED = "tests.standin.imported"
_allowed = False


@contextmanager
def allowed() -> Iterator[None]:
    """The benchmarks never fork, since they measure a start and a process's memory."""
    global _allowed
    FORKS.set_forkserver_preload([IMPORTED])
    _allowed = True
    try:
        yield
    finally:
        _allowed = False
        # Unless it is waited for, `time` leaves out the CPU of every fork.
        multiprocessing.forkserver._forkserver._stop()


def script_of(program: Sequence[str], environment: Mapping[str, str]) -> str | None:
    """The script that a fork would run, or None if the program needs a new interpreter."""
    of_the_interpreter = any(
        name.startswith(("PYTHON", "LANG", "LC_", "TZ")) and value != os.environ.get(name)
        for name, value in environment.items()
    )
    *interpreter, script = program
    ours = interpreter == [sys.executable] or (not interpreter and script.endswith("dominoes-bot"))
    return script if _allowed and ours and not of_the_interpreter else None


class Fork:
    """As much of an asyncio process as the tests use."""

    def __init__(
        self, command: Sequence[str], folder: Path, environment: Mapping[str, str], output: Path
    ) -> None:
        umask = os.umask(0o077)
        os.umask(umask)
        self._process = FORKS.Process(
            target=_become, args=(command, folder, environment, output, umask)
        )
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self) -> int | None:
        return self._process.exitcode

    def send_signal(self, how: signal.Signals) -> None:
        if self.returncode is None:
            os.kill(self.pid, how)

    def terminate(self) -> None:
        self.send_signal(signal.SIGTERM)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)

    def join(self) -> None:
        self._process.join()

    async def wait(self) -> int:
        while self.returncode is None:
            await asyncio.sleep(0.05)
        return self.returncode


def _become(
    command: Sequence[str], folder: Path, environment: Mapping[str, str], output: Path, umask: int
) -> None:
    importlib.import_module(IMPORTED)  # the fork server would hide a failure to
    with output.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    # A shell has its background jobs ignore Ctrl-C, and their children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.chdir(folder)
    os.umask(umask)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = list(command)
    runpy.run_path(command[0], run_name="__main__")
