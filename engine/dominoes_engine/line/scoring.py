"""Who takes a finished hand, what it is worth, and who leads the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dominoes_engine.line.events import HandEnded, Item, Scored
from dominoes_engine.line.rules import Award, Blocked, Lead, Rules
from dominoes_engine.tiles import Tile, Tiles, pips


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


class Load(NamedTuple):
    """All that the settling of a hand asks about what a seat is left with."""

    tiles: int
    pips: int


def settle(
    rules: Rules, hands: Sequence[Tiles], scores: Sequence[int], after_tie: bool
) -> HandEnded:
    """The end of a hand in which someone went out or nobody can move."""
    return settle_loads(rules, [Load(len(hand), pips(hand)) for hand in hands], scores, after_tie)


def settle_loads(
    rules: Rules, loads: Sequence[Load], scores: Sequence[int], after_tie: bool
) -> HandEnded:
    """The one place where a hand is scored, whether real or imagined by the computer."""
    sides = rules.sides(len(loads))
    went_out = next((seat for seat, load in enumerate(loads) if not load.tiles), None)
    if went_out is not None:
        winner = went_out % len(sides)
    else:
        counts = [_count(rules.blocked, [loads[seat] for seat in seats]) for seats in sides]
        if counts.count(min(counts)) > 1:
            return HandEnded(winner=None, went_out=None, award=0, wiped=False)
        winner = counts.index(min(counts))
    if rules.award is Award.SIX_LOVE and scores[winner] == 0 and any(scores):
        return HandEnded(winner, went_out, award=0, wiped=True)
    items = _items(rules.award, loads, sides[winner], went_out is None, after_tie)
    return HandEnded(winner, went_out, sum(item.points for item in items), False, tuple(items))


def _items(
    award: Award, loads: Sequence[Load], winners: Sequence[int], blocked: bool, after_tie: bool
) -> list[Item]:
    if award is Award.SIX_LOVE:
        return [Item(Scored.HAND, 1), *([Item(Scored.AFTER_TIE, 1)] if after_tie else [])]
    items = [
        Item(Scored.PIPS, load.pips)
        for seat, load in enumerate(loads)
        if load.tiles and (seat not in winners or award is Award.ALL_HANDS)
    ]
    if award is Award.OPPONENTS_LESS_OWN and blocked:
        items.append(Item(Scored.OWN_PIPS, -sum(loads[seat].pips for seat in winners)))
    if award is Award.NEAREST_FIVE and (over := sum(item.points for item in items) % 5):
        items.append(Item(Scored.ROUNDING, 5 - over if over > 2 else -over))
    return items


def _count(blocked: Blocked, loads: Sequence[Load]) -> tuple[int, ...]:
    """A side's count in a blocked hand; the lowest takes it."""
    tiles, pips = zip(*loads, strict=True)
    match blocked:
        case Blocked.FEWEST_PIPS:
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
    match rules.lead:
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
            if not winners or not any(last.scores):
                return None
            if last.went_out is not None:
                return last.went_out
            return min(winners, key=lambda seat: pips(last.hands[seat]))
