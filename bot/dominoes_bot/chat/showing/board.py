"""The public board: edited by token while one lasts, else through the channel."""

import logging
from functools import partial
from typing import TYPE_CHECKING

import discord

from dominoes_bot.chat.faults import FAILURES, Fault, describe, fault_of
from dominoes_bot.chat.messages import Message, deliver
from dominoes_bot.chat.reply import Reply, Token
from dominoes_bot.chat.showing.surface import Surface
from dominoes_bot.views import table as views

if TYPE_CHECKING:
    from dominoes_bot.chat.showing.display import Display

logger = logging.getLogger(__name__)

OLD_BOARD = 3600  # after which Discord allows a message few edits
IN_USE = 15 * 60  # a table touched longer ago than this is not worth a new message


class Board(Surface):
    def __init__(self, display: "Display") -> None:
        super().__init__(display)
        self._needs_reposting = False

    @property
    def reachable(self) -> bool:
        return not self.display.table.solitaire and (bool(self.token) or self.display.can_post)

    async def post(self, reply: Reply) -> None:
        """Put the board up as the answer to a command or click, in place of any older one."""
        table = self.display.table
        with self.held():
            with self._writing(table):
                board_id, token = await reply.public(
                    partial(views.board, table), self.display.reader
                )
            await self._posted(board_id, token)

    async def answer(self, reply: Reply) -> None:
        """Answer a click on the board, and keep its token for the edits to come."""
        table = self.display.table
        if reply.interaction.response.is_done():
            return
        if self.shown == table.version:
            await reply.acknowledge()
        else:
            with self._writing(table):
                await reply.update(partial(views.board, table), self.display.reader)
        self._token = reply.token

    def check(self) -> None:
        """Send the board again, which is the only way to learn that it was deleted."""
        self.shown = None
        self.catch_up()

    async def _update(self) -> None:
        if token := self.token:
            await self._send(token)
        else:
            async with self.bot.budget.slot():
                if not self._holds and not self.token:  # a click may have come in the meantime
                    await self._send(None)

    async def _send(self, token: Token | None) -> None:
        table = self.display.table
        send = partial(deliver, partial(views.board, table), self.display.reader, {})
        try:
            with self._writing(table):
                if token:
                    await send(token.edit)
                elif table.posts.board_id and not self._needs_reposting and not self._worn_out():
                    await send(partial(self._edit, table.posts.board_id))
                else:
                    await self._posted(await send(self.display.send), None)
        except FAILURES as error:
            await self._failed(error, token)

    async def _edit(self, board_id: int, message: Message) -> None:
        await self.display.channel.get_partial_message(board_id).edit(**message.as_edit)

    async def _posted(self, board_id: int, token: Token | None) -> None:
        old = self.display.table.posts.board_id
        self._token, self._needs_reposting = token, False
        await self.bot.tables.note_posts(self.display.table.id, board_id=board_id)
        if old:
            self.bot.tasks.spawn(self.display.delete(old))

    async def _failed(self, error: Exception, token: Token | None) -> None:
        fault, table = fault_of(error), self.display.table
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
            await self.display.cannot_post(fault)

    def _in_use(self) -> bool:
        return self.bot.now() - self.display.table.touched < IN_USE

    def _worn_out(self) -> bool:
        posted = discord.utils.snowflake_time(self.display.table.posts.board_id or 0)
        return self.bot.now() - posted.timestamp() > OLD_BOARD and self._in_use()

    def _caught_up(self) -> None:
        self.display.put_away_if_done()
