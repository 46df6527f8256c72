"""A game's registration: what every game must say of itself, and the parts that it may have."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NewType, cast

from pydantic import TypeAdapter

from dominoes_bot.ui.game_view import Chain, GameView, OptionsT, TableInfo
from dominoes_bot.ui.language import N_
from dominoes_bot.ui.screen import MENU, Card, Form
from dominoes_engine import house
from dominoes_engine.computer.tips import Tip
from dominoes_engine.computer.tutor import Tutor
from dominoes_engine.game import Event, Events, Game, MoveT, PublicT, SeatT
from dominoes_engine.house import HouseValue
from dominoes_engine.match import HandByHand
from dominoes_engine.tiles import Tiles

Json = dict[str, Any]
Ended = tuple[str, int]  # how a match was given up, and by which seat
Left = tuple[str, int, int]  # how a seat was left, which, and after how many events

DEFAULT_LEVEL = "medium"
EVERY_RULE = "all"


def given(options: object) -> Json:
    """Give a dataclass's fields, less those that are None."""
    return {name: value for name, value in vars(options).items() if value is not None}


@dataclass(frozen=True)
class HouseRules(house.HouseRules):
    """The house rules that someone has asked for."""

    def changed(self, rule: str, value: str | None) -> "HouseRules":
        """Change one rule to a value from a button's id. With none, it is the game's own again."""
        if rule == EVERY_RULE:
            return HouseRules()
        return _HOUSE_RULES.validate_python(given(self) | {rule: value})

    def __or__(self, other: "HouseRules") -> "HouseRules":
        return HouseRules(**given(self) | given(other))


_HOUSE_RULES = TypeAdapter(HouseRules)


@dataclass(frozen=True, slots=True)
class Score:
    """Scores rank by their cost, then without help before with, then by time."""

    unit: str
    cost: int  # the count of units, negated where more is better
    helped: bool = False  # by an undo or a hint
    seconds: float = 0  # where time counts


@dataclass(frozen=True)
class Request(Generic[OptionsT]):
    """The table that a game's own command asks for."""

    options: OptionsT
    players: int | None = 1  # None for as many as can play
    level: str | None = None  # of the computers in the other seats; None leaves those free


@dataclass(frozen=True)
class Command(Generic[OptionsT]):
    """The part of a game that has a subcommand of its own."""

    description: str
    request: Callable[..., Request[OptionsT]]  # given the time, and then the command's options
    presets: Mapping[str, Json]  # the front door's buttons, whose ids hold their place here


@dataclass(frozen=True)
class Computer(Generic[MoveT, SeatT]):
    """The part of a game that the computer can play."""

    choose: Callable[[SeatT, str, Random], MoveT]  # given a level
    stand_in: Callable[[SeatT, Random], MoveT]  # for a person who is late or has left
    searching: tuple[str, ...] = ()  # levels that run in a worker, and also take an `effort`


@dataclass(frozen=True)
class Standings(Generic[OptionsT]):
    """The part of a game that is played for wins and ratings."""

    house: Callable[[HouseRules], OptionsT]  # gives the options, or raises `BadRules`
    fit: Callable[[OptionsT], OptionsT]  # cuts hands to what each size of table can be dealt
    rated: Callable[[OptionsT, int], bool]  # tells if a match with that many seats is rated
    offers: Mapping[str, Sequence[HouseValue]]  # its house rules, and the values for a menu
    worded: Callable[[str, Any], str]  # puts one of those rules and its value into words
    most_hands: Callable[[OptionsT], int | None]  # if a full game has that many
    penalties: bool = False  # its points count against a player, so they are not added up


@dataclass(frozen=True)
class Bests(Generic[OptionsT, PublicT]):
    """The part of a game that is played for a best score."""

    score: Callable[[OptionsT, PublicT, int, float], Score | None]  # given a seat and the seconds
    worded: Callable[[str, int], str]  # puts a score's unit and cost into words
    stopwatch: Callable[[OptionsT], bool] = lambda options: False


@dataclass(frozen=True)
class Daily(Generic[OptionsT]):
    """The part of a game that has one deal a day, which is the same for everyone."""

    day: Callable[[OptionsT], str | None]  # gives the date, if these options play that deal
    at: Callable[[float], Request[OptionsT]]  # asks for the deal of the day at that time
    # Runs in a worker. It picks one of some seeds, and gives the expert's score with it.
    choose: Callable[..., tuple[str, int]] | None = None
    task: str = ""  # said until the first move; in English, to be translated


LATER_TRY = N_("This is practice: only your first attempt at a daily deal counts.")


