"""What the buttons of a night do."""

from typing import Literal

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
