"""Whatever the searches, each table is one that its people asked for."""

from hypothesis import given
from hypothesis import strategies as st

from dominoes_bot.features.online.model import Computers, Search, mark_of
from dominoes_bot.features.online.pairing import ANYONE_AFTER, groups, reach

SEATS = {"draw": 2, "cut-throat": 3, "partners": 4}
NOW = 100
wishes = st.tuples(
    st.lists(st.sampled_from(list(SEATS)), min_size=1, unique=True),
    st.booleans(),
    st.integers(NOW - 40, NOW),
    st.integers(1200, 1800),
    st.frozensets(st.integers(0, 11).map(mark_of), max_size=2),
    st.sampled_from([None, None, *Computers]),
)


@given(st.lists(wishes, max_size=12))
def test_nobody_is_seated_twice_or_against_their_wishes(asked):
    searches = [
        Search(n, "", tuple(games), live, since, rating, avoids, computers=computers)
        for n, (games, live, since, rating, avoids, computers) in enumerate(asked)
    ]
    found = groups(searches, SEATS, NOW)
    seated = [search.user_id for group in found for search in group.searches]
    assert len(seated) == len(set(seated))
    for game, party in found:
        first = party[0]
        assert all(game in each.games and each.is_live == first.is_live for each in party)
        assert not any(mark_of(a.user_id) in b.avoids for a in party for b in party if a != b)
        if first.computers is not Computers.WANTED:
            assert len(party) == SEATS[game]
            assert all(
                abs(each.rating - first.rating) <= reach(NOW - first.since) for each in party
            )
        elif len(party) < SEATS[game]:
            assert Computers.REFUSED not in [each.computers for each in party]


def test_the_longest_waiting_gets_the_nearest_rating():
    since = NOW - ANYONE_AFTER
    ratings = {1: 1500, 2: 2400, 3: 1000, 4: 1900, 5: 900}
    searches = [Search(n, "", ("draw",), True, since + n - 5, r) for n, r in ratings.items()]
    found = groups(searches, SEATS, NOW)
    assert [[each.user_id for each in group.searches] for group in found] == [[1, 4], [2, 3]]
