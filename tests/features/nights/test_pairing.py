"""Nights of every size, with results, walk-outs and latecomers at random."""

from collections import Counter
from itertools import chain, combinations
from random import Random

import pytest

from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.features.nights import entries, league, pairing, rounds, titles
from dominoes_bot.features.nights.model import Decided, Entry, Format, Night, Phase
from dominoes_bot.games import KINDS
from dominoes_bot.model.seat import Person
from dominoes_bot.model.venue import Venue
from dominoes_bot.tables.refusals import Refused

SIZES = range(3, 65)


def person(number):
    return Person(number + 1, f"P{number}")


def begun(format_, size, game="block"):
    """The first to enter has the highest rating."""
    entered = tuple(Entry(n, (person(n),)) for n in range(size))
    setup = ServerSettings().setup(KINDS[game])
    night = Night(Venue(1, 1), setup, person(0), format_, 0, entries=entered, numbers=size)
    return rounds.start(night, {n + 1: 2000 - n for n in range(size)}, Random(size), 0)


def played(night, side, between=lambda night: night):
    while not night.over:
        for fixture in (each for each in night.round if not each.how):
            night = rounds.decide(night, fixture, Decided.PLAYED, [side()], (1, 1))
        night = rounds.advance(between(night), (), 0)
    return night


def meetings(night):
    return Counter(each.seeds for fixtures in night.rounds for each in fixtures)


@pytest.mark.parametrize("size", SIZES)
def test_a_knockout_gives_byes_to_the_top_seeds_and_leaves_one_unbeaten(size):
    rng = Random(size)
    night = played(begun(Format.KNOCKOUT, size), lambda: rng.randrange(2))
    assert sorted(seed for each in night.rounds[0] for seed in each.seeds) == [*range(size)]
    byes = sorted(seeds[0] for seeds in meetings(night) if len(seeds) == 1)
    assert byes == [*range(2**night.length - size)]
    assert [line.seed for line in league.standings(night) if not line.losses] == [
        titles.champion(night)
    ]
    by_form = played(begun(Format.KNOCKOUT, size), lambda: 0)
    assert by_form.round[0].seeds == (0, 1) and by_form.entries[0].members == (person(0),)


@pytest.mark.parametrize("size", SIZES)
def test_in_a_round_robin_everyone_meets_once_and_plays_or_rests_each_round(size):
    every = [pairing.round_robin(size, n) for n in range(pairing.rounds_for_all(size))]
    assert all(sorted(sum(matches, ())) == [*range(size)] for matches in every)
    byes = [(seed,) for seed in range(size)] if size % 2 else []
    assert sorted(chain(*every)) == sorted([*combinations(range(size), 2), *byes])
    assert (0, 1) in every[-1]


# Matching takes cubic time, so the larger nights are those around each change in length.
@pytest.mark.parametrize("size", [*range(3, 19), 31, 32, 33, 63, 64])
def test_in_swiss_rounds_nobody_meets_twice_or_has_two_byes(size):
    rng = Random(size)
    night = played(begun(Format.SWISS, size), lambda: rng.randrange(2))
    assert set(meetings(night).values()) == {1}
    for fixtures in night.rounds:
        assert sorted(seed for each in fixtures for seed in each.seeds) == [*range(size)]
        assert sum(each.how is Decided.BYE for each in fixtures) == size % 2
    points = {line.seed: line.points for line in league.standings(night)}
    assert points[titles.champion(night)] == max(points.values())


def test_swiss_sets_like_against_like_and_the_upper_half_against_the_lower():
    night = played(begun(Format.SWISS, 8), lambda: 0)
    assert [each.seeds for each in night.rounds[0]] == [(0, 4), (1, 5), (2, 6), (3, 7)]
    assert all(max(each.seeds) < 4 or min(each.seeds) >= 4 for each in night.rounds[1])
    assert [line.wins for line in league.standings(night)] == [3, 2, 2, 2, 1, 1, 1, 0]


@pytest.mark.parametrize("format_", Format)
@pytest.mark.parametrize("size", [3, 4, 5, 7, 12])
def test_with_walk_outs_and_latecomers_it_still_ends_and_nobody_meets_twice(format_, size):
    def trouble(night):
        try:
            if rng.random() < 0.5:
                return entries.enter(night, person(rng.randrange(size + 3)))
            return entries.leave(night, rng.randrange(size) + 1)
        except Refused:
            return night

    for seed in range(12):
        rng = Random(seed)
        night = played(trouble(begun(format_, size)), lambda rng=rng: rng.randrange(2), trouble)
        assert all(times == 1 for seeds, times in meetings(night).items() if len(seeds) == 2)
        for fixtures in night.rounds:
            assert (
                max(Counter(seed for each in fixtures for seed in each.seeds).values(), default=1)
                == 1
            )
        assert (titles.champion(night) is None) == (night.phase is Phase.CANCELLED)


def test_a_tie_on_wins_goes_to_whoever_won_between_them():
    night = begun(Format.ROUND_ROBIN, 4)
    winners = {(0, 1): 1, (0, 2): 0, (0, 3): 0, (1, 2): 1, (1, 3): 3, (2, 3): 2}
    while not night.over:
        for each in night.round:
            night = rounds.decide(
                night, each, Decided.PLAYED, [each.seeds.index(winners[each.seeds])]
            )
        night = rounds.advance(night, (), 0)
    assert [line.seed for line in league.standings(night)] == [1, 0, 2, 3]


def test_partners_are_drawn_and_computers_make_up_the_numbers():
    night = begun(Format.KNOCKOUT, 3, "partners")
    assert sorted(entry.members.count(None) for entry in night.entries) == [0, 1, 2]
