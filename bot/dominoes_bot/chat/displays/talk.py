"""How far a channel's talk has pushed a message up. Only ids are kept, never words or authors."""

from collections import deque

BURIES_A_HAND = 3  # messages under it
BURIES_A_BOARD = 5  # more, since everyone has to see it move


class Talk:
    def __init__(self) -> None:
        self._latest: deque[int] = deque(maxlen=BURIES_A_BOARD)

    def hear(self, message_id: int) -> None:
        self._latest.append(message_id)

    def under(self, message_id: int) -> int:
        return sum(each > message_id for each in self._latest)  # ids rise with time
