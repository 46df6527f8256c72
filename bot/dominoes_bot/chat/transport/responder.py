"""Answering one command or click: always in time, and never with a hand in public."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, ParamSpec

import discord
from discord import Interaction

from dominoes_bot.chat.transport.budget import Urgency
from dominoes_bot.chat.transport.channel import Channel
from dominoes_bot.chat.transport.faults import ANSWERED_TWICE, FAILURES, describe
from dominoes_bot.chat.transport.payloads import Emojis, Message, deliver, modal
from dominoes_bot.metrics import Metrics
from dominoes_bot.tasks import Tasks
from dominoes_bot.ui.language import Reader, _, language_for
from dominoes_bot.ui.screen import Form, Private, Public

logger = logging.getLogger(__name__)

P = ParamSpec("P")
Callback = discord.InteractionCallbackResponse[discord.Client]

DEFER_AFTER = 1.0  # seconds, of the three that Discord allows for a first response
TOKEN_LIFE = 14.5 * 60  # half a minute short of what Discord allows


@dataclass(frozen=True, slots=True)
class Token:
    """The right to edit one message for a while, outside the bot's global rate limit."""

    interaction: Interaction
    expires: float  # by the monotonic clock
    message_id: int | None
    followed_up: bool = False  # the message is not the interaction's own
    private: bool = False  # Discord can make a message private even if we asked for a public one

    @property
    def expired(self) -> bool:
        return self.expires <= time.monotonic()

    @property
    def age(self) -> float:
        return TOKEN_LIFE - (self.expires - time.monotonic())

    async def edit(self, message: Message) -> None:
        if self.followed_up and self.message_id:
            await self.interaction.followup.edit_message(self.message_id, **message.as_edit)
        else:
            await self.interaction.edit_original_response(**message.as_edit)

    async def delete(self) -> None:
        """Delete the message if that can be done. One left behind does no harm."""
        with suppress(*FAILURES):
            if self.followed_up and self.message_id:
                await self.interaction.followup.delete_message(self.message_id)
            else:
                await self.interaction.delete_original_response()

    async def follow_up(self, message: Message, private: bool) -> "Token":
        followup = self.interaction.followup
        sent = await followup.send(**message.as_new, ephemeral=private, wait=True)
        return Token(self.interaction, self.expires, sent.id, True, sent.flags.ephemeral)


class Posted(NamedTuple):
    """An answer that was meant for everyone."""

    message_id: int | None
    token: Token | None  # None if it went through the channel

    @property
    def forced_private(self) -> bool:
        return self.token is not None and self.token.private


def _light(interaction: Interaction) -> Interaction:
    """Make a copy of an interaction that is cheap to keep for minutes.

    The copy has no message, and no response that would tie it in a reference cycle.
    """
    light = copy(interaction)
    light.message = None
    return light


