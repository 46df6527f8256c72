"""A scorepad, and each thing that can be done to one. Every function here is pure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from dominoes_bot.model.seat import Person, Seat
from dominoes_bot.model.table import RealTable, Setup, Stage, Stored, Table, Ticket, Times
from dominoes_bot.model.venue import Venue
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.seating import has_partners
from dominoes_bot.ui.language import _, ngettext
from dominoes_engine.scoresheet import HandScored, Scoresheet, Tally


@dataclass(frozen=True, slots=True)
class Pad:
    venue: Venue
    setup: Setup
    keeper: Person  # who need not play
    touched: float
    id: int = 0
    # The two pairs of a partner game, or else everyone in the first. A guest has no user id.
    groups: tuple[tuple[Person, ...], tuple[Person, ...]] = ((), ())
    has_begun: bool = False
    hands: tuple[HandScored, ...] = ()
    version: int = 0  # rises with each hand that is scored or undone
    ticket: Ticket | None = None  # of the league match that it is for

    @property
    def is_for_pairs(self) -> bool:
        return has_partners(self.setup)

    @property
    def room(self) -> int:
        """How many people a group takes."""
        return 2 if self.is_for_pairs else self.setup.kind.players[-1]

    @property
    def players(self) -> list[Person]:
        """List them by seat, once all are chosen. Partners sit opposite."""
        one, other = self.groups
        if not self.is_for_pairs:
            return list(one)
        return [person for neighbours in zip(one, other, strict=True) for person in neighbours]

    @property
    def user_ids(self) -> list[int]:
        return [person.user_id for group in self.groups for person in group if person.user_id]

    @property
    def is_full_enough(self) -> bool:
        return sum(map(len, self.groups)) >= self.setup.kind.players[0]

    @property
    def sheet(self) -> Scoresheet:
        setup = replace(self.setup, real_table=RealTable.UNRATED)
        return cast(Scoresheet, setup.start(len(self.players)).fold(self.hands))

    @property
    def could_confirm(self) -> list[Person]:
        """The members who have lost."""
        sheet = self.sheet
        if sheet.winners is None:
            return []
        seats = enumerate(self.players)
        return [
            who for seat, who in seats if who.user_id and sheet.side_of(seat) not in sheet.winners
        ]


def grouped(pad: Pad, by_seat: Sequence[Person]) -> Pad:
    seats = tuple(by_seat)
    return replace(pad, groups=(seats[0::2], seats[1::2]) if pad.is_for_pairs else (seats, ()))


def with_game(pad: Pad, setup: Setup) -> Pad:
    """As many of the players stay as the game has seats for."""
    _require_not_begun(pad)
    after = replace(pad, setup=setup)
    if after.is_for_pairs and pad.is_for_pairs:
        return after
    everyone = [*pad.groups[0], *pad.groups[1]]
    return grouped(after, everyone[: setup.kind.players[-1]])


def add(pad: Pad, group: int, people: Sequence[Person]) -> Pad:
    _require_not_begun(pad)
    there = [*pad.groups[0], *pad.groups[1]]
    new = [each for each in dict.fromkeys(people) if each not in there]
    new = [each for each in new if each.user_id not in pad.user_ids]
    if not new:
        raise Refused(_("One person can have only one seat."))
    groups = list(pad.groups)
    group = group if pad.is_for_pairs else 0
    groups[group] += tuple(new)
    if len(groups[group]) > pad.room:
        raise Refused(ngettext("There is room for {n}.", "There is room for only {n}.", pad.room))
    return replace(pad, groups=(groups[0], groups[1]))


def clear(pad: Pad) -> Pad:
    _require_not_begun(pad)
    return replace(pad, groups=((), ()))


def begin(pad: Pad) -> Pad:
    """Raises `BadRules` if the house rules cannot be dealt to that many."""
    _require_not_begun(pad)
    if not pad.is_full_enough:
        raise Refused(_("This game needs more players."))
    pad.setup.start(len(pad.players))
    return replace(pad, has_begun=True)


def score(pad: Pad, version: int, tally: Tally) -> Pad:
    """Raises `IllegalMove` if no hand could have gone that way."""
    require_as_shown(pad, version)
    return replace(pad, hands=pad.sheet.play(0, tally).hands, version=version + 1)


def undo(pad: Pad, version: int) -> Pad:
    require_as_shown(pad, version)
    return replace(pad, hands=pad.hands[:-1], version=version + 1)


def require_as_shown(pad: Pad, version: int) -> None:
    if version != pad.version:
        raise Refused(_("The score has changed since, so I have done nothing."))


def as_table(pad: Pad, is_rated: bool = False) -> Table:
    """Give the match as the rest of the bot knows matches."""
    setup = replace(
        pad.setup, clock=None, real_table=RealTable.RATED if is_rated else RealTable.UNRATED
    )
    return Table(
        pad.venue,
        setup,
        tuple(map(Seat, pad.players)),
        Stage.PLAYING if pad.sheet.winners is None else Stage.FINISHED,
        Times.beginning(pad.touched),
        ticket=pad.ticket,
        state=setup.start(len(pad.players)).fold(pad.hands),
        turn=len(pad.hands),
        stored=Stored(unsaved=pad.hands),
    )


def _require_not_begun(pad: Pad) -> None:
    if pad.has_begun:
        raise Refused(_("That scorepad has begun."))
