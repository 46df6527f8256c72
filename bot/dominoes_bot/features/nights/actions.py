"""What the buttons of a night do."""

from datetime import date, datetime, time
from typing import Literal, Self

from dominoes_bot.features.nights.model import Repeat, Schedule
from dominoes_bot.ui.actions import Action


class AtNight(Action):
    night: int


class Enter(AtNight, verb="enter"): ...


class PickPartner(AtNight, verb="partner"): ...


class AskPartner(AtNight, verb="askpartner"):
    entered: tuple[int, ...] = ()


class Agree(AtNight, verb="agree"):
    asker: int
    partner: int


class LeaveNight(AtNight, verb="leavenight"):
    agreed: int | None = None  # the stamp of the question that this answers


class NightStandings(AtNight, verb="nightstandings"):
    page: int = 0


class NightRules(AtNight, verb="nightrules"): ...


class StartNight(AtNight, verb="startnight"): ...


class Manage(AtNight, verb="manage"): ...


class AskToCancel(AtNight, verb="askcancel"): ...


class Organise(AtNight, verb="organise"):
    step: Literal["computer", "pause", "resume", "cancel"]
    agreed: int | None = None


class ManageEntry(AtNight, verb="entry"):
    entry: int


class Award(ManageEntry, verb="award"):
    round: int
    agreed: int | None = None


class Remove(ManageEntry, verb="remove"):
    agreed: int | None = None


class Substitute(ManageEntry, verb="substitute"):
    slot: int
    shown: int | None = None  # the stamp of whom it was to replace, and in which round
    entered: tuple[int, ...] = ()


class Confirm(AtNight, verb="coming"): ...


class MyMatch(AtNight, verb="mymatch"):
    ticket: int | None = None


class OfferToPlay(AtNight, verb="offer"):
    ticket: int
    how: Literal["live", "days"]


class Extend(AtNight, verb="extend"):
    days: int
    round_ends: int  # as the organiser was shown it


class PickDate(AtNight, verb="nightdate"):
    """The date so far is in the id, so nothing changes until it is set."""

    day: date
    hour: int
    minute: int
    repeat: Repeat | None = None

    @classmethod
    def of(cls, night: int, schedule: Schedule) -> Self:
        local = schedule.local
        return cls(night, local.date(), local.hour, local.minute, schedule.repeat)

    @property
    def schedule(self) -> Schedule:
        return Schedule(datetime.combine(self.day, time(self.hour, self.minute)), self.repeat)


class SetDate(PickDate, verb="setdate"): ...


class BringDown(AtNight, verb="shownight"): ...
