"""What the organiser or a moderator may decide about an entrant. Every function here is pure."""

from collections.abc import Sequence
from dataclasses import replace

from dominoes_bot.features.nights import entries, rounds
from dominoes_bot.features.nights.model import Decided, Fixture, Night, Official, Phase
from dominoes_bot.model.seat import Person
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import _


def award(night: Night, number: int, round_: int, by: Official) -> Night:
    """Give an entry its match in a round, even one that it has forfeited."""
    seed = entries.seed_numbered(night, number)
    fixture = night.match_of(seed, round_) if round_ in night.open_to_rulings else None
    if not fixture:
        raise Refused(_("That round is over."))
    _require_impartial(night, seed, by, also=[fixture])
    if night.entries[seed].barred:
        raise Refused(_("They are barred from dominoes in this server."))
    if fixture.how is Decided.PLAYED and not night.is_void(fixture):
        raise Refused(_("That match was played, so it stands unless a moderator voids it."))
    if fixture.how is Decided.AWARDED and fixture.was_won_by(seed):
        raise Refused(_("That has been done already."))
    night = rounds.decide(night, fixture, Decided.AWARDED, [fixture.side_of(seed)])
    return night.with_entry(seed, out=False, removed=False)


def remove(night: Night, number: int, by: Official) -> Night:
    seed = entries.seed_numbered(night, number)
    _require_impartial(night, seed, by)
    if night.entries[seed].removed:
        raise Refused(_("That has been done already."))
    if entries.is_drawn(night, seed):
        return night.with_entry(seed, out=True, removed=True)
    return entries.without(night, seed)


def substitute(night: Night, number: int, slot: int, person: Person, by: Official) -> Night:
    """Replace a member from the entry's next match on. An entry that was out comes back in."""
    assert person.user_id
    seed = entries.seed_numbered(night, number)
    entry = night.entries[seed]
    _require_impartial(night, seed, by)
    has_left = entry.absent and not entry.removed
    if person.user_id == by.user_id and night.phase is not Phase.ENTRIES and not has_left:
        raise Refused(_("You can bring yourself on only for someone who has withdrawn."))
    if _is_at_another_entrys_table(night, seed, person.user_id):
        raise Refused(_("They have entered already."))
    if (own := night.seed_of(person.user_id)) is not None:
        if own in night.field or own == seed:
            raise Refused(_("They have entered already."))
        night = entries.without(night, own)
        seed = entries.seed_numbered(night, number)
    for fixture in night.undecided:  # a substitute makes their own offer, and gets a warning
        if seed in fixture.seeds:
            seat = fixture.seeds.index(seed) + slot * len(fixture.seeds)
            kept = tuple(each for each in fixture.offers if each.seat != seat)
            night = night.with_fixture(fixture, replace(fixture, offers=kept, warned_at=None))
    members = list(entry.members)
    members[slot : slot + 1] = [person]
    barred = entry.barred - {slot}
    return night.with_entry(
        seed, members=tuple(members), out=bool(barred), removed=False, barred=barred
    )


def _is_at_another_entrys_table(night: Night, seed: int, user_id: int) -> bool:
    """Someone who has been replaced still finishes the match that they were dealt into."""
    return any(
        other != seed and night.as_seated(fixture).entries[other].has(user_id)
        for fixture in night.undecided
        if fixture.ticket in night.sittings
        for other in fixture.seeds
    )


def _require_impartial(night: Night, seed: int, by: Official, also: Sequence[Fixture] = ()) -> None:
    """Once the night has begun, no entrant decides, except a moderator about another match."""
    if night.phase is Phase.ENTRIES:
        return
    touched = [each for each in (*night.round, *night.undecided, *also) if seed in each.seeds]
    as_they_sat = (night.as_seated(each) for each in touched)
    own = {each.seed_of(by.user_id) for each in (night, *as_they_sat)} - {None}
    if not own:
        return
    if seed in own or any(own.intersection(each.seeds) for each in touched):
        raise Refused(_("You are in that match, so a moderator must decide it."))
    if not by.is_moderator:
        raise Refused(_("You are playing in this night, so a moderator must decide that."))
