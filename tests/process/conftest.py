from collections.abc import AsyncIterator
from pathlib import Path

import pytest

from tests.standin.bot import Bot
from tests.standin.server import StandIn


@pytest.fixture
async def discord() -> AsyncIterator[StandIn]:
    async with StandIn() as standin:
        yield standin


@pytest.fixture
async def bot(discord: StandIn, tmp_path: Path) -> AsyncIterator[Bot]:
    """Not yet started, so that a test can make its channels first."""
    async with Bot(discord, tmp_path) as process:
        yield process
