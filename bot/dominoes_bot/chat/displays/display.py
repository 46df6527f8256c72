"""All the messages of one table."""

import time
from collections.abc import Callable
from math import inf

from dominoes_bot.chat.displays.board import Board
from dominoes_bot.chat.displays.hand import Hand
from dominoes_bot.chat.displays.link import Link
from dominoes_bot.chat.displays.reminder import Reminder
from dominoes_bot.chat.displays.token_board import TokenBoard
from dominoes_bot.model.posts import Rest
from dominoes_bot.model.table import Pause
from dominoes_bot.tables import clocks


class Display:
    def __init__(self, link: Link, quiet: Callable[["Display"], None]) -> None:
        self.link = link
        self._quiet = quiet  # called whenever a message has no more to do
        self._hands: dict[int, Hand] = {}
        self._showing = False
        self.board = (TokenBoard if link.table.venue.tokens_only else Board)(
            link, self._after_board
        )
        self._reminder = Reminder(link, self._hands, self.board, self._after_any)

    def hand(self, user_id: int) -> Hand:
        if user_id not in self._hands:
            self._hands[user_id] = Hand(self.link, self._after_hand, user_id, self.board)
        return self._hands[user_id]

    def show(self) -> None:
        table = self.link.last = self.link.table
        awaited = set(map(table.user_at, table.awaited))
        self._showing = True  # so that what follows each message is done once, for them all
        try:
            for user_id in sorted(self._hands, key=lambda each: each not in awaited):
                self._hands[user_id].catch_up()
            self._reminder.follow()
            self.board.catch_up()
        finally:
            self._showing = False
        self._after_any()

    @property
    def finished(self) -> bool:
        """Whether the table is over, and that has been shown as far as it can be."""
        table = self.link.table
        shown = not self.board.behind or not self.board.reachable
        return table.over and shown and not self._reminder.busy and Pause.OUTAGE not in table.pauses

    @property
    def tokens_last(self) -> float:
        """For how many more seconds. They would be lost with the display."""
        tokens = (message.token for message in (self.board, *self._hands.values()))
        return max((token.expires - time.monotonic() for token in tokens if token), default=0)

    def rest(self) -> Rest | None:
        """None while anything is under way."""
        table, owner = self.link.table, self.link.owner
        working = any(message.working for message in (self.board, *self._hands.values()))
        stalled = table.pauses - {Pause.NO_ACCESS}  # which may last for good
        if not owner or owner.busy or table.over or working or stalled or self._reminder.busy:
            return None
        ping, _notice = self._reminder.owed(owner.now) or (inf, None)
        due = min(clocks.next_alarm(table) + min(0, owner.owed), ping + owner.owed)
        shown = self.board.shown == table.version
        return clocks.at_rest(table, shown, due) if shown or not self.board.reachable else None

    def close(self) -> None:
        self.link.tasks.cancel(self._reminder)

    def _after_hand(self) -> None:
        if not self._showing:
            self._reminder.follow()
            self._after_any()

    def _after_board(self) -> None:
        for hand in self._hands.values():
            hand.follow_board()
        if not self._showing:
            self._after_any()

    def _after_any(self) -> None:
        table, owner = self.link.table, self.link.owner
        if owner and table.seen is None and all(map(self._can_see_turn, table.awaited)):
            owner.see()
        self._quiet(self)

    def _can_see_turn(self, seat: int) -> bool:
        """In their hand, or by a ping; or on the board, if that is all that they get."""
        table, posts = self.link.table, self.link.posts
        hand = self._hands.get(table.user_at(seat) or 0)
        on_board, reminded = self.board.turn_shown == table.turn, posts.reminder_turn == table.turn
        if hand and hand.turn_shown == table.turn:
            return True
        if not table.kind.hidden_hands:
            return on_board
        return reminded and (on_board or posts.reminder_id is not None)
