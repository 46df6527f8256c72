"""Who takes a finished hand, what it is worth, and who leads the next."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dominoes_engine.line.events import HandEnded, Item, Scored
from dominoes_engine.line.rules import EARLY_HANDS, Award, Blocked, Lead, Rules
from dominoes_engine.tiles import DOUBLE_BLANK, Tile, Tiles, pips


@dataclass(frozen=True, slots=True)
class HandResult:
    """A finished hand, its tiles turned over for all to see."""

    hands: tuple[Tiles, ...]
    leader: int
    last_to_play: int
    winner: int | None  # the side, or None for a tie
    went_out: int | None  # the seat, or None for a block
    award: int
    wiped: bool
    points: tuple[int, ...]  # for each side, with what it scored during play
    scores: tuple[int, ...]  # after the hand
    items: tuple[Item, ...] = field(default=(), compare=False)  # of the award
    seat: int | None = field(default=None, compare=False)  # that went out or took the block


class Load(NamedTuple):
    """All that the settling of a hand asks about what a seat is left with."""

    tiles: int
    pips: int


class Finish(NamedTuple):
    """All that it asks about how the hand went."""

    number: int = 0  # of the hand, from 1
    leader: int = 0
    last_to_play: int = 0
    flourish: Scored | None = None  # what the last tile would be called, if it went out


def flourish(tile: Tile, ends: Collection[int]) -> Scored | None:
    if len(ends) == 2 and not tile.is_double and set(ends) == set(tile):
        return Scored.CAPICUA
    return Scored.CHUCHAZO if tile == DOUBLE_BLANK else None


_PLAIN = Finish()


def settle(
    rules: Rules,
    hands: Sequence[Tiles],
    scores: Sequence[int],
    after_tie: bool,
    finish: Finish = _PLAIN,
) -> HandEnded:
    """The end of a hand in which someone went out or nobody can move."""
    loads = [Load(len(hand), pips(hand)) for hand in hands]
    return settle_loads(rules, loads, scores, after_tie, finish)


def settle_loads(
    rules: Rules,
    loads: Sequence[Load],
    scores: Sequence[int],
    after_tie: bool,
    finish: Finish = _PLAIN,
) -> HandEnded:
    """The one place where a hand is scored, whether real or imagined by the computer."""
    sides = rules.sides(len(loads))
    went_out = next((seat for seat, load in enumerate(loads) if not load.tiles), None)
    seat = _takes_block(rules, loads, finish) if went_out is None else went_out
    if seat is None:
        return HandEnded(winner=None, went_out=None, award=0, wiped=False)
    winner = seat % len(sides)
    only_one_on_zero = scores[winner] == 0 and scores.count(0) == 1
    if rules.wipes and only_one_on_zero:
        return HandEnded(winner, went_out, award=0, wiped=True, seat=seat)
    items = _items(rules, loads, sides[winner], went_out is None, after_tie)
    if rules.bonus:
        items += _bonuses(rules, finish, went_out is None)
    award = sum(item.points for item in items)
    if 0 < award < rules.first_score and not scores[winner]:
        items, award = [*items, Item(Scored.TOO_FEW, -award)], 0
    return HandEnded(winner, went_out, award, False, tuple(items), seat)


def _takes_block(rules: Rules, loads: Sequence[Load], finish: Finish) -> int | None:
    blocked = rules.blocked_in_force
    rivals = rules.sides(len(loads))
    if blocked is Blocked.LOCKER_OR_NEXT:
        rivals = (finish.last_to_play,), ((finish.last_to_play + 1) % len(loads),)
    counts = [_count(blocked, [loads[seat] for seat in seats]) for seats in rivals]
    if counts.count(min(counts)) > 1:
        return finish.leader if rules.leader_takes_ties else None
    return min(rivals[counts.index(min(counts))], key=lambda seat: loads[seat].pips)


def _items(
    rules: Rules, loads: Sequence[Load], winners: Sequence[int], blocked: bool, after_tie: bool
) -> list[Item]:
    award = rules.award
    if award is Award.SIX_LOVE:
        return [Item(Scored.HAND, 1), *([Item(Scored.AFTER_TIE, 1)] if after_tie else [])]
    items = [
        Item(Scored.PIPS, load.pips)
        for seat, load in enumerate(loads)
        if load.tiles and (seat not in winners or award is Award.ALL_HANDS)
    ]
    if award is Award.OPPONENTS_LESS_OWN and blocked:
        items.append(Item(Scored.OWN_PIPS, -sum(loads[seat].pips for seat in winners)))
    rounds = award is Award.NEAREST_FIVE and rules.rounding != "none"
    if rounds and (over := sum(item.points for item in items) % 5):
        up = over > 2 and rules.rounding == "nearest"
        items.append(Item(Scored.ROUNDING, 5 - over if up else -over))
    return items


def _bonuses(rules: Rules, finish: Finish, blocked: bool) -> Iterator[Item]:
    if Scored.EARLY_HAND in rules.bonuses and 1 <= finish.number <= len(EARLY_HANDS):
        yield Item(Scored.EARLY_HAND, EARLY_HANDS[finish.number - 1])
    ending = Scored.TRANQUE if blocked else finish.flourish
    if ending and rules.pays(ending):
        yield Item(ending, rules.pays(ending))


def _count(blocked: Blocked, loads: Sequence[Load]) -> tuple[int, ...]:
    """A side's count in a blocked hand; the lowest takes it."""
    tiles, pips = zip(*loads, strict=True)
    match blocked:
        case Blocked.FEWEST_PIPS | Blocked.LOCKER_OR_NEXT:
            return (sum(pips),)
        case Blocked.FEWEST_TILES:
            return (sum(tiles), sum(pips))
        case Blocked.LIGHTEST_HAND:
            return (min(pips),)


def forced_lead(hands: Sequence[Tiles]) -> tuple[int, Tile]:
    """The seat that must open, and with what."""
    dealt = ((seat, tile) for seat, hand in enumerate(hands) for tile in hand)
    return max(dealt, key=lambda held: lead_rank(held[1]))


def lead_rank(tile: Tile) -> tuple[bool, int, int]:
    return tile.is_double, tile.pips, tile.high


def next_leader(rules: Rules, last: HandResult) -> int | None:
    """Who leads any tile after this hand, or None for a forced lead."""
    players = len(last.hands)
    winners = () if last.winner is None else rules.sides(players)[last.winner]
    match rules.lead_in_force:
        case Lead.FORCED:
            return None
        case Lead.WHO_WENT_OUT:
            return last.went_out
        case Lead.ROTATING:
            return (last.leader + 1) % players
        case Lead.LAST_TO_PLAY:
            if not winners:
                return last.leader
            return (last.last_to_play + (last.last_to_play not in winners)) % players
        case Lead.WINNER:
            return None if last.wiped else _winning_seat(last, winners)
        case Lead.WINNER_OR_NEXT:
            return _winning_seat(last, winners) if winners else (last.leader + 1) % players


def _winning_seat(last: HandResult, winners: Sequence[int]) -> int | None:
    if last.seat is not None or not winners:
        return last.seat
    return min(winners, key=lambda seat: (bool(last.hands[seat]), pips(last.hands[seat])))
