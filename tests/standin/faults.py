"""Requests that a test holds back, loses or fails."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from tests.standin.world import PATIENCE, Channel, Interaction, Json, Message, Refusal


@dataclass(slots=True)
class Call:
    """A request from the bot."""

    route: str  # the name of its handler in `rest`
    body: Json
    uploads: list[int]
    query: Mapping[str, str] = field(default_factory=dict)
    interaction: Interaction | None = None
    channel: Channel | None = None
    message: Message | None = None  # the one that it would change
    emoji: Json | None = None  # likewise


@dataclass(slots=True)
class Ban:
    """Refuses every matching request."""

    matches: Callable[[Call], object]
    refusal: Callable[[], Refusal]

    async def check(self, call: Call) -> None:
        if self.matches(call):
            raise self.refusal()


class Trap:
    """Holds every matching request, before it has any effect, until it is released or failed."""

    def __init__(self, matches: Callable[[Call], bool]) -> None:
        self._matches = matches
        self._sprung = asyncio.Event()
        self._opened = asyncio.Event()
        self._refusal: Refusal | None = None

    async def sprung(self) -> None:
        await asyncio.wait_for(self._sprung.wait(), PATIENCE)

    def release(self) -> None:
        self._opened.set()

    def fail(self, status: int = 503, code: int = 0) -> None:
        self._refusal = Refusal(status, code)
        self._opened.set()

    async def check(self, call: Call) -> None:
        if self._opened.is_set() or not self._matches(call):
            return
        self._sprung.set()
        await self._opened.wait()
        if self._refusal:
            raise self._refusal
