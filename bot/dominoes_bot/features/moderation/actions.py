"""What a moderator's buttons do."""

from typing import Literal

from dominoes_bot.ui.actions import Action, AtTable

Ruling = Literal["void", "restore", "bar", "unlist", "readmit"]


class Moderate(Action, verb="moderate"): ...


class Members(Action, verb="members"):
    page: int = 0


class ShowMember(Action, verb="member"):
    user: int | None = None
    entered: tuple[int, ...] = ()  # the user, if they were picked in a menu of the server's people


class ShowResult(AtTable, verb="result"): ...


class Rule(Action, verb="ruling"):
    """A moderator's decision on a result or a person."""

    ruling: Ruling
    on: int  # a result's number, or a user's id
    entered: tuple[str, ...] = ()  # the reason; with none, it asks
