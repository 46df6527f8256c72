"""What goes in each slot of a night's pictures."""

from collections.abc import Sequence

from dominoes_bot.features.nights import league, names, titles
from dominoes_bot.features.nights.model import Decided, Fixture, Format, Night
from dominoes_bot.features.nights.pictures import SLOTS, Slot
from dominoes_bot.ui.language import _


def of_standings(night: Night) -> list[Slot]:
    champion = titles.champion(night)
    named = names.of_entries(titles.as_last_seated(night), to_draw=True)
    return [
        Slot(
            named[record.seed],
            _figure(night, record),
            won=record.seed == champion,
            lost=night.entries[record.seed].out,
            has_place=record.has_place,
        )
        for record in league.standings(night)
    ]


def _figure(night: Night, record: league.Record) -> str:
    """Give wins and losses, and then any points that came without a match."""
    if night.format is Format.MIXER:
        return f"{record.points} ({record.margin:+})"
    unplayed = record.points - record.wins
    played = f"{record.wins}–{record.losses}"
    return f"{played} +{unplayed}" if unplayed else played


def of_bracket(night: Night) -> list[list[Slot]]:
    """Give three columns: this round, the one before if it fits, and what is known of the next."""
    named = names.of_entries(night, to_draw=True)
    columns = [
        [slot for each in round_ for slot in _slots(night, each, named)] for round_ in night.rounds
    ]
    ahead = [Slot("" if each.winner is None else named[each.winner]) for each in night.round]
    while len(ahead) > 1:
        columns.append(ahead)
        ahead = [Slot()] * (len(ahead) // 2)
    current = len(night.rounds) - 1
    earliest_that_fits = next((n for n in range(current) if len(columns[n]) <= SLOTS), current)
    first = max(earliest_that_fits, min(current - 1, len(columns) - 3))
    return columns[first : first + 3]


def _slots(night: Night, fixture: Fixture, named: Sequence[str]) -> list[Slot]:
    sides = names.at(night, fixture, named, to_draw=True)
    if not sides:
        return [Slot(), Slot()]
    if fixture.how is Decided.BYE:
        return [Slot(sides[0], won=True), Slot(_("bye"), lost=True)]
    if night.is_void(fixture):
        return [Slot(name, "–", lost=True) for name in sides]
    figures = [*map(str, fixture.scores)] or ["", ""]
    return [
        Slot(name, figure, seed == fixture.winner, bool(fixture.how) and seed != fixture.winner)
        for seed, name, figure in zip(fixture.seeds, sides, figures, strict=True)
    ]
