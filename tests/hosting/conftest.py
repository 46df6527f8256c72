import subprocess
import sys

import pytest

from tests.cli.conftest import cli  # noqa: F401
from tests.process.conftest import discord  # noqa: F401
from tests.standin.bot import Bot, at


@pytest.fixture(autouse=True)
def compiled_once(monkeypatch, tmp_path_factory):
    """Where Python is told to keep no bytecode, compiling would be most of each launch."""
    if sys.dont_write_bytecode:
        monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))


@pytest.fixture
def cli_on(cli, monkeypatch):  # noqa: F811
    """Give `cli` for a database, with a token so that `run` gets as far as looking at it."""

    def on(place):
        monkeypatch.setenv("DISCORD_TOKEN", "never.sent")
        monkeypatch.setenv("DOMINOES_DATABASE_URL", place if isinstance(place, str) else "")
        return cli

    return on


@pytest.fixture
async def bot(discord, tmp_path, address):  # noqa: F811
    """On a file, unless the test is marked `on_both`."""
    async with Bot(discord, tmp_path, **at(address)) as process:
        yield process


@pytest.fixture
def small_disk(tmp_path):
    """A real file system of 8 MB."""
    disk = tmp_path / "disk"
    disk.mkdir()
    mounting = ["mount", "-t", "tmpfs", "-o", "size=8m", "none", disk]
    if subprocess.run(mounting, capture_output=True).returncode:
        pytest.skip("only root can mount a small disk")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)
