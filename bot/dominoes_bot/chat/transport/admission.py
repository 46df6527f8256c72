"""Queues clicks when there are too many to serve at once. One turned away changes nothing."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from enum import IntEnum, auto
from math import inf

import discord

from dominoes_bot.chat.transport.faults import FAILURES
from dominoes_bot.chat.transport.gate import Gate
from dominoes_bot.chat.transport.responder import Responder
from dominoes_bot.tables.outages import OutageClock
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Private

MOST_AT_ONCE = 32  # clicks being worked on
MOST_WAITING = 400
APOLOGIES = 16  # the most that are sent at once, to clicks that find the queue full
SHORT_WAIT = 2.0  # seconds after a click at which the clocks stop until it is served
LONGEST_WAIT = 15.0  # seconds after a click at which it is turned away
ANSWERABLE = 3.0  # seconds after a click for which Discord takes an answer
SENDING = 0.1  # seconds that an answer may need to reach Discord
DRIFT = 0.001  # the most that this machine's clock is taken to gain on Discord's


class Need(IntEnum):
    """Under load, clicks are served in this order."""

    PLAY = auto()  # a game under way
    OTHER = auto()
    COSTLY = auto()  # a long read or a search; each person has one at a time


class TurnedAway(Exception):
    """The click was not served. It changed nothing, and needs no further answer."""


class Admission:
    def __init__(self, outages: OutageClock) -> None:
        self._outages = outages
        self._gate = Gate(MOST_AT_ONCE)
        self._apologies = asyncio.Semaphore(APOLOGIES)
        self._costly: set[int] = set()
        # How far the monotonic clock is ahead of Discord's, and when that was last judged.
        self._lead = inf
        self._lead_at = 0.0
        self._doubted_at = -inf

    @asynccontextmanager
    async def turn(self, reply: Responder, need: Need) -> AsyncIterator[None]:
        """Wait for a click's turn to be served, or raise `TurnedAway`.

        Clicks of one need go in the order in which they were made. One that has to wait is
        acknowledged meanwhile, so that Discord still takes its answer.
        """
        made = self._made(reply.interaction)
        if time.monotonic() - made > ANSWERABLE and await self._clock_was_wrong(reply):
            made = self._made(reply.interaction)
        if not await self._enter(reply, need, made):
            self._outages.missed(made)
            await self._apologise(reply, made)
            raise TurnedAway
        try:
            if not await reply.keep_alive(made):
                self._outages.missed(made)
                raise TurnedAway
            yield
        finally:
            self._gate.leave()

    @contextmanager
    def one_costly(self, user_id: int) -> Iterator[None]:
        if user_id in self._costly:
            raise Refused(_("I'm still working on your last request."))
        self._costly.add(user_id)
        try:
            yield
        finally:
            self._costly.remove(user_id)

    def _made(self, interaction: discord.Interaction) -> float:
        """Say when a click was made, by the monotonic clock.

        The click's id gives the time by Discord's clock. The offset between the two clocks is
        taken from whichever click has reached us quickest.
        """
        now = time.monotonic()
        created = interaction.created_at.timestamp()
        self._lead = min(self._lead + DRIFT * (now - self._lead_at), now - created)
        self._lead_at = now
        return created + self._lead

    async def _clock_was_wrong(self, reply: Responder) -> bool:
        """Try to acknowledge a click that seems too old to answer, at most once a second.

        If Discord accepts that, our offset from its clock was wrong, and is judged afresh.
        """
        if time.monotonic() < self._doubted_at + 1:
            return False
        self._doubted_at = time.monotonic()
        if alive := await reply.acknowledge():
            self._lead = inf
        return alive

    async def _enter(self, reply: Responder, need: Need, made: float) -> bool:
        if not _can_be_answered(reply, made) or self._gate.waiting >= MOST_WAITING:
            return False
        if self._gate.has_room:
            await self._gate.enter()
            return True
        with self._clocks_stopping_for(made), suppress(TimeoutError):
            if await reply.keep_alive(made):
                async with asyncio.timeout(made + LONGEST_WAIT - time.monotonic()):
                    await self._gate.enter(need, made)
                return True
        return False

    @contextmanager
    def _clocks_stopping_for(self, made: float) -> Iterator[None]:
        """See that nobody's time runs out while their move is in the queue."""
        click = object()
        delay = made + SHORT_WAIT - time.monotonic()
        timer = asyncio.get_running_loop().call_later(delay, self._outages.pause, click, made)
        try:
            yield
        finally:
            timer.cancel()
            self._outages.resume(click)

    async def _apologise(self, reply: Responder, made: float) -> None:
        if reply.answered or (_can_be_answered(reply, made) and not self._apologies.locked()):
            text = _("I'm swamped, so that did nothing. The clocks are stopped: try again soon.")
            with suppress(*FAILURES):
                async with self._apologies:
                    await reply.send_private(Private, text)


def _can_be_answered(reply: Responder, made: float) -> bool:
    return reply.answered or time.monotonic() < made + ANSWERABLE - SENDING
