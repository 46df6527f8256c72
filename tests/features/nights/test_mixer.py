"""The mixer: a new partner in each round, for any number from four."""

from collections import Counter
from random import Random

import pytest

from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.features.nights import league, rounds
from dominoes_bot.features.nights.entries import MOST
from dominoes_bot.features.nights.model import Decided, Entry, Format, Night
from dominoes_bot.games import KINDS
from dominoes_bot.model.seat import Person
from dominoes_bot.model.venue import Venue
from tests.features.nights.evening import Evening, name
from tests.members import text


def played_out(size, length=None):
    rng = Random(size)
    people = [Person(n + 1, f"P{n}") for n in range(size)]
    entered = tuple(Entry(n, (person,)) for n, person in enumerate(people))
    setup = ServerSettings().setup(KINDS["partners"])
    night = Night(
        Venue(1, 1), setup, people[0], Format.MIXER, 0, entries=entered, asked_length=length
    )
    night = rounds.start(night, {}, rng, 0)
    while not night.over:
        for fixture in night.undecided:
            scores = tuple(rng.sample(range(100), 2))
            night = rounds.decide(
                night, fixture, Decided.PLAYED, [scores.index(max(scores))], scores
            )
        night = rounds.advance(night, (), 0)
    return night


@pytest.mark.parametrize("size", range(4, MOST + 1))
def test_every_size_is_mixed_rested_and_ranked_fairly(size):
    night = played_out(size)
    sat_out = Counter(dict.fromkeys(range(size), 0))
    for round_ in night.rounds:
        assert sorted(seed for each in round_ for seed in each.seeds) == list(range(size))
        resting = [each.seeds[0] for each in round_ if not each.is_match]
        assert len(resting) == size % 4
        sat_out.update(resting)
        assert max(sat_out.values()) - min(sat_out.values()) <= 1

    matches = [each for each in night.fixtures if each.is_match]
    pairs = [frozenset(side) for each in matches for side in each.sides]
    assert len(pairs) == len(set(pairs))

    wins = Counter()
    margins = Counter()
    for match in matches:
        for side, seeds in enumerate(match.sides):
            for seed in seeds:
                wins[seed] += match.scores[side] > match.scores[1 - side]
                margins[seed] += match.scores[side] - match.scores[1 - side]
    ranked = [(wins[each.seed], margins[each.seed]) for each in league.standings(night)]
    assert ranked == sorted(ranked, reverse=True)


def test_a_long_mixer_repeats_partners_evenly():
    night = played_out(4, length=12)
    assert set(Counter(side for each in night.fixtures for side in each.sides).values()) == {4}


async def test_five_play_a_mixer_and_one_alone_takes_the_title(club):
    evening = await Evening.begun(club, 5, format="mixer", game="partners", length=2)
    (first,) = evening.matches
    await evening.win(first[0])
    (second,) = evening.matches
    assert set(first) != set(second)
    best = next(each for each in first[::2] if each in second)
    await evening.win(best)
    assert f"**{name(best)}** is tonight's champion" in evening.card
    assert await evening.titled(*{*first, *second}) == [best]


async def test_a_mixer_needs_a_game_with_partners(club):
    assert "no partners" in text(await club.ana.slash("night", format="mixer", game="draw"))
