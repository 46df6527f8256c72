"""Keeping each table's messages in step with its stored state.

A table's display is all its messages in one channel. These words are used throughout:

- the board is the table's public message, and a hand is a player's private one;
- a token comes with a click, and lets the bot edit or post in answer to it for 15 minutes;
- a ping is a message that mentions someone, which is the only way to notify them;
- a message is buried once the channel's talk has pushed it out of sight.
"""

from collections.abc import Callable

from dominoes_bot.chat.displays.display import Display
from dominoes_bot.chat.displays.state import DisplayState
from dominoes_bot.chat.displays.talk import Talk
from dominoes_bot.chat.transport.channel import Channel
from dominoes_bot.model.table import Table
from dominoes_bot.store import Store
from dominoes_bot.store.tables import Posts
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.service import Tables
from dominoes_bot.tables.watcher import Watcher
from dominoes_bot.tasks import Tasks


class Displays(Listener):
    """Gives each table a display in its own channel."""

    def __init__(
        self,
        store: Store,
        tables: Tables,
        tasks: Tasks,
        open_channel: Callable[[int], Channel],
        strain: Callable[[], float],
    ) -> None:
        self._store = store
        self._tables = tables
        self._tasks = tasks
        self._open_channel = open_channel
        self._strain = strain
        self.talk = Talk()

    async def of(self, table: Table) -> Display:
        """Give the table's display, loading the table and making the display if need be.

        A table that is over and has left memory gets a display that lasts for one answer.
        """
        if not table.over and not self._tables.live_for(table.id):
            table = await self._tables.find(table.id) or table
        live = self._tables.live_for(table.id)
        if live is None:
            posts, _shown = await self._store.tables.posts(table.id)
            return self._new(table, posts)
        for watcher in live.watchers:
            if isinstance(watcher, Display):
                return watcher
        self.talk.listen(table.venue.channel_id)
        display = self._new(table, Posts())
        live.watchers.append(display)
        return display

    async def watchers_for(self, table: Table) -> list[Watcher]:
        """Make a display from the messages that a table has up, as the table is loaded."""
        posts, shown = await self._store.tables.posts(table.id)
        self.talk.listen(table.venue.channel_id)
        display = self._new(table, posts)
        if shown:
            display.board.mark_current()
        return [display]

    async def table_ended(self, table: Table) -> None:
        channel_id = table.venue.channel_id
        if await self._store.open_tables.in_channel(channel_id):
            return
        # Another table may have opened there while the database was being asked.
        if not any(each.venue.channel_id == channel_id for each in self._tables):
            self.talk.stop_listening(channel_id)

    def _new(self, table: Table, posts: Posts) -> Display:
        state = DisplayState(
            store=self._store,
            tables=self._tables,
            tasks=self._tasks,
            channel=self._open_channel(table.venue.channel_id),
            talk=self.talk,
            strain=self._strain,
            posts=posts,
            last=table,
        )
        return Display(state)
