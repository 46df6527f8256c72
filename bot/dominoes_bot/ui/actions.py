"""What buttons and menus do, and the ids that carry it.

An id is a verb and then each field in order, as in `move:12:34:2`. Old messages keep theirs for
ever, so a verb never changes meaning, and a new field goes last and has a default. Discord refuses
a click whose id is no longer on the message, so an id carries the turn only if it must go stale.

A feature keeps its own actions, except those that the table's screens or the front door link to.
"""

from dataclasses import dataclass
from functools import cache
from typing import ClassVar, Literal, dataclass_transform

from pydantic import TypeAdapter, ValidationError

VERBS: dict[str, type["Action"]] = {}


@dataclass_transform(frozen_default=True)
class Action:
    """Each subclass becomes a frozen dataclass, and is found again by its verb."""

    verb: ClassVar[str]
    __match_args__: ClassVar[tuple[str, ...]]  # a dataclass's fields, in order

    def __init_subclass__(cls, verb: str = "") -> None:
        dataclass(frozen=True)(cls)
        if verb:
            assert verb not in VERBS, f"two actions have the verb {verb}"
            cls.verb = verb
            VERBS[verb] = cls

    def __str__(self) -> str:
        given = (value for value in vars(self).values() if value not in (None, ()))
        fields = (int(value) if isinstance(value, bool) else value for value in given)
        return ":".join([self.verb, *map(str, fields)])


def parse(text: str, entered: list[str]) -> Action | None:
    """Read the action that an id carries, or give None if the id is not one of ours.

    `entered` is what the person picked in a menu or typed in a form.
    """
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
    """An action that is good for one turn only, so that a double tap is harmless."""

    turn: int


class Move(OnTurn, verb="move"):
    choice: int  # an index into `Game.moves`, so that no id names a tile


class Focus(OnTurn, verb="focus"):
    on: int  # the first half of a move that takes two taps


class Write(OnTurn, verb="write"):
    entered: tuple[str, ...] = ()


class Hint(AtTable, verb="hint"):
    turn: int | None = None  # None until the person has been told what a hint costs


class Undo(AtTable, verb="undo"):
    turn: int | None = None  # None until the person has been told what an undo costs


class Choose(Action, verb="choose"):
    field: Literal["game", "level", "seats", "hands", "clock"]
    value: str | None = None  # None for the default


class Deal(Action, verb="deal"):
    against: Literal["computer", "anyone", "friend"]
    game: str | None = None  # None for the person's last choice
    entered: tuple[int, ...] = ()  # the friend


class Preset(Action, verb="preset"):
    game: str
    number: int


class Resign(AtTable, verb="resign"):
    cost: str | None = None  # what the confirming question said that resigning would cost


class Join(AtTable, verb="join"):
    side: int | None = None


class SeatComputer(AtTable, verb="computer"):
    seat: int
    level: str | None = None  # None takes the computer away


class Bring(AtTable, verb="bring"):
    entered: tuple[int, ...] = ()  # the partner


class Invite(AtTable, verb="invite"):
    entered: tuple[int, ...] = ()  # the guests


class AskForSeat(AtTable, verb="askseat"):
    seat: int | None = None  # a computer's; None asks which


class LetIn(AtTable, verb="letin"):
    user: int
    agrees: bool


class SetPace(AtTable, verb="pace"):
    over_days: bool


class AddToPlan(AtTable, verb="planadd"):
    step: int  # see `plans.step_of`
    place: int  # among the tiles that could follow, so that no id names a tile


class ShortenPlan(AtTable, verb="plancut"):
    length: int


class ClosePlan(AtTable, verb="plandone"):
    is_followed: bool | None = None  # None leaves that as it is


class SuggestPlan(AtTable, verb="planhint"):
    is_sure: bool = False  # they have been told what a hint costs


Phrase = Literal["hello", "luck", "nice", "oops", "thanks", "game"]


class Say(AtTable, verb="say"):
    phrase: Phrase


class NeverAgain(AtTable, verb="never"):
    seat: int | None = None  # None asks first


class ShowOnline(Action, verb="online"):
    game: str | None = None  # to tick


class TakeOver(AtTable, verb="takeover"):
    seat: int


