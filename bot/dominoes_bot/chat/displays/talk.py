"""How far a channel's talk has pushed a message up. Only ids are kept, never words or authors."""

from collections import deque

from cachetools import LRUCache

# With this many messages under it, a hand or a board is posted again at the bottom.
BURIES_A_HAND = 3
BURIES_A_BOARD = 5  # more, since everyone has to see a board move
CHANNELS = 20_000  # the most that are listened to at once


class Talk:
    """Keeps the latest message ids of each channel that has an open table."""

    def __init__(self) -> None:
        self._latest: LRUCache[int, deque[int]] = LRUCache(CHANNELS)

    def listen(self, channel_id: int) -> None:
        self._latest.setdefault(channel_id, deque(maxlen=BURIES_A_BOARD))

    def stop_listening(self, channel_id: int) -> None:
        self._latest.pop(channel_id, None)

    def hear(self, channel_id: int, message_id: int) -> None:
        if channel_id in self._latest:
            self._latest[channel_id].append(message_id)

    def under(self, channel_id: int, message_id: int) -> int:
        """Count the messages that came after this one. Discord's ids rise with time."""
        return len([each for each in self._latest.get(channel_id, ()) if each > message_id])
