"""The one owner of a table that is in memory, which is then called live.

Each change goes: lock, decide, commit, unlock, then show. A step is the pure function that decides,
and a watcher is anything that shows the table, such as its messages in a channel.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from dominoes_bot.model.kind import Move
from dominoes_bot.model.table import Pause, Stage, Table
from dominoes_bot.store import Store, StoreError, if_possible
from dominoes_bot.tables import clocks, pace, play
from dominoes_bot.tables.clocks import SHORT_PAUSE
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.refusals import game_over
from dominoes_bot.tables.watcher import Watcher
from dominoes_bot.tables.workers import Workers
from dominoes_bot.tasks import Tasks
from dominoes_engine.moves import Play

logger = logging.getLogger(__name__)

COMPUTER_WAIT = 0.7  # seconds for which showing a move waits to include the computer's reply
RETRY = 15  # seconds before a failed step that nobody asked for is tried again
EARLY = 0.01  # seconds by which a timer may fire too soon


@dataclass(frozen=True, slots=True)
class Shared:
    """What all live tables share."""

    store: Store
    tasks: Tasks
    workers: Workers
    listeners: Sequence[Listener]
    dealer: play.Dealer | None  # deals in place of the sealed shuffles, for tests
    now: Callable[[], float]  # reads the wall clock
    lost: Callable[[], float]  # reads `OutageClock.lost`
    has_heard: Callable[[int], Awaitable[bool]]  # tells if every click in that club has arrived
    wait_for_room: Callable[[], Awaitable[None]]  # waits until Discord can take more calls
    watchers_for: Callable[[Table], Awaitable[list[Watcher]]]  # for a table as it is loaded

    async def with_holidays(self, table: Table) -> Table:
        """Tell a table that has just been dealt who is away already."""
        if not (table.setup.is_slow and table.state):
            return table
        ends = await self.store.holidays.latest_ends(table.user_ids)
        return pace.with_holidays(table, self.now(), ends)

    async def with_afterword(self, table: Table) -> Table:
        """Add what the features say of a result. The result stands without it."""
        with if_possible():
            for listener in self.listeners:
                table = await listener.with_afterword(table)
        return table


class Live:
    __slots__ = ("_computers", "_on_quiet", "_paused_by", "_shared", "lock", "table", "watchers")

    def __init__(self, shared: Shared, table: Table, on_quiet: Callable[["Live"], None]) -> None:
        self._shared = shared
        self._on_quiet = on_quiet  # called whenever the table may have nothing more to show
        self._computers: asyncio.Task[object] | None = None
        self._paused_by: dict[Pause, set[Hashable]] = defaultdict(set)
        self.table = table
        self.watchers: list[Watcher] = []
        self.lock = asyncio.Lock()

    @property
    def owed(self) -> float:
        """The lost time that has yet to be given back. It is negative if the clock was put back."""
        return self._shared.lost() - self.table.times.lost

    @property
    def now(self) -> float:
        """The present, to compare with the table's times while they are still owed something."""
        return self._shared.now() - self.owed

    @property
    def busy(self) -> bool:
        thinking = self._computers or self.table.computer_to_act is not None
        return bool(thinking or self.lock.locked())

    async def change(self, step: Callable[[Table, float], Table]) -> None:
        await self._commit(step)
        await self.carry_on()

    async def carry_on(self) -> None:
        """Set the table going, and show it: with the computer's reply, if that comes quickly."""
        self._set_going()
        if self._computers:
            await asyncio.wait([self._computers], timeout=COMPUTER_WAIT)
        self._show()

    def adjust(self, table: Table, visible: bool) -> None:
        """Make a change that needs no commit."""
        self.table = replace(table, version=table.version + 1) if visible else table
        self._set_going()
        self._show()

    def give_back_time(self) -> None:
        """Move the table's times forward by what the bot has lost, unless a commit is under way.

        This is put off until someone looks or time seems to be up, which spares most edits.
        """
        if not self.lock.locked():
            self._give_back_time()

    def as_if_seen(self) -> Table:
        """Give the table with its true deadline, for a message that is about to show the turn."""
        table = clocks.seen(self.table, self.now)
        return clocks.given_back(table, self._shared.now(), self._shared.lost())

    def watcher_caught_up(self) -> None:
        """Start the turn's clock, if everyone who must move has now been shown the turn."""
        table = self.table
        if table.times.seen is None and all(map(self._has_been_shown_turn, table.awaited)):
            self.table = clocks.seen(table, self.now)
            self._set_going()
        self._on_quiet(self)

    def trouble_began(self, why: Pause, reporter: Hashable, ago: float = 0) -> None:
        """Stop the clocks, from `ago` seconds back, until every reporter's trouble has ended."""
        self._paused_by[why].add(reporter)
        if why not in self.table.times.pauses:
            paused = clocks.pause(self.table, self.now - ago, why)
            self.adjust(paused, visible=why is Pause.NO_ACCESS)

    def trouble_ended(self, why: Pause, reporter: Hashable) -> None:
        times = self.table.times
        if why not in times.pauses:
            return
        self._paused_by[why].discard(reporter)
        if not self._paused_by[why]:
            deadline_moved = times.pauses == {why} and self.now - times.paused_at >= SHORT_PAUSE
            resumed = clocks.resume(self.table, self.now, why)
            self.adjust(resumed, visible=deadline_moved or why is Pause.NO_ACCESS)

    def _has_been_shown_turn(self, seat: int) -> bool:
        return any(watcher.has_shown_turn(seat) for watcher in self.watchers)

    def _show(self) -> None:
        for watcher in tuple(self.watchers):
            watcher.show()
        if self.table.over and not self.watchers:
            self._on_quiet(self)

    def _give_back_time(self) -> None:
        old = self.table
        new = clocks.given_back(old, self._shared.now(), self._shared.lost())
        if new is not old and not old.over:
            moved = abs(clocks.shown_deadline(new) - clocks.shown_deadline(old)) >= SHORT_PAUSE
            self.table = replace(new, version=new.version + 1) if moved else new

    async def _commit(self, step: Callable[[Table, float], Table]) -> None:
        async with self.lock:
            if self.table.over:
                raise game_over()
            self._give_back_time()
            before = self.table
            now = self._shared.now()
            after = play.deal_if_due(step(before, now), now, self._shared.dealer)
            if after is before:
                return
            if after.state and not before.state:
                after = await self._shared.with_holidays(after)
            if not _changes_only_plans(before, after):  # of which the others must see no sign
                after = replace(after, version=before.version + 1)
            after = await self._store(before, after)
            if self.table is not before:
                after = _keeping_pauses(after, meanwhile=self.table)
            self.table = after

    async def _store(self, before: Table, after: Table) -> Table:
        try:
            after = await self._shared.store.tables.update(before, after)
        except StoreError:
            # Nobody could have moved, so nobody's time has run.
            self.table = self.table.with_times(turn_started=self.now)
            raise
        if after.stage is Stage.FINISHED:
            facts = after.id, after.kind.key, len(after.people), len(after.seats)
            logger.info("Table %d finished: %s, with people in %d of %d seats", *facts)
        return await self._shared.with_afterword(after) if after.over else after

    def _set_going(self) -> None:
        """Set the table's alarm, and let the computers play if it is their turn."""
        table = self.table
        tasks = self._shared.tasks
        if table.over:
            tasks.cancel(self)
            return
        wait = clocks.next_alarm(table) - max(self._shared.now(), self.now)
        tasks.later(self, wait, self._run_due)
        if not self._computers and (table.computer_to_act is not None or self._may_autoplay()):
            self._computers = tasks.spawn(self._play_computers())

    def _may_autoplay(self) -> bool:
        """Tell, without asking the database, whether a forced move may have to be played."""
        table = self.table
        players = self._shared.store.players
        remembered = (players.lately(table.user_at(seat) or 0) for seat in table.awaited)
        declined = all(each and not each.preferences.autoplay for each in remembered)
        return not declined and play.only_move(table) is not None

    async def _run_due(self) -> None:
        try:
            heard_to = self._shared.now() + EARLY
            if not await self._shared.has_heard(self.table.venue.club_id):
                self._shared.tasks.later(self, RETRY, self._run_due)
                return
            if self.table.setup.is_slow and self.table.state:
                # Someone may have gone away through another process.
                ends = await self._shared.store.holidays.latest_ends(self.table.user_ids)
                await self._commit(partial(pace.with_holidays, ends=ends))
            await self._commit(partial(_run_if_due_by, heard_to))
        except Exception as error:
            self._try_again_later(error)
        else:
            self._set_going()
            if not self._computers:
                self._show()

    async def _play_computers(self) -> None:
        try:
            while True:
                before = self.table
                if move := await self._automatic_move(before):
                    await self._commit(partial(_move_unless_changed, before, *move))
                elif self.table is before:  # or else it changed meanwhile, so look again
                    break
            self._set_going()
        except Exception as error:
            self._try_again_later(error)
        finally:
            self._computers = None
        self._show()

    async def _automatic_move(self, table: Table) -> tuple[int, Move] | None:
        """Find a computer's move, or the only move of a person who has it played for them."""
        if (seat := table.computer_to_act) is not None:
            return seat, await self._choose(table, seat)
        seat = play.only_move(table)
        if seat is not None and await self._autoplays(table.user_at(seat)):
            return seat, table.game.moves(seat)[0]
        return None

    async def _autoplays(self, user_id: int | None) -> bool:
        return bool(user_id and (await self._shared.store.players.preferences(user_id)).autoplay)

    async def _choose(self, table: Table, seat: int) -> Move:
        computer = table.kind.computer
        assert computer
        view = table.game.view(seat)
        rng = play.computer_rng(table, seat)
        level = table.seats[seat].level
        if not level:  # it is a person's seat, and they are away
            return computer.stand_in(view, rng)
        at_its_level = partial(computer.choose, view, level, rng)
        if level not in computer.searching:
            return at_its_level()
        workers = self._shared.workers
        only, *others = table.game.moves(seat)
        if others:
            return await workers.in_time(at_its_level, like=(table.kind.key, level))
        if isinstance(only, Play):  # to draw shows anyway that there was no choice
            await workers.seem_to_think(like=(table.kind.key, level))
        return only

    def _try_again_later(self, error: Exception) -> None:
        """Log a failure that nobody is waiting to be told of, and set the alarm to try again."""
        if self.table.over:
            return
        if isinstance(error, StoreError):
            logger.warning("%s", error)
        else:
            logger.error("Table %d could not go on", self.table.id, exc_info=error)
        self._shared.tasks.later(self, RETRY, self._run_due)


