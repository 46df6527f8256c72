"""Why a table turns a request down. The views put these into words."""

from enum import Enum, auto

from dominoes_bot.model.table import Table


class Why(Enum):
    NOT_YOUR_GAME = auto()
    NOT_YOUR_TURN = auto()
    TOO_LATE = auto()  # an old message or a double tap
    OVER = auto()
    NOT_INVITED = auto()
    HOST_WITHDRAWS = auto()
    ALREADY_ACCEPTED = auto()
    NOT_JOINED = auto()
    ALREADY_SEATED = auto()
    NO_FREE_SEAT = auto()
    HOST_STARTS = auto()
    SEAT_GIVEN_UP = auto()
    NO_HINTS = auto()
    PLAYER_GONE = auto()
    TOO_MANY_TABLES = auto()
    TOO_MANY_WAITING = auto()
    TOO_MANY_CHALLENGES = auto()


class Refused(Exception):
    def __init__(self, why: Why) -> None:
        super().__init__(why.name)
        self.why = why


def seated(table: Table, user_id: int) -> int:
    """The person's seat, if they have one."""
    seat = table.seat_of(user_id)
    if seat is None:
        raise Refused(Why.NOT_YOUR_GAME)
    return seat