@dataclass(frozen=True)
class Coach(Generic[MoveT, SeatT]):
    """The part of a game that has hints, reviews and puzzles."""

    tutor: Tutor[SeatT, MoveT]  # which runs in a worker
    name_move: Callable[[SeatT, MoveT, Sequence[str]], str]  # given the seats' names
    show_tip: Callable[[SeatT, Tip[MoveT], TableInfo, str], Card]  # draws both moves, under a text


@dataclass(frozen=True)
class Archive(Generic[SeatT]):
    """The part of a game whose finished matches can be stepped through and exported."""

    # Makes the record from the match before its first deal, its log and the players' names.
    record: Callable[[Any, Events, list[str], Ended | None, list[Left]], Json]
    show: Callable[[Sequence[SeatT], TableInfo], Card]  # draws every hand open
    settlement: type[Event]  # scores a hand, and is shown with the move before it


class Planning(ABC, Generic[MoveT, SeatT]):
    """The part of a game in which a person can choose tiles ahead of their turn."""

    label: str  # of its button, in English
    is_one_tile: bool  # which is played for them as soon as they have picked it
    plays_only_moves: bool  # over days, where the others cannot tell those from planned ones

    @abstractmethod
    def standing(self, view: SeatT, plan: Tiles) -> Chain:
        """Give as much of a plan as can still be played."""

    @abstractmethod
    def could_follow(self, view: SeatT, plan: Tiles) -> Tiles: ...

    @abstractmethod
    def move(self, view: SeatT, plan: Tiles) -> MoveT | None:
        """Give the plan's next move, if it can be made now."""

    @abstractmethod
    def suggest(self, view: SeatT) -> Tiles: ...


@dataclass(frozen=True)
class Typing(Generic[SeatT]):
    """The part of a game whose moves can be typed."""

    form: Callable[[SeatT, TableInfo], Form]
    word_error: Callable[[ValueError], str]


@dataclass(frozen=True, eq=False, repr=False)
class Kind(Generic[OptionsT, MoveT, PublicT, SeatT]):
    key: str
    players: range
    standard: OptionsT
    start: Callable[[OptionsT, int], Game[MoveT, PublicT, SeatT]]  # for that many players
    view: GameView[OptionsT, PublicT, SeatT]
    # Options are stored with each table, and are part of the key of a best.
    load: Callable[..., OptionsT]  # given the stored fields by name; it checks nothing
    dump: Callable[[OptionsT], Json] = given

    hidden_hands: bool = False  # played from private hands rather than on the board
    clocked: bool = True
    private: bool = False  # played like a solitaire, though computers have seats
    command: Command[OptionsT] | None = None
    computer: Computer[MoveT, SeatT] | None = None
    standings: Standings[OptionsT] | None = None
    bests: Bests[OptionsT, PublicT] | None = None
    coach: Coach[MoveT, SeatT] | None = None
    daily: Daily[OptionsT] | None = None
    archive: Archive[SeatT] | None = None
    planning: Planning[MoveT, SeatT] | None = None
    typing: Typing[SeatT] | None = None

    def day_of(self, options: OptionsT) -> str | None:
        """Give the date of the deal that these options play, if it is one that everyone gets."""
        return (self.daily.day(options) or None) if self.daily else None

    def todays_deal(self, now: float) -> Request[OptionsT] | None:
        return self.daily.at(now) if self.daily else None

    def task_for(self, options: OptionsT) -> str:
        """Give the words, in English, that such a deal opens with."""
        return self.daily.task if self.daily and self.day_of(options) else ""


# Generic code cannot look inside these, nor pass one for another.
Options = NewType("Options", object)
Move = NewType("Move", object)
PublicView = NewType("PublicView", object)
SeatView = NewType("SeatView", object)
AnyKind = Kind[Options, Move, PublicView, SeatView]
AnyGame = Game[Move, PublicView, SeatView]


def register(kind: Kind[OptionsT, MoveT, PublicT, SeatT]) -> AnyKind:
    """Check that a game's parts agree, and then forget their types."""
    offers = kind.standings.offers if kind.standings else {}
    in_hands = isinstance(kind.start(kind.standard, kind.players[0]), HandByHand)
    needs = {
        "a `computer`, to move for whoever is late": kind.computer or kind.players[-1] == 1,
        "either `standings` or a `command`": bool(kind.standings) != bool(kind.command),
        "`bests` or `standings`, not both": not (kind.bests and kind.standings),
        "a `HandByHand` for its `archive` or `coach`": in_hands or not (kind.archive or kind.coach),
        "a field of `HouseRules` for each offer": offers.keys() <= vars(HouseRules()).keys(),
        f"under {MENU} values in each offer": all(len(each) < MENU for each in offers.values()),
    }
    if unmet := [need for need, met in needs.items() if not met]:
        raise TypeError(f"The game {kind.key} needs {', and '.join(unmet)}")
    return cast(AnyKind, kind)
