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
    ending: int | None = None  # the season that the form said would end
    entered: tuple[str, ...] = ()  # with none, it asks


class PickZone(Action, verb="zone"):
    zone: str


class EndSeason(Action, verb="endseason"):
    season: int | None = None  # given once the question has named it


class ShowSeason(Action, verb="season"):
    season: int
    page: int = 0


class PickRole(Action, verb="role"):
    entered: tuple[int, ...] = ()  # with none, the champion gets no role


class ShowRivalry(Action, verb="rivalry"):
    one: int
    other: int


class PostRivalry(ShowRivalry, verb="postrivalry"): ...
