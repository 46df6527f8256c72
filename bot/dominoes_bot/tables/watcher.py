"""What a table needs of whatever shows it. Once it is open, it has one watcher or several."""

from typing import NamedTuple, Protocol


class Quiet(NamedTuple):
    """How a watcher stands when it has nothing to do."""

    is_current: bool  # so there is nothing to show again when the table wakes
    next_ping: float  # when it has work again, by the table's own times; `inf` for never
    stay_for: float  # seconds for which it would lose something if the table left memory


class Watcher(Protocol):
    def show(self) -> None:
        """Catch up with the table, and call its `watcher_caught_up` whenever a part has."""

    def has_shown_turn(self, seat: int) -> bool:
        """Tell whether the person in that seat has been shown that they must move."""

    def has_shown_end(self) -> bool:
        """Tell whether a table that is over has been shown as far as it can be."""

    def quiet(self, now: float) -> Quiet | None:
        """Say how it stands, or None while it has anything under way."""

    def close(self) -> None:
        """The table is leaving memory."""