class Step(AtTable, verb="step"):
    position: int
    button: int | None = None  # gives different ids to two buttons for the same position


class StepTo(AtTable, verb="stepto"):
    event: int  # the replay shows the position just before this event


class Review(AtTable, verb="review"):
    page: int | None = None  # None opens the review; 0 is its summary


class ReviewHand(AtTable, verb="reviewhand"):
    hand: int
    page: int = 0


class Animate(AtTable, verb="gif"):
    hand: int


class ShareAnimation(Animate, verb="sharegif"): ...


class Today(Action, verb="today"):
    game: str
    again: bool = False  # for practice
    day: str | None = None  # of the deal to practise, which may be past by the time it is tapped


class Learn(Action, verb="learn"):
    step: int = 0
    focus: int | None = None


class InLesson(Action, verb="lesson"):
    game: str
    step: int
    focus: int | None = None


class Answer(Action, verb="answer"):
    step: int
    choice: int
    game: str = "draw"


class KeepScore(Action, verb="keepscore"):
    """Keep the score of a tournament's match, which is played at a real table."""

    tournament: int
    number: int


class RateRealTables(Action, verb="ratereal"):
    on: bool


class AllResults(Action, verb="allresults"):
    page: int = 0


class History(Action, verb="history"):
    page: int = 0


class AllCommands(Action, verb="commands"):
    command_id: int | None = None


class ShowRules(Action, verb="rules"):
    game: str
    in_full: bool = False


class Terms(AtTable, verb="terms"):
    in_full: bool | None = None  # None opens the rules in a message of their own


class ShowFamily(Action, verb="family"):
    purpose: Literal["play", "rules", "default"]  # what picking one of its games does
    family: str


class Set(Action, verb="set"):
    field: Literal["game", "default", "clock", "language"]  # "game" is on old messages only
    value: str


class SetHouseRule(Action, verb="house"):
    game: str
    rule: str  # or "all", to clear them
    value: str | None = None  # None for the game's default


class Channels(Action, verb="channels"):
    entered: tuple[int, ...] = ()


class Prefer(Action, verb="prefer"):
    field: Literal["text_mode", "pings", "autoplay"]
    on: bool


# fmt: off
class NextHand(OnTurn, verb="next"): ...
class GotNext(AtTable, verb="gotnext"): ...
class LeaveQueue(AtTable, verb="leaveline"): ...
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
class Forfeit(AtTable, verb="forfeit"): ...
class JoinFromDoor(AtTable, verb="joindoor"): ...
class OpenPlan(AtTable, verb="plan"): ...
class WholeTable(AtTable, verb="whole"): ...
class ComeBack(AtTable, verb="back"): ...
class CarryOn(AtTable, verb="carryon"): ...
class ShowAway(Action, verb="away"): ...
class NewOpponent(AtTable, verb="another"): ...
class CallPlayers(AtTable, verb="call"): ...
class ShowCalls(Action, verb="calls"): ...
class Withdraw(AtTable, verb="withdraw"): ...
class Leave(AtTable, verb="leave"): ...
class Start(AtTable, verb="start"): ...
class Resume(AtTable, verb="resume"): ...
class Announce(AtTable, verb="announce"): ...
class Rematch(AtTable, verb="rematch"): ...
class AskToResign(AtTable, verb="askresign"): ...
class AskToClose(AtTable, verb="askclose"): ...
class Close(AtTable, verb="close"): ...
class Download(AtTable, verb="download"): ...
class ShowShuffle(AtTable, verb="shuffle"): ...
class NextPuzzle(Action, verb="puzzle"): ...
class StepUp(AtTable, verb="stepup"): ...
class Share(AtTable, verb="share"): ...
class ShowCalendar(Action, verb="seasons"): ...
class ShowSettings(Action, verb="settings"): ...
class ShowHouseRules(Action, verb="houserules"): ...
class FrontDoor(Action, verb="play"): ...
class OnYourOwn(Action, verb="alone"): ...
class DoorOptions(Action, verb="options"): ...
class OwnRules(Action, verb="ownrules"): ...
class ChooseRule(SetHouseRule, verb="rule"): ...
class Me(Action, verb="me"): ...
class Forget(Action, verb="forget"): ...
class Erase(Action, verb="erase"): ...
# fmt: on
