"""The one owner of a live table. Each change goes: lock, decide, commit, unlock, then show."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

from dominoes_bot.model.kind import DEFAULT_LEVEL, Move
from dominoes_bot.model.table import Pause, Stage, Table
from dominoes_bot.store import Store, StoreError
from dominoes_bot.tables import clocks, play
from dominoes_bot.tables.clocks import SHORT_PAUSE
from dominoes_bot.tables.refusals import game_over
from dominoes_bot.tables.workers import Workers
from dominoes_bot.tasks import Tasks

logger = logging.getLogger(__name__)

COMPUTER_WAIT = 0.7  # how long showing a move waits to include the computer's reply
RETRY = 15  # seconds before a failed step that nobody asked for is tried again
EARLY = 0.01  # how much too soon a timer may fire


@dataclass(frozen=True, slots=True)
class Shared:
    """What all live tables share."""

    store: Store
    tasks: Tasks
    workers: Workers
    now: Callable[[], float]  # on the wall
    lost: Callable[[], float]  # of that, to the bot's trouble
    dealer: play.Dealer | None  # in place of sealed shuffles
    has_heard: Callable[[int], Awaitable[bool]]  # every click made so far in that club
    has_room: Callable[[], Awaitable[None]]  # for more calls to Discord
    woke: Callable[[Table], Awaitable[None]]
    show: Callable[[Table], None]
    fixture_over: Callable[[int], None]  # in that night


class Live:
    __slots__ = ("_computers", "_shared", "lock", "table")

    def __init__(self, shared: Shared, table: Table) -> None:
        self._shared = shared
        self._computers: asyncio.Task[object] | None = None
        self.table = table
        self.lock = asyncio.Lock()

    @property
    def owed(self) -> float:
        """Time that has yet to be given back; less than none if the wall clock was put back."""
        return self._shared.lost() - self.table.lost

    @property
    def now(self) -> float:
        """By the table's own times, as they stand."""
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
        self._shared.show(self.table)

    def adjust(self, table: Table, visible: bool) -> None:
        """Make a change that needs no commit."""
        self.table = replace(table, version=table.version + 1) if visible else table
        self._set_going()
        self._shared.show(self.table)

    def give_back(self) -> None:
        """Only when someone is looking or the time seems to be up, which spares most edits."""
        if not self.lock.locked():
            self._give_back()

    def as_if_seen(self) -> Table:
        """With its true deadline, for the message that is about to show the turn."""
        table = clocks.seen(self.table, self.now)
        return clocks.given_back(table, self._shared.now(), self._shared.lost())

    def see(self) -> None:
        """Those who must move have been shown the turn, so their time begins."""
        self.table = clocks.seen(self.table, self.now)
        self._set_going()

    def pause(self, why: Pause, ago: float = 0) -> None:
        if why not in self.table.pauses:
            paused = clocks.pause(self.table, self.now - ago, why)
            self.adjust(paused, visible=why is Pause.NO_ACCESS)

    def resume(self, why: Pause) -> None:
        table, now = self.table, self.now
        if why in table.pauses:
            deadline_moved = table.pauses == {why} and now - table.paused_at >= SHORT_PAUSE
            self.adjust(clocks.resume(table, now, why), deadline_moved or why is Pause.NO_ACCESS)

    def _give_back(self) -> None:
        old = self.table
        new = clocks.given_back(old, self._shared.now(), self._shared.lost())
        if new is not old and not old.over:
            moved = abs(clocks.shown_deadline(new) - clocks.shown_deadline(old)) >= SHORT_PAUSE
            self.table = replace(new, version=new.version + 1) if moved else new

    async def _commit(self, step: Callable[[Table, float], Table]) -> None:
        async with self.lock:
            if self.table.over:
                raise game_over()
            self._give_back()
            before, now = self.table, self._shared.now()
            after = play.deal_if_due(step(before, now), now, self._shared.dealer)
            if after is before:
                return
            try:
                after = replace(after, version=before.version + 1)
                after = await self._shared.store.tables.update(before, after)
            except StoreError:
                # Nobody could have moved, so nobody's time has run.
                self.table = replace(self.table, turn_started=self.now)
                raise
            # Pauses do not wait for the lock, so they may have changed meanwhile.
            if (meanwhile := self.table) is not before:
                after = replace(
                    after,
                    version=meanwhile.version + 1,
                    pauses=meanwhile.pauses,
                    paused_at=meanwhile.paused_at,
                    seen=meanwhile.seen if meanwhile.turn == after.turn else None,
                    turn_started=max(after.turn_started, meanwhile.turn_started),
                )
            self.table = after
            if after.stage is Stage.FINISHED:
                facts = after.id, after.kind.key, len(after.people), len(after.seats)
                logger.info("Table %d finished: %s, with people in %d of %d seats", *facts)

    def _set_going(self) -> None:
        table, shared = self.table, self._shared
        if table.over:
            shared.tasks.cancel(self)
            return
        wait = clocks.next_alarm(table) - max(shared.now(), self.now)
        shared.tasks.later(self, wait, self._run_due)
        if not self._computers and (table.computer_to_act is not None or self._may_autoplay()):
            self._computers = shared.tasks.spawn(self._play_computers())

    def _may_autoplay(self) -> bool:
        table, players = self.table, self._shared.store.players
        known = (players.lately(table.user_at(seat) or 0) for seat in table.awaited)
        declined = all(each and not each.preferences.autoplay for each in known)
        return not declined and play.only_move(table) is not None

    async def _run_due(self) -> None:
        try:
            asked = self._shared.now() + EARLY
            if not await self._shared.has_heard(self.table.venue.club_id):
                self._shared.tasks.later(self, RETRY, self._run_due)
                return
            await self._commit(partial(_due_by, asked))
        except Exception as error:
            self._try_again_later(error)
        else:
            self._set_going()
            if not self._computers:
                self._shared.show(self.table)

    async def _play_computers(self) -> None:
        try:
            while True:
                asked = self.table
                if (seat := asked.computer_to_act) is not None:
                    chosen = await self._choose(asked, seat)
                elif (seat := play.only_move(asked)) is not None and await self._autoplays(seat):
                    (chosen,) = asked.game.moves(seat)
                elif self.table is asked:
                    break
                else:
                    continue
                await self._commit(partial(_computer_move, asked, seat, chosen))
            self._set_going()
        except Exception as error:
            self._try_again_later(error)
        finally:
            self._computers = None
        self._shared.show(self.table)

    async def _autoplays(self, seat: int) -> bool:
        user_id = self.table.user_at(seat)
        return bool(user_id and (await self._shared.store.players.preferences(user_id)).autoplay)

    async def _choose(self, table: Table, seat: int) -> Move:
        computer, view, rng = table.kind.computer, table.game.view(seat), play.whims(table, seat)
        assert computer
        if not (level := table.seats[seat].level):
            return computer.stand_in(view, rng)
        chosen = partial(computer.choose, view, level, rng)
        if level not in computer.searching:
            return chosen()
        quick = partial(computer.choose, view, DEFAULT_LEVEL, rng)
        if len(table.game.moves(seat)) == 1:
            return quick()
        return await self._shared.workers.think(chosen, quick)

    def _try_again_later(self, error: Exception) -> None:
        """Nobody is waiting to be told, and the table must not be left without an alarm."""
        if self.table.over:
            return
        if isinstance(error, StoreError):
            logger.warning("%s", error)
        else:
            logger.error("Table %d could not go on", self.table.id, exc_info=error)
        self._shared.tasks.later(self, RETRY, self._run_due)


def _computer_move(asked: Table, seat: int, chosen: Move, table: Table, now: float) -> Table:
    """The computer's move, unless the table changed while it thought."""
    same = table.state is asked.state and table.seats[seat] == asked.seats[seat]
    same = same and table.manned == asked.manned
    return play.move(table, now, seat, chosen) if same else table


def _due_by(heard_to: float, table: Table, now: float) -> Table:
    """Only a time that had run out before the bot made sure of its hearing has run out."""
    now += EARLY
    return clocks.run_due(table, now) if clocks.next_alarm(table) <= min(heard_to, now) else table
