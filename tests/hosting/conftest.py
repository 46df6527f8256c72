import subprocess

import pytest

from tests.cli.conftest import cli  # noqa: F401
from tests.process.conftest import discord  # noqa: F401
from tests.standin.bot import Bot, at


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
