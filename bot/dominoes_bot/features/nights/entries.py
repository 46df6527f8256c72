"""Entering a night and leaving it, before it begins and after."""

from collections.abc import Collection
from dataclasses import replace

from dominoes_bot.features.nights.model import (
    Decided,
    Entry,
    Fixture,
    Format,
    Night,
    Phase,
    slots_of,
)
from dominoes_bot.model.seat import Person
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import _

MOST = 64  # entries
MOST_ASKS = 5  # of people to be one's partner


def enter(night: Night, person: Person) -> Night:
    """Enter a person for the first time, or late, or again after going out."""
    assert person.user_id
    if night.is_confirming and person.user_id not in night.confirmed:
        return confirm(night, person)
    if (seed := night.seed_of(person.user_id)) is None:
        return _add(night, person) if night.phase is Phase.ENTRIES else _late(night, person)
    entry = night.entries[seed]
    if entry.removed:
        raise Refused(_("The organiser has removed you from this night."))
    lost = any(each.how and seed in each.seeds and each.winner != seed for each in night.fixtures)
    if lost and night.format is Format.KNOCKOUT:
        raise Refused(_("You have been knocked out."))
    # Nobody who is barred can press Enter, so this person has been readmitted if they ever were.
    still_barred = entry.barred - slots_of(entry.members, [person.user_id])
    if replace(entry, out=False, barred=still_barred).absent:
        raise Refused(_("Your partner has left. The organiser can bring on a substitute."))
    if not entry.out:
        raise Refused(_("You are in already."))
    return night.with_entry(seed, out=False, barred=still_barred)


def confirm(night: Night, person: Person) -> Night:
    """Say that one is coming. Whoever has not entered does so too."""
    assert person.user_id
    _require_taking_entries(night)
    if night.seed_of(person.user_id) is None:
        night = _add(night, person)
    return _as_confirmed(night, person.user_id)


def _as_confirmed(night: Night, user_id: int) -> Night:
    """Anything that shows an entrant to be there confirms them, once that has been asked."""
    return replace(night, confirmed=night.confirmed | {user_id}) if night.is_confirming else night


def add_computer(night: Night) -> Night:
    _require_taking_entries(night)
    return _add(night, None)


def ask(night: Night, person: Person, partner: Person) -> Night:
    """Whoever asks is entered alone until their partner agrees."""
    assert person.user_id
    _require_taking_entries(night)
    if person.user_id == partner.user_id:
        raise Refused(_("Pick someone else."))
    if night.seed_of(person.user_id) is None:
        night = _add(night, person)
    seed = _alone(night, person.user_id)
    if partner.user_id and night.seed_of(partner.user_id) is not None:
        _alone(night, partner.user_id)  # which refuses if they are not
    if night.entries[seed].asks >= MOST_ASKS:
        raise Refused(_("You have asked enough people. A partner will be drawn for you."))
    return _as_confirmed(night, person.user_id).with_entry(seed, asks=night.entries[seed].asks + 1)


def agree(night: Night, asker_id: int, partner: Person) -> Night:
    assert partner.user_id
    _require_taking_entries(night)
    if night.seed_of(partner.user_id) is not None:
        night = without(night, _alone(night, partner.user_id))
    seed = _alone(night, asker_id)
    night = _as_confirmed(night, partner.user_id)
    return night.with_entry(seed, members=(*night.entries[seed].members, partner))


def leave(night: Night, user_id: int) -> Night:
    if (seed := night.seed_of(user_id)) is None:
        raise Refused(_("You have not entered."))
    night = replace(night, confirmed=night.confirmed - {user_id})
    if is_drawn(night, seed):
        return night.with_entry(seed, out=True)
    staying = tuple(m for m in night.entries[seed].members if not m or m.user_id != user_id)
    return night.with_entry(seed, members=staying) if staying else without(night, seed)


def is_drawn(night: Night, seed: int) -> bool:
    """Tell whether an entry has its seed for good, so that it stays on the list if it leaves."""
    return night.phase is not Phase.ENTRIES and seed in night.field


def bar(night: Night, barred: Collection[int]) -> Night:
    """Take out whoever of these users is in the night. Doing it again changes nothing."""
    if night.organiser.user_id in barred:
        night = replace(night, orphaned=True)
    for user_id in barred:
        if night.seed_of(user_id) is not None:
            night = leave(night, user_id)
    for seed, entry in enumerate(night.entries):
        if slots := slots_of(entry.members, barred):
            night = night.with_entry(seed, barred=entry.barred | slots)
    rounds = (tuple(_struck(night, each, barred) for each in round_) for round_ in night.rounds)
    return replace(night, rounds=tuple(rounds))


def orphan(night: Night) -> Night:
    return replace(night, orphaned=True)


def _struck(night: Night, fixture: Fixture, barred: Collection[int]) -> Fixture:
    """A substitute may take the entry on to win, and that must not crown whoever was barred."""
    if fixture.winner is None or fixture.ticket not in night.sittings:
        return fixture
    team = night.sittings[fixture.ticket].sides[fixture.side_of(fixture.winner)]
    return replace(fixture, struck=tuple(sorted({*fixture.struck, *slots_of(team, barred)})))


def seed_numbered(night: Night, number: int) -> int:
    """Find an entry by its number, which is what buttons hold."""
    for seed, entry in enumerate(night.entries):
        if entry.number == number:
            return seed
    raise Refused(_("That entry has changed since."))


def _late(night: Night, person: Person) -> Night:
    """Swiss rounds and a mixer take anyone for the next. Others have only the first one's byes."""
    can_fill_a_bye = len(night.rounds) == 1 and night.format is not Format.MIXER
    byes = [each for each in night.round if each.how is Decided.BYE and can_fill_a_bye]
    is_paired_afresh = night.format in (Format.SWISS, Format.MIXER)
    has_room = len(night.rounds) < night.length if is_paired_afresh else bool(byes)
    if not has_room:
        raise Refused(_("It is too late to enter, but the organiser can bring you on as a sub."))
    if len(night.field) < len(night.entries):  # someone is waiting for a partner
        night = night.with_entry(-1, members=(*night.entries[-1].members, person))
    else:
        night = _add(night, person)
    seed = len(night.entries) - 1
    if seed not in night.field or not byes:
        return night
    bye = max(byes, key=lambda each: each.seeds)  # the lowest seed gives theirs up
    night = replace(night, numbers=night.numbers + 1)
    play_by = night.round_ends if night.is_league else 0
    return night.with_fixture(bye, Fixture((*bye.seeds, seed), night.numbers, play_by=play_by))


def _add(night: Night, member: Person | None) -> Night:
    if sum(len(entry.members) for entry in night.entries) >= MOST * night.side_size:
        raise Refused(_("The night is full, at {count} entrants.", count=MOST))
    entry = Entry(night.numbers + 1, (member,))
    return replace(night, entries=(*night.entries, entry), numbers=entry.number)


def without(night: Night, seed: int) -> Night:
    return replace(night, entries=(*night.entries[:seed], *night.entries[seed + 1 :]))


def _alone(night: Night, user_id: int) -> int:
    """Give the seed of a person who has entered and has no partner."""
    seed = night.seed_of(user_id)
    if seed is None or len(night.entries[seed].members) >= night.side_size:
        raise Refused(_("One of you has a partner already, or has left."))
    return seed


def _require_taking_entries(night: Night) -> None:
    if night.phase is not Phase.ENTRIES:
        raise Refused(_("The night has begun."))
