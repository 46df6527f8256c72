"""Keeping each table's messages in step with its stored state."""

from collections.abc import Callable
from weakref import WeakValueDictionary

from dominoes_bot.chat.displays.board import Board
from dominoes_bot.chat.displays.hand import Hand
from dominoes_bot.chat.displays.link import Link
from dominoes_bot.chat.displays.reminder import Reminder
from dominoes_bot.chat.displays.talk import Talk
from dominoes_bot.chat.transport.channel import Channel
from dominoes_bot.model.table import Pause, Posts, Stage, Table
from dominoes_bot.store import Store
from dominoes_bot.tables.service import Tables
from dominoes_bot.tasks import Tasks


class Display:
    """All the messages of one table."""

    def __init__(self, link: Link, put_away: Callable[[int], None]) -> None:
        self.link = link
        self._put_away = put_away
        self._hands: dict[int, Hand] = {}
        self.board = Board(link, self._after_board)
        self._reminder = Reminder(link, self._hands, self._put_away_if_done)

    def hand(self, user_id: int) -> Hand:
        if user_id not in self._hands:
            self._hands[user_id] = Hand(self.link, self._reminder.follow, user_id, self.board)
        return self._hands[user_id]

    def show(self) -> None:
        self.link.last = self.link.table
        for hand in self._hands.values():
            hand.catch_up()
        self._reminder.follow()
        self.board.catch_up()

    def _after_board(self) -> None:
        for hand in self._hands.values():
            hand.follow_board()
        self._put_away_if_done()

    def _put_away_if_done(self) -> None:
        table = self.link.table
        shown = not self.board.behind or not self.board.reachable
        if table.over and shown and not self._reminder.busy and Pause.OUTAGE not in table.pauses:
            self.link.last = table
            self._put_away(table.id)


class Displays:
    """The displays of the tables that have been announced and not yet put away."""

    def __init__(
        self, store: Store, tables: Tables, tasks: Tasks, channel: Callable[[int], Channel]
    ) -> None:
        self._store, self._tables, self._tasks, self._channel = store, tables, tasks, channel
        self._displays: dict[int, Display] = {}
        self._talk: WeakValueDictionary[int, Talk] = WeakValueDictionary()  # by channel

    async def load(self) -> None:
        posts = await self._store.tables.posts_in_use()
        for table in self._tables:
            if table.stage is not Stage.DRAFT:
                self._displays[table.id] = self._new(table, posts[table.id])

    async def of(self, table: Table) -> Display:
        """A table that has been put away gets a display for the one answer."""
        if not self._tables.live(table.id):
            return self._new(table, await self._store.tables.posts(table.id))
        if table.id not in self._displays:
            self._displays[table.id] = self._new(table, Posts())
        return self._displays[table.id]

    def show(self, table: Table) -> None:
        if display := self._displays.get(table.id):
            display.show()
        elif table.over:
            self._put_away(table.id)

    def hear(self, channel_id: int, message_id: int) -> None:
        if talk := self._talk.get(channel_id):
            talk.hear(message_id)

    def _new(self, table: Table, posts: Posts) -> Display:
        channel = self._channel(table.venue.channel_id)
        talk = self._talk.setdefault(table.venue.channel_id, Talk())
        link = Link(self._store, self._tables, self._tasks, channel, talk, posts, table)
        return Display(link, self._put_away)

    def _put_away(self, table_id: int) -> None:
        self._displays.pop(table_id, None)
        self._tasks.spawn(self._tables.put_away(table_id))
