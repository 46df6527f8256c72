"""Keeping each table's messages in step with its stored state."""

from collections.abc import Callable
from functools import partial

from dominoes_bot.chat.displays.display import Display
from dominoes_bot.chat.displays.link import Link
from dominoes_bot.chat.displays.talk import Talk
from dominoes_bot.chat.transport.channel import Channel
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.model.posts import Posts, Rest
from dominoes_bot.model.table import Stage, Table
from dominoes_bot.store import Store, if_possible
from dominoes_bot.tables.service import Tables
from dominoes_bot.tasks import Tasks

REST_WITHIN = 10  # seconds; a board edited this shortly before a kill is sent again
WORTH_SLEEPING = 60


class Displays:
    """The displays of the announced tables in memory. When one is done, its table leaves too."""

    def __init__(
        self,
        store: Store,
        tables: Tables,
        tasks: Tasks,
        channel: Callable[[int], Channel],
        strain: Callable[[], float],
    ) -> None:
        self._store, self._tables, self._tasks = store, tables, tasks
        self._channel, self._strain = channel, strain
        self._displays: dict[int, Display] = {}
        self._quiet: set[int] = set()
        self.talk = Talk()

    async def of(self, table: Table) -> Display:
        """A table that has been put away gets a display for the one answer."""
        if not self._tables.live(table.id):
            table = table if table.over else await self._tables.find(table.id) or table
        if not self._tables.live(table.id):
            return self._new(table, (await self._store.tables.posts(table.id))[0])
        if table.id not in self._displays:
            self._displays[table.id] = self._new(table, Posts())
        return self._displays[table.id]

    async def wake(self, table: Table) -> None:
        if table.stage is not Stage.DRAFT:
            posts, shown = await self._store.tables.posts(table.id)
            display = self._displays[table.id] = self._new(table, posts)
            if shown:
                display.board.is_current()

    def show(self, table: Table) -> None:
        if display := self._displays.get(table.id):
            display.show()
        elif table.over:
            self._put_away(table.id)

    async def rest(self) -> None:
        """Store how the quiet tables stand, all together, and let go of the idle ones."""
        self._tasks.cancel(self)
        quiet, self._quiet = self._quiet, set()
        displays = filter(None, map(self._displays.get, quiet))
        resting = {each: rest for each in displays if (rest := each.rest())}
        if resting:
            with if_possible():
                await self._store.open_tables.rest(list(resting.values()))
                for display, rest in resting.items():
                    self._let_go_if_idle(display, rest)

    def _let_go_if_idle(self, display: Display, rest: Rest) -> None:
        if seconds := display.tokens_last:
            self._tasks.later(display, seconds + 1, partial(self._look_again, display))
        elif rest.due > now() + WORTH_SLEEPING and (still := display.rest()):
            if still.table != rest.table:  # it has changed while this was stored
                return
            self._displays.pop(rest.table.id).close()
            self._tables.let_go(rest)

    async def _look_again(self, display: Display) -> None:
        self._on_quiet(display)

    def _on_quiet(self, display: Display) -> None:
        table = display.link.table
        if display.finished:
            display.link.last = table
            self._tasks.cancel(display)
            self._put_away(table.id)
        elif not table.over:
            if not self._quiet:
                self._tasks.later(self, REST_WITHIN, self.rest)
            self._quiet.add(table.id)

    def _new(self, table: Table, posts: Posts) -> Display:
        self.talk.listen(table.venue.channel_id)
        channel = self._channel(table.venue.channel_id)
        shared = self._store, self._tables, self._tasks
        link = Link(*shared, channel, self.talk, posts, self._strain, table)
        return Display(link, self._on_quiet)

    def _put_away(self, table_id: int) -> None:
        self._displays.pop(table_id, None)
        self._tasks.spawn(self._tables.put_away(table_id))
