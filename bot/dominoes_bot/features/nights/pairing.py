"""Who meets whom. Entrants are their seeds, from 0, and a match of one is a bye."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

Match = tuple[int, ...]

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
    import networkx  # which takes too long to load at every start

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
    graph = networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    matches = [
        tuple(sorted(pair)) for pair in networkx.min_weight_matching(graph) if _BYE not in pair
    ]
    byes = [(seed,) for seed in order if all(seed not in match for match in matches)]
    return sorted(matches, key=lambda match: min(place[seed] for seed in match)) + byes