def _changes_only_plans(before: Table, after: Table) -> bool:
    if after.turn != before.turn or after.seats is before.seats:
        return False
    seats = zip(before.seats, after.seats, strict=False)
    return any(old.plan != new.plan for old, new in seats)


def _keeping_pauses(committed: Table, meanwhile: Table) -> Table:
    """Carry over any pause that began or ended during a commit, as those do not take the lock."""
    return replace(committed, version=meanwhile.version + 1).with_times(
        pauses=meanwhile.times.pauses,
        paused_at=meanwhile.times.paused_at,
        seen=meanwhile.times.seen if meanwhile.turn == committed.turn else None,
        turn_started=max(committed.times.turn_started, meanwhile.times.turn_started),
    )


def _move_unless_changed(before: Table, seat: int, move: Move, table: Table, now: float) -> Table:
    """Make a move that was chosen for the table `before`, unless that has changed since."""
    same_game = table.state is before.state
    same_players = table.seats[seat] == before.seats[seat] and table.manned == before.manned
    return play.move(table, now, seat, move) if same_game and same_players else table


def _run_if_due_by(heard_to: float, table: Table, now: float) -> Table:
    """Do what is due, if it was by `heard_to`, up to when the bot is sure it has every click."""
    now += EARLY
    return clocks.run_due(table, now) if clocks.next_alarm(table) <= min(heard_to, now) else table
