"""Keeping each table's messages in step with its stored state.

A table's display is all its messages in one channel. These words are used throughout:

- the board is the table's public message, and a hand is a player's private one;
- a token comes with a click, and lets the bot edit or post in answer to it for 15 minutes;
- a ping is a message that mentions someone, which is the only way to notify them;
- a message is buried once the channel's talk has pushed it out of sight.
"""

from collections.abc import Callable, Sequence
from typing import Any

from dominoes_bot.chat.displays.direct import DirectDisplay, DirectState
from dominoes_bot.chat.displays.display import Display
from dominoes_bot.chat.displays.state import DisplayState
from dominoes_bot.chat.displays.talk import Talk
from dominoes_bot.chat.transport.channel import Channel
from dominoes_bot.model.table import Table
from dominoes_bot.store import Store
from dominoes_bot.store.tables import Posts
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.live import Live
from dominoes_bot.tables.refusals import no_record
from dominoes_bot.tables.service import Tables
from dominoes_bot.tables.watcher import Watcher
from dominoes_bot.tasks import Tasks
from dominoes_bot.ui.language import Reader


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

    async def of(self, table: Table, user_id: int | None = None) -> Display:
        """Give the table's display, loading the table and making the display if need be.

        An online table has one for each person. A table that is over and has left memory gets a
        display that lasts for one answer.
        """
        if not table.over and not self._tables.live_for(table.id):
            table = await self._tables.find(table.id) or table
        live = self._tables.live_for(table.id)
        if live is None:
            return _own(await self._displays(table), user_id)
        if not any(isinstance(each, Display) for each in live.watchers):
            await self._watch_new_table(live, user_id)
        return _own([each for each in live.watchers if isinstance(each, Display)], user_id)

    async def watchers_for(self, table: Table) -> list[Watcher]:
        """Make the displays from the messages that a table has up, as the table is loaded."""
        self._listen(table)
        return [*await self._displays(table, as_stored=True)]

    async def table_ended(self, table: Table) -> None:
        channel_id = table.venue.channel_id
        if table.venue.is_online or await self._store.open_tables.in_channel(channel_id):
            return
        # Another table may have opened there while the database was being asked.
        if not any(each.venue.channel_id == channel_id for each in self._tables):
            self.talk.stop_listening(channel_id)

    def _listen(self, table: Table) -> None:
        if not table.venue.is_online:
            self.talk.listen(table.venue.channel_id)

    async def _watch_new_table(self, live: Live, asker_id: int | None) -> None:
        """Its handler shows it to whoever asked. Online, the others are shown it from here."""
        table = live.table
        self._listen(table)
        if not table.venue.is_online:
            live.watchers.append(
                Display(DisplayState(**self._parts(table, table.venue.channel_id, Posts())))
            )
            return
        displays = await self._direct_displays(table)
        if not live.watchers:
            live.watchers += displays
            for display in displays:
                if display.state.user_id != asker_id:
                    display.show()

    async def _displays(self, table: Table, as_stored: bool = False) -> Sequence[Display]:
        posts, were_current = await self._store.tables.posts(table.id)
        displays: Sequence[Display]
        if table.venue.is_online:
            displays = await self._direct_displays(table)
        else:
            displays = [Display(DisplayState(**self._parts(table, table.venue.channel_id, posts)))]
        if as_stored and were_current:
            for display in displays:
                display.board.mark_current()
        return displays

    async def _direct_displays(self, table: Table) -> list[DirectDisplay]:
        displays = []
        for number, seat in enumerate(table.seats):
            if seat.user_id and (inbox := await self._store.inboxes.of(seat.user_id)):
                posts = await self._store.inboxes.posts(table.id, number)
                preferences = await self._store.players.preferences(seat.user_id)
                state = DirectState(
                    **self._parts(table, inbox.channel_id, posts),
                    seat=number,
                    user_id=seat.user_id,
                    own_reader=Reader(inbox.language, preferences.text_mode),
                )
                displays.append(DirectDisplay(state))
        return displays

    def _parts(self, table: Table, channel_id: int, posts: Posts) -> dict[str, Any]:
        """Give what every `DisplayState` is made of."""
        return {
            "store": self._store,
            "tables": self._tables,
            "tasks": self._tasks,
            "channel": self._open_channel(channel_id),
            "talk": self.talk,
            "strain": self._strain,
            "posts": posts,
            "last": table,
        }


def _own(displays: Sequence[Display], user_id: int | None) -> Display:
    for display in displays:
        if not isinstance(display, DirectDisplay) or display.state.user_id == user_id:
            return display
    raise no_record()
