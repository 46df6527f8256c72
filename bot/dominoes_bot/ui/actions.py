"""What buttons and menus do, and the ids that carry it.

An id is a verb and then each field in order, as in `move:12:34:2`. Old messages keep theirs for
ever, so a verb never changes meaning, and a new field goes last and has a default. Discord refuses
a click whose id has left the message, so only what must go stale carries the turn.
"""

from dataclasses import dataclass
from functools import cache
from typing import ClassVar, Literal, dataclass_transform

from pydantic import TypeAdapter, ValidationError

VERBS: dict[str, type["Action"]] = {}


@dataclass_transform(frozen_default=True)
class Action:
    verb: ClassVar[str]
    __match_args__: ClassVar[tuple[str, ...]]  # a dataclass's fields, in order

    def __init_subclass__(cls, verb: str = "") -> None:
        dataclass(frozen=True)(cls)
        if verb:
            cls.verb, VERBS[verb] = verb, cls

    def __str__(self) -> str:
        given = (value for value in vars(self).values() if value not in (None, ()))
        return ":".join([self.verb, *(str(int(v) if isinstance(v, bool) else v) for v in given)])


def parse(text: str, entered: list[str]) -> Action | None:
    """The action of an id, if it is one. `entered` is what was picked or typed with it."""
    verb, *values = text.split(":")
    try:
        fields = dict(zip(VERBS[verb].__match_args__, values, strict=False))
        return _reader(verb).validate_python(fields | {"entered": entered})
    except (KeyError, ValidationError):
        return None


@cache
def _reader(verb: str) -> TypeAdapter[Action]:
    return TypeAdapter(VERBS[verb])


class AtTable(Action):
    table: int


class OnTurn(AtTable):
    """Good for one turn only, which is what makes a double tap harmless."""

    turn: int


class Move(OnTurn, verb="move"):
    choice: int  # a place in `Game.moves`, which keeps tiles out of ids


class Focus(OnTurn, verb="focus"):
    on: int  # the first half of a move that takes two taps


class Write(OnTurn, verb="write"):
    entered: tuple[str, ...] = ()


class Hint(AtTable, verb="hint"):
    turn: int | None = None  # given once they have been told its cost


class Undo(AtTable, verb="undo"):
    turn: int | None = None  # likewise


class Choose(Action, verb="choose"):
    field: Literal["game", "level", "seats", "hands", "clock"]
    value: str | None = None  # None for the usual


class Deal(Action, verb="deal"):
    against: Literal["computer", "anyone", "friend"]
    game: str | None = None  # None for the person's last choice
    entered: tuple[int, ...] = ()  # the friend


class Preset(Action, verb="preset"):
    game: str
    number: int


class Resign(AtTable, verb="resign"):
    cost: str | None = None  # that the question stated


class Join(AtTable, verb="join"):
    side: int | None = None


class SeatComputer(AtTable, verb="computer"):
    seat: int
    level: str | None = None  # None takes the computer away


class Bring(AtTable, verb="bring"):
    entered: tuple[int, ...] = ()  # the partner


class TakeOver(AtTable, verb="takeover"):
    seat: int


class Step(AtTable, verb="step"):
    position: int
    button: int | None = None  # only keeps two buttons for one position distinct


class StepTo(AtTable, verb="stepto"):
    event: int  # the position just before it


class ReviewHand(AtTable, verb="reviewhand"):
    hand: int


class ShowPuzzle(AtTable, verb="showpuzzle"):
    event: int
    focus: int | None = None


class Solve(AtTable, verb="solve"):
    event: int
    choice: int | None = None  # None gives up


class Today(Action, verb="today"):
    game: str
    again: bool = False  # for practice


class Learn(Action, verb="learn"):
    step: int = 0
    focus: int | None = None


class Answer(Action, verb="answer"):
    step: int
    choice: int


class History(Action, verb="history"):
    page: int = 0


class Leaderboard(Action, verb="leaderboard"):
    page: int
    by: str
    game: str
    month: str
    against: str


class PostLeaderboard(Leaderboard, verb="postboard"): ...


class PostStats(Action, verb="poststats"):
    user: int


class SetCalendar(Action, verb="calendar"):
    field: Literal["season", "zone"]
    entered: tuple[str, ...] = ()  # with none, it asks


class Members(Action, verb="members"):
    page: int = 0


