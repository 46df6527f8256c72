"""The public board: edited by token while one lasts, else through the channel."""

import logging
from dataclasses import replace
from functools import partial

import discord

from dominoes_bot.chat.displays.synced import SyncedMessage
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.transport.faults import FAILURES, Fault, describe, fault_of
from dominoes_bot.chat.transport.payloads import deliver
from dominoes_bot.chat.transport.responder import Responder, Token
from dominoes_bot.model.table import Table
from dominoes_bot.ui.screen import Public
from dominoes_bot.views import table as views

logger = logging.getLogger(__name__)

OLD_BOARD = 3600  # after which Discord allows a message few edits
IN_USE = 15 * 60  # a table touched longer ago than this is not worth a new message


class Board(SyncedMessage):
    _needs_reposting = False

    @property
    def reachable(self) -> bool:
        return not self._link.table.solitaire and (bool(self.token) or self._link.can_post)

    async def post(self, reply: Responder) -> None:
        """Put the board up as the answer to a command or click, in place of any older one."""
        table = self._link.table
        with self.held():
            with self._writing(table):
                board_id, token = await reply.public(
                    partial(self._screen, table), self._link.reader
                )
            await self._posted(board_id, token)

    async def answer(self, reply: Responder) -> None:
        """Answer a click on the board, and keep its token for the edits to come."""
        table = self._link.table
        if reply.interaction.response.is_done():
            return
        if self.shown == table.version:
            await reply.acknowledge()
        else:
            with self._writing(table):
                await reply.update(partial(self._screen, table), self._link.reader)
        self._token = reply.token

    def check(self) -> None:
        """Send the board again, which is the only way to learn that it was deleted."""
        self.shown = None
        self.catch_up()

    async def _update(self) -> None:
        if token := self.token:
            await self._send(token)
        else:
            async with self._link.channel.slot():
                if not self._holds and not self.token:  # a click may have come in the meantime
                    await self._send(None)

    async def _send(self, token: Token | None) -> None:
        table = self._link.table
        send = partial(deliver, self._link.reader, {}, partial(self._screen, table))
        try:
            with self._writing(table):
                if token:
                    await send(token.edit)
                elif (
                    self._link.posts.board_id and not self._needs_reposting and not self._worn_out()
                ):
                    await send(partial(self._link.channel.edit, self._link.posts.board_id))
                else:
                    await self._posted(await send(self._link.channel.send), None)
        except FAILURES as error:
            await self._failed(error, token)

    def _screen(self, table: Table) -> Public:
        """Only the first board pings, so that reposting is no way to pester."""
        screen = views.board(table)
        return replace(screen, pings=()) if self._link.posts.board_id else screen

    async def _posted(self, board_id: int, token: Token | None) -> None:
        old = self._link.posts.board_id
        self._token, self._needs_reposting = token, False
        await self._link.note(board_id=board_id)
        if old:
            self._link.tasks.spawn(self._link.delete(old))

    async def _failed(self, error: Exception, token: Token | None) -> None:
        fault, table = fault_of(error), self._link.table
        if token:
            # Whatever went wrong, the channel route will find it out, or get round it.
            if self._token is token:
                self._token = None
        elif fault is Fault.MESSAGE_FROZEN and not self._in_use():
            self.shown = table.version
        elif fault in (Fault.MESSAGE_GONE, Fault.MESSAGE_FROZEN) and not self._needs_reposting:
            self._needs_reposting = True
        else:
            logger.warning("Table %d: the board was not shown (%s)", table.id, describe(error))
            await self._link.cannot_post(fault)

    def _in_use(self) -> bool:
        return now() - self._link.table.touched < IN_USE

    def _worn_out(self) -> bool:
        posted = discord.utils.snowflake_time(self._link.posts.board_id or 0)
        return now() - posted.timestamp() > OLD_BOARD and self._in_use()
