"""How far a channel's talk has pushed a message up. Only ids are kept, never words or authors."""

BURIES_A_HAND = 3  # messages under it
BURIES_A_BOARD = 5  # more, since everyone has to see it move
CHANNELS = 20_000


class Talk:
    """In the channels where tables were last in use."""

    def __init__(self) -> None:
        self._latest: dict[int, tuple[int, ...]] = {}

    def listen(self, channel_id: int) -> None:
        self._latest[channel_id] = self._latest.pop(channel_id, ())
        if len(self._latest) > CHANNELS:
            del self._latest[next(iter(self._latest))]

    def hear(self, channel_id: int, message_id: int) -> None:
        if channel_id in self._latest:
            self._latest[channel_id] = (*self._latest[channel_id], message_id)[-BURIES_A_BOARD:]

    def under(self, channel_id: int, message_id: int) -> int:
        return sum(each > message_id for each in self._latest.get(channel_id, ()))  # ids rise
