"""A real PostgreSQL of the tests' own, on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import psycopg
import pytest

PASSWORD = "hunter2-of-the-tests"
_DEBIAN = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
INITDB = next(map(str, _DEBIAN), None) or shutil.which("initdb")

on_both = pytest.mark.parametrize("address", ["sqlite", "postgres"], indirect=True)


class Postgres:
    def __init__(self, folder: Path, durable: bool) -> None:
        self._folder, self._durable, self._numbers = folder, durable, count(1)
        self._user = "nobody" if os.geteuid() == 0 else None  # it will not run as root
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        (folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(folder, self._user)
        # With the default, SCRAM, hashing the password is a third of each connection's cost.
        options = "--no-sync -U dominoes -A md5 --pwfile password -E UTF8 --no-locale data"
        assert self._spawn("initdb", *options.split()).wait() == 0

    def url(self, name: str = "postgres") -> str:
        return f"postgresql://dominoes:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    @property
    def cpu_seconds(self) -> float:
        main = psutil.Process(self._process.pid)
        return sum(sum(each.cpu_times()[:2]) for each in (main, *main.children()))

    def new_database(self) -> str:
        with psycopg.connect(self.url(), autocommit=True) as db:
            db.execute(f"CREATE DATABASE {(name := f'club{next(self._numbers)}')}")
        return self.url(name)

    def start(self) -> None:
        options = f"-D data -h 127.0.0.1 -p {self.port} -k {self._folder}"
        if not self._durable:
            options += " -c fsync=off -c autovacuum=off"
        self._process = self._spawn("postgres", *options.split())
        for _try in range(600):
            with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
                return
            time.sleep(0.05)
        raise AssertionError((self._folder / "log").read_text())

    def kill(self) -> None:
        """Every process of it at once, as a power cut would."""
        self._process.send_signal(signal.SIGSTOP)
        children = psutil.Process(self._process.pid).children()
        for each in children:
            with suppress(psutil.NoSuchProcess):
                each.kill()
        self._process.kill()
        self._process.wait()

    def stop(self) -> None:
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def _spawn(self, program: str, *options: str) -> subprocess.Popen:
        with (self._folder / "log").open("ab") as log:
            command = [Path(INITDB).with_name(program), *options]
            return subprocess.Popen(
                command, cwd=self._folder, user=self._user, stdout=log, stderr=log
            )


@contextmanager
def running(durable: bool = False):
    with TemporaryDirectory(prefix="dominoes-pg-") as folder:
        server = Postgres(Path(folder), durable)
        server.start()
        try:
            yield server
        finally:
            server.stop()
