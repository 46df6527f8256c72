"""One person's display of an online table, in their DM with the bot.

There is no public board. The person's hand takes its place: an ordinary message, which outlasts
tokens and restarts. It is private because only they can read that channel.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Concatenate, ParamSpec

from dominoes_bot.chat.displays.board import Board
from dominoes_bot.chat.displays.display import Display
from dominoes_bot.chat.displays.explaining import Explainer
from dominoes_bot.chat.displays.hand import Hand
from dominoes_bot.chat.displays.state import DisplayState
from dominoes_bot.chat.transport.budget import Urgency
from dominoes_bot.chat.transport.faults import Fault
from dominoes_bot.chat.transport.responder import Responder
from dominoes_bot.chat.views import hand as views
from dominoes_bot.chat.views import ready
from dominoes_bot.chat.views.progress import with_progress
from dominoes_bot.model.table import Table
from dominoes_bot.ui.language import Reader
from dominoes_bot.ui.screen import Private, Public

P = ParamSpec("P")


@dataclass(eq=False, kw_only=True)
class DirectState(DisplayState):
    seat: int
    user_id: int
    own_reader: Reader
    is_shut: bool = False  # they have closed their DMs, or blocked the bot

    @property
    def reader(self) -> Reader:
        return self.own_reader

    @property
    def can_post(self) -> bool:
        is_erased = self.table.user_at(self.seat) is None
        return super().can_post and not (self.is_shut or is_erased)

    def speaks_to(self, user_ids: Collection[int]) -> bool:
        return self.user_id in user_ids

    def nonce(self, what: str) -> str:
        return f"{super().nonce(what)} {self.seat}"

    async def pingable(self, user_ids: Iterable[int]) -> list[int]:
        return await super().pingable(each for each in user_ids if each == self.user_id)

    async def cannot_post(self, fault: Fault) -> None:
        """Shutting the bot out stops no clock, or it would be a way never to lose."""
        if fault is Fault.OUTAGE:
            await super().cannot_post(fault)
        else:
            self.is_shut = True

    def try_again(self) -> None:
        self.is_shut = False
        super().try_again()

    async def _save_posts(self) -> None:
        await self.store.inboxes.save_posts(self.last.id, self.seat, self.posts)


class DirectBoard(Board):
    _state: DirectState

    def __init__(self, state: DirectState, on_caught_up: Callable[[], None]) -> None:
        super().__init__(state, on_caught_up)
        self._explainer = Explainer(state.store.players, state.user_id)

    @property
    def buried(self) -> bool:
        return False  # a ping has the button that brings it down

    async def answer(self, reply: Responder) -> None:
        await reply.acknowledge()
        self._token = reply.token

    async def show(self, reply: Responder, view: Callable[[Table], Private]) -> None:
        """Answer with this in the hand's place. A click elsewhere moves the hand to the bottom."""
        state = self._state
        state.own_reader = reply.reader
        with self.held():
            await self._explainer.prepare(has_moved=self.turn_shown != state.table.turn)
            table = state.table
            render = partial(self._for_the_dm, partial(with_progress(view), table))
            with self._writing(table):
                if reply.clicked_id and reply.clicked_id == state.posts.board_id:
                    await reply.update(render, state.reader)
                    self._token = reply.token
                else:
                    if reply.on_private:
                        await reply.dismiss()
                    posted = await reply.public(render, state.reader, state.channel)
                    await self._adopt(posted.message_id, posted.token)
            await self._explainer.arrived()

    @property
    def _urgency(self) -> Urgency:
        table = self._state.table
        is_awaited = table.state is None or self._state.seat in table.waiting_for
        return Urgency.AWAITED if is_awaited else Urgency.NEWS

    def _put_off(self) -> bool:
        return False

    def _would_not_change(self) -> bool:
        """Someone who has resigned is not shown the rest of the match, unless they are looking."""
        table = self._state.table
        return not (table.over or table.seats_still(self._state.user_id) or self.token)

    def _is_too_old_to_edit(self) -> bool:
        return False  # a new message would notify them of a move that is not theirs

    async def _update(self) -> None:
        await super()._update()
        if self.shown is not None:
            await self._explainer.arrived()

    async def _render(self, table: Table) -> Callable[[], Public]:
        state = self._state
        await self._explainer.prepare(has_moved=False)
        view = views.hand if table.state else ready.check
        return partial(self._for_the_dm, partial(with_progress(view), table, state.seat))

    def _for_the_dm(self, render: Callable[[], Private]) -> Public:
        """This is the one place where a hand becomes something that a channel takes."""
        screen = self._explainer.explained(render)
        return Public(screen.text, screen.cards, screen.rows, progress=screen.progress)


class DirectHand(Hand):
    """What handlers know as the person's hand. It has no message of its own."""

    _board: DirectBoard

    @property
    def in_touch(self) -> bool:
        is_about_to_arrive = self._state.posts.board_id is None  # which notifies by itself
        return self._board.token is not None or bool(self._holds) or is_about_to_arrive

    def open_when_dealt(self, reply: Responder) -> None:
        """The invitation turns into the hand by itself."""

    async def answer(
        self,
        reply: Responder,
        view: Callable[Concatenate[Table, Any, P], Private],
        *a: P.args,
        **k: P.kwargs,
    ) -> None:
        seat = self._state.table.seat_of(self._user_id)
        await self._board.show(reply, lambda table: view(table, seat, *a, **k))


class DirectDisplay(Display):
    state: DirectState

    def __init__(self, state: DirectState) -> None:
        super().__init__(state)
        self._hands[state.user_id] = DirectHand(state, self._after_hand, state.user_id, self.board)

    def has_shown_turn(self, seat: int) -> bool:
        state = self.state
        return seat == state.seat and (state.is_shut or self.board.turn_shown == state.table.turn)

    def _new_board(self) -> Board:
        return DirectBoard(self.state, self._after_board)
