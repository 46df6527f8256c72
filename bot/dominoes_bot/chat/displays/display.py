"""All the messages of one table in one channel: its board, its hands and its ping.

Together they are a `Watcher`, which the table tells of each change, and asks what has been shown.
"""

import time
from math import inf

from dominoes_bot.chat.displays.board import Board
from dominoes_bot.chat.displays.hand import Hand
from dominoes_bot.chat.displays.reminder import Reminder
from dominoes_bot.chat.displays.state import DisplayState
from dominoes_bot.chat.displays.token_board import TokenBoard
from dominoes_bot.model.table import Pause
from dominoes_bot.tables.watcher import Quiet


class Display:
    def __init__(self, state: DisplayState) -> None:
        self.state = state
        self._hands: dict[int, Hand] = {}  # by user
        self._showing = False
        self.board = self._new_board()
        self._reminder = Reminder(state, self._hands, self.board, self._report)

    def hand(self, user_id: int) -> Hand:
        """Give the person's hand, which is made on first use. Nothing is posted yet."""
        if user_id not in self._hands:
            self._hands[user_id] = Hand(self.state, self._after_hand, user_id, self.board)
        return self._hands[user_id]

    def show(self) -> None:
        """Start updating each message: first the hands of those who must move, last the board."""
        table = self.state.table
        self.state.last = table
        awaited = set(map(table.user_at, table.awaited))
        self._showing = True  # so that the table hears once, and not from each message
        try:
            for user_id in sorted(self._hands, key=lambda each: each not in awaited):
                self._hands[user_id].catch_up()
            self._reminder.follow()
            self.board.catch_up()
        finally:
            self._showing = False
        self._report()

    def has_shown_turn(self, seat: int) -> bool:
        """Tell whether the seat's hand or a ping has shown its turn, or failing those the board."""
        table = self.state.table
        hand = self._hands.get(table.user_at(seat) or 0)
        if hand and hand.turn_shown == table.turn:
            return True
        is_on_board = self.board.turn_shown == table.turn
        if not table.kind.hidden_hands:
            return is_on_board
        posts = self.state.posts
        ping_was_due = posts.reminder_turn == table.turn
        ping_was_sent = posts.reminder_id is not None  # unless they have turned pings off
        return ping_was_due and (ping_was_sent or is_on_board)

    def has_shown_end(self) -> bool:
        will_try_again = Pause.OUTAGE in self.state.blocked_by
        board_is_owed = self.board.behind and self.board.reachable
        return not (board_is_owed or self._reminder.busy or will_try_again)

    def quiet(self, now: float) -> Quiet | None:
        """Say how the messages stand, or give None while any is being sent or is behind."""
        messages = self.board, *self._hands.values()
        if self._reminder.busy or any(message.working for message in messages):
            return None
        is_current = self.board.shown == self.state.table.version
        if self.board.reachable and not is_current:
            return None
        next_ping = self._reminder.next_ping(now)
        # Tokens are kept only in memory, so the table should stay for as long as they last.
        expiries = [token.expires for message in messages if (token := message.token)]
        stay_for = max(expiries) - time.monotonic() if expiries else 0
        return Quiet(is_current, next_ping.due if next_ping else inf, stay_for)

    def close(self) -> None:
        self.state.last = self.state.table
        self.state.tasks.cancel(self._reminder)

    def _new_board(self) -> Board:
        board_type = TokenBoard if self.state.table.venue.tokens_only else Board
        return board_type(self.state, self._after_board)

    def _after_hand(self) -> None:
        if not self._showing:
            self._reminder.follow()
            self._report()

    def _after_board(self) -> None:
        for hand in self._hands.values():
            hand.follow_board()
        if not self._showing:
            self._report()

    def _report(self) -> None:
        if live := self.state.owner:
            live.watcher_caught_up()
