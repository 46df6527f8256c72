"""Who takes a finished hand, what it is worth, and who leads the next."""

from collections.abc import Sequence
from dataclasses import dataclass

from dominoes_engine.line.events import HandEnded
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


def settle(
    rules: Rules, hands: Sequence[Tiles], scores: Sequence[int], after_tie: bool
) -> HandEnded:
    """The end of a hand in which someone went out or nobody can move."""
    sides = rules.sides(len(hands))
    went_out = next((seat for seat, hand in enumerate(hands) if not hand), None)
    if went_out is not None:
        winner = next(side for side, seats in enumerate(sides) if went_out in seats)
    else:
        counts = [_count(rules.blocked, [hands[seat] for seat in seats]) for seats in sides]
        if counts.count(min(counts)) > 1:
            return HandEnded(winner=None, went_out=None, award=0, wiped=False)
        winner = counts.index(min(counts))

    own = sum(pips(hands[seat]) for seat in sides[winner])
    theirs = sum(map(pips, hands)) - own
    wiped = rules.award is Award.SIX_LOVE and scores[winner] == 0 and any(scores)
    award = {
        Award.OPPONENTS: theirs,
        Award.OPPONENTS_LESS_OWN: theirs - own if went_out is None else theirs,
        Award.NEAREST_FIVE: (theirs + 2) // 5 * 5,
        Award.ALL_HANDS: theirs + own,
        Award.SIX_LOVE: 0 if wiped else 1 + after_tie,
    }[rules.award]
    return HandEnded(winner, went_out, award, wiped)


def _count(blocked: Blocked, hands: Sequence[Tiles]) -> tuple[int, ...]:
    """A side's count in a blocked hand; the lowest takes it."""
    match blocked:
        case Blocked.FEWEST_PIPS:
            return (sum(map(pips, hands)),)
        case Blocked.FEWEST_TILES:
            return (sum(map(len, hands)), sum(map(pips, hands)))
        case Blocked.LIGHTEST_HAND:
            return (min(map(pips, hands)),)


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
