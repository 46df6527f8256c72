"""Asking a game's tutor for hints and reviews, and setting a person's mistakes as puzzles.

The tutor is the engine's search for better moves. A `Tip` is one such move, with its reason.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from dominoes_bot.chat.feature import Parts
from dominoes_bot.club.settings import DEFAULT_GAME
from dominoes_bot.features.coaching.store import Puzzle, PuzzleStore, forget_undone
from dominoes_bot.games import KINDS, RANKED
from dominoes_bot.model.kind import AnyGame, AnyKind, Move, SeatView
from dominoes_bot.model.table import Table
from dominoes_bot.store.db import Db
from dominoes_bot.tables import hints
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.refusals import Refused, no_record, seated, too_late
from dominoes_bot.tables.rights import Caller
from dominoes_bot.ui.language import _
from dominoes_engine.computer.tips import Report, Split, Tip
from dominoes_engine.computer.tutor import Tutor
from dominoes_engine.match import Deal, HandByHand

AT_ONCE = 3  # games searched for a puzzle at one tap
REPORTS_KEPT = 64
T = TypeVar("T")
_Found = tuple[int, Tip[Move] | None]
_COACHED = {key for key, kind in KINDS.items() if kind.coach}


@dataclass(frozen=True, repr=False)
class Position:
    """A puzzle as it is shown."""

    kind: AnyKind
    source: Table | int  # the person's own game, or the seed of one of the computer's
    event: int  # the place in that game's log of the move to find
    game: AnyGame  # just before that move
    seat: int
    tip: Tip[Move]


class Course(NamedTuple):
    """How a whole match went for one side."""

    chances: Sequence[float]  # of winning, at the start and after each hand
    split: Split


class Attempt(NamedTuple):
    position: Position
    move: Move | None  # None if they gave up
    is_right: bool

    @classmethod
    def at(cls, position: Position, choice: int | None) -> "Attempt":
        move = None if choice is None else position.game.moves(position.seat)[choice]
        return cls(position, move, is_right=move == position.tip.move)


class Coaching(Listener):
    def __init__(self, parts: Parts) -> None:
        self._puzzles = PuzzleStore(parts.store.database)
        self._stored_tables = parts.store.tables
        self._tables = parts.tables
        self._workers = parts.workers
        self._now = parts.now
        # By table, its count of commits, seat and hand: a review is read a page at a time.
        self._reports: LRUCache[Hashable, Report[SeatView, Move]] = LRUCache(REPORTS_KEPT)
        self._courses: LRUCache[Hashable, Course] = LRUCache(REPORTS_KEPT)
        self._exercises: LRUCache[Hashable, _Found] = LRUCache(REPORTS_KEPT)

    async def hint(self, caller: Caller, table: Table) -> Tip[Move]:
        """The game is marked as helped only once there is a tip, and it is still wanted."""
        assert table.kind.coach
        view = table.game.view(hints.seat_to_advise(table, caller.user_id, table.turn))
        tip = await self._workers.in_time(partial(table.kind.coach.tutor.tip, view))
        await self._tables.change(
            table.id, hints.take_hint, caller.user_id, table.turn, tip.is_hurried
        )
        return tip

    async def hint_was_refused(self, before: Table) -> None:
        """`before` is the table as it was when the hint was asked for."""
        if not before.assisted:
            await self._tables.change(before.id, hints.withdraw_hint, before.turn)

    async def course(self, caller: Caller, table: Table) -> Course:
        side = table.game.side_of(seated(table, caller.user_id))
        key = table.id, side
        if key not in self._courses:
            assert table.kind.coach
            tutor = table.kind.coach.tutor
            match = _start_of(table.kind, table), await self._stored_tables.log(table), side
            split = await self._study(partial(tutor.split, *match))
            self._courses[key] = Course(await asyncio.to_thread(tutor.course, *match), split)
        return self._courses[key]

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
        self, caller: Caller, game: str, before_searching: Callable[[], Awaitable[object]]
    ) -> Position:
        """Give one that is due, or one from their latest games, or else the computer's."""
        puzzle = await self._puzzles.next(caller, by=self._now())
        of_that_game = await self._puzzles.unreviewed(caller, {game} & _COACHED, AT_ONCE)
        for table_id in of_that_game or await self._puzzles.unreviewed(caller, _COACHED, AT_ONCE):
            if puzzle:
                break
            await before_searching()
            table = await self._tables.find_for(caller, table_id)
            await self.review_match(caller, table)  # for the puzzles that it stores
            puzzle = await self._puzzles.next(caller, by=self._now())
        if puzzle:
            return await self._position(caller, puzzle)
        await before_searching()
        for _try in range(AT_ONCE):
            if position := await self.exercise(game, secrets.randbelow(10**9)):
                return position
        raise _too_busy()

    async def exercise(self, game: str, seed: int) -> Position | None:
        """Give the puzzle in one of the computer's own games, if it has one. Nothing is stored."""
        kind = RANKED.get(game, RANKED[DEFAULT_GAME])
        assert kind.coach
        tutor = kind.coach.tutor
        start = _start_of(kind)
        if (kind.key, seed) not in self._exercises:
            self._exercises[kind.key, seed] = await self._study(partial(_find, tutor, start, seed))
        event, tip = self._exercises[kind.key, seed]
        if tip is None:
            return None
        before = await asyncio.to_thread(lambda: start.fold(tutor.own_game(start, seed)[:event]))
        return Position(kind, seed, event, before, before.to_act[0], tip)

    async def puzzle(self, caller: Caller, table_id: int, event: int) -> Position:
        puzzle = await self._puzzles.find(caller, table_id, event)
        if puzzle is None:
            raise no_record()
        return await self._position(caller, puzzle)

    async def solve(self, caller: Caller, table_id: int, event: int, choice: int | None) -> Attempt:
        attempt = Attempt.at(await self.puzzle(caller, table_id, event), choice)
        await self._puzzles.tried(table_id, event, attempt.is_right, self._now())
        return attempt

    async def saving(self, db: Db, before: Table | None, table: Table) -> Table:
        if before and table.stored.events < before.stored.events:
            await forget_undone(db, table.id, kept=table.stored.events)
        return table

    async def _review_and_keep(
        self, caller: Caller, table: Table, hand: int | None
    ) -> Report[SeatView, Move]:
        """Review one hand, counted from 1, or else all. Clear mistakes are kept as puzzles."""
        start = _start_of(table.kind, table)
        assert table.kind.coach
        seat = seated(table, caller.user_id)
        key = table.id, table.stored.revision, seat, hand
        if key in self._reports:
            return self._reports[key]
        log = await self._stored_tables.log(table)
        skip = set(table.seats[seat].made_for)  # the moves that a computer made for them
        skip.update(table.seats[seat].hurried_hints)
        skip.update(range(table.seats[seat].came_at or 0))
        if hand:
            hand_starts = [number for number, event in enumerate(log) if isinstance(event, Deal)]
            hand_starts.append(len(log))
            skip.update(range(hand_starts[hand - 1]))
            log = log[: hand_starts[hand]]
        tutor = table.kind.coach.tutor
        report = await self._study(partial(tutor.report, start, log, seat, skip=skip))
        await self._puzzles.keep(table.id, seat, report.slips, self._now())
        self._reports[key] = report
        return report

    async def _study(self, search: Callable[..., T]) -> T:
        found = await self._workers.study(search)
        if found is None:
            raise _too_busy()
        return found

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
        return Position(table.kind, table, puzzle.event, game, seat, tip)


def _start_of(kind: AnyKind, table: Table | None = None) -> HandByHand[Move, Any, SeatView]:
    """Give a table's match before its first deal, or else the game's standard one."""
    start = (
        table.setup.start(len(table.seats)) if table else kind.start(kind.standard, kind.players[0])
    )
    assert isinstance(start, HandByHand)
    return start


def _find(tutor: Tutor[SeatView, Move], start: Any, seed: int, effort: float) -> _Found:
    """Finding nothing is an answer too, which a worker's None is not."""
    return tutor.find_puzzle(start, seed, effort) or (0, None)


def _too_busy() -> Refused:
    return Refused(_("I'm too busy to review that now. Try again in a minute."))