class Responder:
    def __init__(
        self, interaction: Interaction, tasks: Tasks, metrics: Metrics, emojis: Emojis
    ) -> None:
        self.interaction = interaction
        self.emojis = emojis
        self.reader = Reader(language_for(interaction.locale.value))
        clicked = interaction.message
        self.clicked_id = clicked.id if clicked else None
        self.on_private = bool(clicked and clicked.flags.ephemeral)
        self.token = Token(_light(interaction), time.monotonic() + TOKEN_LIFE, self.clicked_id)
        self.told = False  # whether the person has been shown anything
        self._tasks = tasks
        self._metrics = metrics
        self._began = time.monotonic()
        self._thinking = False  # a private placeholder is up, which the next message fills
        self._refused = False  # Discord refused a first response, which may be the only try
        self._spent = False  # Discord has since said that the refused response counted
        self._sending = asyncio.Lock()
        self._late: asyncio.TimerHandle | None = None

    @property
    def answered(self) -> bool:
        return self._spent or self.interaction.response.is_done()

    async def keep_alive(self, made: float) -> bool:
        """See that a click made at `made` is answered in time. Return False if it is too late."""
        self._stop_timer()
        if (wait := made + DEFER_AFTER - time.monotonic()) <= 0:
            return await self.acknowledge()
        self._late = asyncio.get_running_loop().call_later(
            wait, lambda: self._tasks.spawn(self.acknowledge())
        )
        return True

    async def acknowledge(self) -> bool:
        """Tell Discord that the click was heard, unless it knows. Return False if that fails."""
        await self._defer(thinking=self.clicked_id is None)
        return self.answered

    async def finish(self) -> None:
        """Acknowledge the click if nothing has, and fill any placeholder that is still up."""
        await self.acknowledge()
        if self._thinking:
            await self.say(_("Done."))

    async def think(self) -> None:
        """Show a private placeholder for a `send_private` that will take a while."""
        await self._defer(thinking=True)

    async def show(self, view: Callable[P, Private], *a: P.args, **k: P.kwargs) -> Token:
        """Answer in place of the clicked message if that is private, or else with a new one."""
        send = self._replace if self.on_private else self._as_new_private
        return await deliver(self.reader, self.emojis, partial(view, *a, **k), send)

    async def send_private(self, view: Callable[P, Private], *a: P.args, **k: P.kwargs) -> Token:
        """Answer with a new private message, and leave the clicked one as it is."""
        return await deliver(self.reader, self.emojis, partial(view, *a, **k), self._as_new_private)

    async def dismiss(self) -> None:
        """Take away the private message that was clicked, now that it has served."""
        await self.acknowledge()
        self.told = True
        await self.token.delete()

    async def say(self, text: str) -> None:
        await self.show(Private, text)

    async def ask(self, form: Form) -> None:
        """Open a box to type in. Discord allows that only as the first response."""
        async with self._sending:
            if self._begin_response():
                await self.interaction.response.send_modal(modal(form))
                self.told = True
                return
        await self.send_private(Private, _("I was too slow to open that. Please press it again."))

    async def public(
        self, render: Callable[[], Public], reader: Reader, channel: Channel | None
    ) -> Posted:
        """Answer with a new message for everyone. `channel` is None where only tokens work.

        Discord may make the answer private, as it does under slow mode or AutoMod.
        """
        async with self._sending:
            waiting = self._thinking
            self._stop_timer()
        if waiting:
            await self.say(_("Done: see the channel."))
        token = await deliver(reader, {}, render, partial(self._send, private=False))
        if not (token.private and channel):
            return Posted(token.message_id, token)
        await token.delete()
        async with channel.budget.slot(Urgency.AWAITED):
            return Posted(await deliver(reader, {}, render, channel.send), None)

    async def update(self, render: Callable[[], Public], reader: Reader) -> None:
        """Answer in place of the clicked message."""
        await deliver(reader, {}, render, self._replace)

    def _stop_timer(self) -> None:
        if self._late:
            self._late.cancel()

    def _begin_response(self) -> bool:
        """Get ready to make the first response. Return False if it has been made already."""
        self._stop_timer()
        first = not self.answered
        if first:
            self._metrics.answer_seconds.observe(time.monotonic() - self._began)
        return first

    async def _defer(self, thinking: bool) -> None:
        async with self._sending:
            if not self._begin_response():
                return
            try:
                sent = await self.interaction.response.defer(ephemeral=True, thinking=thinking)
                if thinking and sent:
                    self._thinking = True
                    self.token = replace(self.token, message_id=sent.message_id)
            except FAILURES as error:
                logger.warning("A click could not be acknowledged (%s)", describe(error))

    async def _respond(self, call: Callable[[], Awaitable[Callback | None]]) -> Callback | None:
        """Make the first response. Return None if it has been made already."""
        if not self._begin_response():
            return None
        try:
            return await call()
        except discord.HTTPException as error:
            if not (self._refused and error.code == ANSWERED_TWICE):
                self._refused = True
                raise
            self._spent = True
            return None

    async def _replace(self, message: Message) -> Token:
        async with self._sending:
            edit = partial(self.interaction.response.edit_message, **message.as_edit)
            if not await self._respond(edit):
                await self.token.edit(message)
            self.told = True
            return self.token

    async def _send(self, message: Message, private: bool) -> Token:
        async with self._sending:
            send = partial(self.interaction.response.send_message, ephemeral=private)
            if sent := await self._respond(partial(send, **message.as_new)):
                token = replace(self.token, message_id=sent.message_id, private=sent.is_ephemeral())
            elif self._thinking and private:
                token = self.token
                await token.edit(message)
                self._thinking = False
            else:
                token = await self.token.follow_up(message, private)
            if private:
                self.told = True
            return token

    async def _as_new_private(self, message: Message) -> Token:
        return await self._send(message, private=True)
