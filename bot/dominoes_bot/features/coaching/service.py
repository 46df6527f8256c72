"""Asking a game's tutor for hints and reviews, and setting a person's mistakes as puzzles.

The tutor is the engine's search for better moves. A `Tip` is one such move, with its reason.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple

from cachetools import LRUCache

from dominoes_bot.chat.feature import Parts
from dominoes_bot.features.coaching.store import Puzzle, PuzzleStore, forget_undone
from dominoes_bot.games import KINDS
from dominoes_bot.model.kind import DEFAULT_LEVEL, AnyGame, Move, SeatView
from dominoes_bot.model.table import Table
from dominoes_bot.store.db import Db
from dominoes_bot.tables import play
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.refusals import Refused, no_record, seated, too_late
from dominoes_bot.tables.rights import Caller
from dominoes_bot.ui.language import _
from dominoes_engine.computer.tips import Report, Tip
from dominoes_engine.match import Deal, HandByHand

AT_ONCE = 3  # games searched for a puzzle at one tap
REPORTS_KEPT = 64
_COACHED = [key for key, kind in KINDS.items() if kind.coach]


@dataclass(frozen=True, repr=False)
class Position:
    """A puzzle as it is shown."""

    table: Table
    event: int  # the place in the table's log of the move that was a mistake
    game: AnyGame  # just before that move
    seat: int
    tip: Tip[Move]


class Attempt(NamedTuple):
    position: Position
    move: Move | None  # None if they gave up
    is_right: bool


class NoPuzzle(NamedTuple):
    more_to_search: bool


class Coaching(Listener):
    def __init__(self, parts: Parts) -> None:
        self._puzzles = PuzzleStore(parts.store.database)
        self._stored_tables = parts.store.tables
        self._tables = parts.tables
        self._workers = parts.workers
        self._now = parts.now
        # By table, its count of commits, seat and hand: a review is read a page at a time.
        self._reports: LRUCache[Hashable, Report[SeatView, Move]] = LRUCache(REPORTS_KEPT)

    async def hint(self, caller: Caller, table_id: int) -> tuple[Tip[Move], int]:
        """Mark the game as helped, and find a tip. Also returns the turn that it is for."""
        table = await self._tables.change(table_id, play.take_hint, caller.user_id)
        assert table.kind.coach
        view = table.game.view(play.on_turn(table, caller.user_id, table.turn))
        ask = partial(table.kind.coach.tutor.tip, view, Random())
        return await self._workers.think(ask, partial(ask, DEFAULT_LEVEL)), table.turn

    async def review_match(self, caller: Caller, table: Table) -> Report[SeatView, Move]:
        report = await self._review_and_keep(caller, table, hand=None)
        await self._puzzles.note_reviewed(table.id, seated(table, caller.user_id))
        return report

    async def review_hand(self, caller: Caller, table: Table, hand: int) -> Report[SeatView, Move]:
        """Review one hand. It must be over, so that the review is no help with the match."""
        if table.state is None or not table.may_have_help:
            raise too_late()
        hands_dealt = len(table.game.points)
        hands_finished = hands_dealt - 1 if table.game.to_act else hands_dealt
        if hand > hands_finished:
            raise too_late()
        return await self._review_and_keep(caller, table, hand)

    async def next_puzzle(
        self, caller: Caller, before_searching: Callable[[], Awaitable[object]]
    ) -> Position | NoPuzzle:
        """Give a puzzle that is due. If there is none, search the person's latest games for one."""
        unreviewed = await self._puzzles.unreviewed(caller, _COACHED, AT_ONCE + 1)
        puzzle = await self._puzzles.next(caller, by=self._now())
        for table_id in unreviewed[:AT_ONCE]:
            if puzzle:
                break
            await before_searching()
            table = await self._tables.find_for(caller, table_id)
            await self.review_match(caller, table)  # for the puzzles that it stores
            puzzle = await self._puzzles.next(caller, by=self._now())
        if puzzle is None:
            return NoPuzzle(more_to_search=len(unreviewed) > AT_ONCE)
        return await self._position(caller, puzzle)

    async def puzzle(self, caller: Caller, table_id: int, event: int) -> Position:
        puzzle = await self._puzzles.find(caller, table_id, event)
        if puzzle is None:
            raise no_record()
        return await self._position(caller, puzzle)

    async def solve(self, caller: Caller, table_id: int, event: int, choice: int | None) -> Attempt:
        position = await self.puzzle(caller, table_id, event)
        move = None if choice is None else position.game.moves(position.seat)[choice]
        is_right = move == position.tip.move
        await self._puzzles.tried(table_id, event, is_right, self._now())
        return Attempt(position, move, is_right)

    async def saving(self, db: Db, before: Table | None, table: Table) -> Table:
        if before and table.stored.events < before.stored.events:
            await forget_undone(db, table.id, kept=table.stored.events)
        return table

    async def _review_and_keep(
        self, caller: Caller, table: Table, hand: int | None
    ) -> Report[SeatView, Move]:
        """Review one hand, counted from 1, or else all. Clear mistakes are kept as puzzles."""
        start = table.setup.start(len(table.seats))
        assert table.kind.coach and isinstance(start, HandByHand)
        seat = seated(table, caller.user_id)
        key = table.id, table.stored.revision, seat, hand
        if key in self._reports:
            return self._reports[key]
        log = await self._stored_tables.log(table)
        skip = set(table.seats[seat].made_for)  # the moves that a computer made for them
        skip.update(range(table.seats[seat].came_at or 0))
        if hand:
            hand_starts = [number for number, event in enumerate(log) if isinstance(event, Deal)]
            hand_starts.append(len(log))
            skip.update(range(hand_starts[hand - 1]))
            log = log[: hand_starts[hand]]
        tutor = table.kind.coach.tutor
        report = await self._workers.study(
            partial(tutor.report, start, log, seat, Random(table.id), skip=skip)
        )
        if report is None:
            raise Refused(_("I'm too busy to review that now. Try again in a minute."))
        await self._puzzles.keep(table.id, seat, report.slips, self._now())
        self._reports[key] = report
        return report

    async def _position(self, caller: Caller, puzzle: Puzzle) -> Position:
        table = await self._tables.find_for(caller, puzzle.table_id)
        log = await self._stored_tables.log(table)
        start = table.setup.start(len(table.seats))
        game = await asyncio.to_thread(start.fold, log[: puzzle.event])
        assert table.kind.coach and isinstance(game, HandByHand)
        mistake = game.recorded(log[puzzle.event])
        assert mistake
        seat, recorded_move = mistake
        tutor = table.kind.coach.tutor
        view = game.view(seat)
        played = tutor.as_listed(view, recorded_move)
        tip = tutor.against(view, game.parse(puzzle.better), played, puzzle.gain)
        return Position(table, puzzle.event, game, seat, tip)
