"""What the buttons of the leaderboards, statistics and seasons do."""

from typing import Literal

from dominoes_bot.ui.actions import Action, AtTable


class Leaderboard(Action, verb="leaderboard"):
    page: int
    by: str
    game: str
    month: str
    against: str


class PostLeaderboard(Leaderboard, verb="postboard"): ...


class BestsLike(AtTable, verb="bests"): ...


class PostBests(AtTable, verb="postbests"): ...


class PostStats(Action, verb="poststats"):
    user: int


class SetCalendar(Action, verb="calendar"):
    field: Literal["season", "zone"]
    entered: tuple[str, ...] = ()  # with none, it asks


class EndSeason(Action, verb="endseason"): ...