class ShowMember(Action, verb="member"):
    user: int | None = None
    entered: tuple[int, ...] = ()  # the same, if picked from the server's


class Rule(Action, verb="ruling"):
    """A moderator's decision on a result or a person."""

    ruling: Literal["void", "restore", "bar", "unlist", "readmit"]
    on: int
    entered: tuple[str, ...] = ()  # the reason; with none, it asks


class AllCommands(Action, verb="commands"):
    command_id: int | None = None


class ShowRules(Action, verb="rules"):
    game: str


class Set(Action, verb="set"):
    field: Literal["game", "clock", "language"]
    value: str


class SetHouseRule(Action, verb="house"):
    game: str
    rule: str  # or "all", to clear them
    value: str | None = None  # None for the game's own


class Channels(Action, verb="channels"):
    entered: tuple[int, ...] = ()


class Prefer(Action, verb="prefer"):
    field: Literal["text_mode", "pings", "autoplay"]
    on: bool


class AtNight(Action):
    night: int


class NightStandings(AtNight, verb="nightstandings"):
    page: int = 0


class AskPartner(AtNight, verb="askpartner"):
    entered: tuple[int, ...] = ()


class Agree(AtNight, verb="agree"):
    asker: int
    partner: int


class Organise(AtNight, verb="organise"):
    step: Literal["computer", "pause", "resume", "cancel"]


class ManageEntry(AtNight, verb="entry"):
    entry: int


class Award(ManageEntry, verb="award"):
    round: int


class Substitute(ManageEntry, verb="substitute"):
    slot: int
    entered: tuple[int, ...] = ()


# fmt: off
class Enter(AtNight, verb="enter"): ...
class PickPartner(AtNight, verb="partner"): ...
class LeaveNight(AtNight, verb="leavenight"): ...
class StartNight(AtNight, verb="startnight"): ...
class NightRules(AtNight, verb="nightrules"): ...
class Manage(AtNight, verb="manage"): ...
class AskToCancel(AtNight, verb="askcancel"): ...
class Remove(ManageEntry, verb="remove"): ...
class NextHand(OnTurn, verb="next"): ...
class GotNext(AtTable, verb="gotnext"): ...
class LeaveLine(AtTable, verb="leaveline"): ...
class Watch(AtTable, verb="watch"): ...
class More(AtTable, verb="more"): ...
class LastHand(AtTable, verb="lasthand"): ...
class Claim(AtTable, verb="claim"): ...
class InviteAgain(AtTable, verb="again"): ...
class OpenForm(AtTable, verb="type"): ...
class ShowHand(AtTable, verb="hand"): ...
class TakeSeatBack(AtTable, verb="return"): ...
class Accept(AtTable, verb="accept"): ...
class Decline(AtTable, verb="decline"): ...
class Withdraw(AtTable, verb="withdraw"): ...
class Terms(AtTable, verb="terms"): ...
class Leave(AtTable, verb="leave"): ...
class Start(AtTable, verb="start"): ...
class Resume(AtTable, verb="resume"): ...
class Announce(AtTable, verb="announce"): ...
class Rematch(AtTable, verb="rematch"): ...
class AskToResign(AtTable, verb="askresign"): ...
class AskToClose(AtTable, verb="askclose"): ...
class Close(AtTable, verb="close"): ...
class Download(AtTable, verb="download"): ...
class Review(AtTable, verb="review"): ...
class ShowShuffle(AtTable, verb="shuffle"): ...
class NextPuzzle(Action, verb="puzzle"): ...
class StepUp(AtTable, verb="stepup"): ...
class Share(AtTable, verb="share"): ...
class BestsLike(AtTable, verb="bests"): ...
class PostBests(AtTable, verb="postbests"): ...
class ShowResult(AtTable, verb="result"): ...
class Moderate(Action, verb="moderate"): ...
class ShowCalendar(Action, verb="seasons"): ...
class EndSeason(Action, verb="endseason"): ...
class ShowSettings(Action, verb="settings"): ...
class ShowHouseRules(Action, verb="houserules"): ...
class FrontDoor(Action, verb="play"): ...
class DoorOptions(Action, verb="options"): ...
class OwnRules(Action, verb="ownrules"): ...
class ChooseRule(SetHouseRule, verb="rule"): ...
class Me(Action, verb="me"): ...
class Forget(Action, verb="forget"): ...
class Erase(Action, verb="erase"): ...
# fmt: on
