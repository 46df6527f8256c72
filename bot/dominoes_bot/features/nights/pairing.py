"""Who meets whom. Entrants are their seeds, from 0, and a match of one is a bye."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, product

Match = tuple[int, ...]

TABLE = 4  # players, in a mixer
_BYE = -1
_UNLIKE = 10_000  # the cost of a win's difference, which outweighs any choice among equals


def rounds_to_one(entrants: int) -> int:
    """Count the halvings that leave one entrant: the rounds of a knockout, or of Swiss."""
    return (entrants - 1).bit_length()


def bracket(entrants: int) -> list[Match]:
    """Pair a knockout's first round so that the top seeds meet late. They get any byes."""
    order = [0]
    while len(order) < entrants:  # each seed gains a rival from the other end of a doubled field
        last = 2 * len(order) - 1
        order = [seed for top in order for seed in (top, last - top)]
    return paired_off([seed if seed < entrants else None for seed in order])


def paired_off(places: Sequence[int | None]) -> list[Match]:
    """Pair neighbours in a bracket. None is a place that nobody has."""
    neighbours = zip(places[::2], places[1::2], strict=True)
    return [tuple(sorted(seed for seed in pair if seed is not None)) for pair in neighbours]


def rounds_for_all(entrants: int) -> int:
    """An odd number takes a round more, since someone sits each round out."""
    return entrants if entrants % 2 else entrants - 1


def round_robin(entrants: int, number: int) -> list[Match]:
    """Pair a round, counted from 0. The two top seeds meet in the last.

    Two seeds meet when they add up to the round's total, modulo the number of rounds. That leaves
    one over, who has a bye or, in an even field, meets the last seed.
    """
    turning = rounds_for_all(entrants)
    total = (number + 2) % turning if turning > 1 else 0
    matches: list[Match] = []
    for seed in range(turning):
        other = (total - seed) % turning
        if other == seed:
            matches.append((seed, turning) if turning < entrants else (seed,))
        elif seed < other:
            matches.append((seed, other))
    return matches


def swiss(order: Sequence[int], wins: Mapping[int, int], played: Collection[Match]) -> list[Match]:
    """Like meets like, the upper half of each score against the lower, and nobody twice.

    `order` is the standings. A bye goes to the lowest who has not had one. Each possible match is
    given a cost, and the cheapest way to pair everyone is taken.
    """
    place = {seed: n for n, seed in enumerate(order)}
    on_that_score = Counter(wins[seed] for seed in order)
    costs = {}
    for upper, lower in combinations(order, 2):
        if tuple(sorted((upper, lower))) not in played:
            apart = place[lower] - place[upper]
            unlike = _UNLIKE * (wins[upper] - wins[lower]) ** 2
            ideally_apart = 0 if unlike else on_that_score[wins[upper]] // 2
            costs[upper, lower] = unlike + abs(apart - ideally_apart)
    needs_a_bye = len(order) % 2 == 1
    for seed in order:
        if needs_a_bye and (seed,) not in played:
            costs[seed, _BYE] = 100 * _UNLIKE * (len(order) - place[seed])
    matches = [pair for pair in _cheapest_pairing(costs) if _BYE not in pair]
    byes = [(seed,) for seed in order if all(seed not in match for match in matches)]
    return sorted(matches, key=lambda match: min(place[seed] for seed in match)) + byes


def rounds_to_mix(entrants: int) -> int:
    """Prefer a length at which everyone sits out equally often."""
    sitting_out = entrants % TABLE
    return next((n for n in (3, 4, 5) if n * sitting_out % entrants == 0), 4)


def mixer(entrants: Sequence[int], played: Collection[Match]) -> list[Match]:
    """Seat fours, with partners opposite. Partners and rivals are as new as can be found.

    Those who have sat out least do so now, the lowest seed first.
    """
    sat_out = Counter(match[0] for match in played if len(match) == 1)
    seen = {seed for match in played for seed in match}  # so that a latecomer plays at once
    next_to_rest = sorted(entrants, key=lambda seed: (seed not in seen, sat_out[seed], -seed))
    resting = next_to_rest[: len(entrants) % TABLE]
    playing = [seed for seed in entrants if seed not in resting]
    tables = [match for match in played if len(match) == TABLE]
    partnered = Counter(frozenset(match[side::2]) for match in tables for side in (0, 1))
    met = Counter(frozenset(two) for match in tables for two in combinations(match, 2))

    pairs = _cheapest_pairing({two: partnered[frozenset(two)] for two in combinations(playing, 2)})
    rivals = _cheapest_pairing(
        {
            (one, other): sum(met[frozenset(two)] for two in product(pairs[one], pairs[other]))
            for one, other in combinations(range(len(pairs)), 2)
        }
    )
    seated = [(pairs[a][0], pairs[b][0], pairs[a][1], pairs[b][1]) for a, b in rivals]
    return [*seated, *((seed,) for seed in resting)]


def _cheapest_pairing(costs: Mapping[tuple[int, int], int]) -> list[Match]:
    import networkx  # which takes too long to load at every start

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    return sorted(tuple(sorted(pair)) for pair in networkx.min_weight_matching(graph))
