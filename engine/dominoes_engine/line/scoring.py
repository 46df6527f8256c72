"""What a line game scores in play and when a hand ends, and who leads the next hand."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dominoes_engine import views
from dominoes_engine.line.events import HandEnded, Item
from dominoes_engine.line.layout import Line
from dominoes_engine.line.moves import Play
from dominoes_engine.line.rules import Award, Blocked, Lead, Rules, Scored
from dominoes_engine.moves import Pass, Turn
from dominoes_engine.tiles import DOUBLE_BLANK, Tile, Tiles, pips

Scores = tuple[int, ...]  # one for each side

_EARLY_HAND_BONUSES = {1: 100, 2: 75, 3: 50, 4: 25}  # by the number of the hand that is won


@dataclass(frozen=True, slots=True)
class HandResult(views.HandResult):
    """A finished hand of a line game. Its `points` include what was scored during play."""

    leader: int
    last_to_play: int
    winner: int | None  # the side, or None for a tie
    award: int  # what the winner scored at the end
    wiped: bool  # in six-love, all sides went back to zero
    items: tuple[Item, ...] = field(compare=False)  # they add up to the award
    seat: int | None = field(compare=False)  # that went out or took the block, if that was stored
    turns: tuple[Turn, ...] = field(default=(), compare=False, repr=False)


class Load(NamedTuple):
    """How many tiles and pips a seat is left with, which is all that scoring needs of them."""

    tiles: int
    pips: int

    @classmethod
    def of(cls, tiles: Tiles) -> "Load":
        return cls(len(tiles), pips(tiles))


class Finish(NamedTuple):
    """What scoring needs to know about how a hand went."""

    hand_number: int  # from 1
    after_tie: bool  # the hand before it was tied
    leader: int
    last_to_play: int
    flourish: Scored | None  # what the last tile is called if it went out, as `flourish` gives it


def points_for(rules: Rules, line: Line, score: int) -> int:
    """Return what a side with that score gets at once for the play that made this line."""
    if not rules.fives or line.count % 5 != 0:
        return 0
    return 0 if score == 0 and line.count < rules.first_score else line.count


def salida(rules: Rules, turns: Sequence[Turn]) -> int:
    """Return the bonus earned by playing after these turns, if they are a lead and one pass."""
    match turns:
        case [Turn(move=Play(lead)), Turn(move=Pass())]:
            return salida_for(rules, lead)
    return 0


def salida_for(rules: Rules, lead: Tile) -> int:
    """Return what a salida on that lead is worth."""
    bonus = rules.pays(Scored.SALIDA)
    return bonus if lead.is_double else 2 * bonus


def pase_corrido(rules: Rules, turns: Sequence[Turn]) -> int:
    """Return the bonus earned for the next seat by passing after these turns, as the third."""
    match turns:
        case [*_, Turn(move=Pass()), Turn(move=Pass())]:
            return rules.pays(Scored.PASE_CORRIDO)
    return 0


def short_of_target(rules: Rules, score: int, bonus: int) -> int:
    """Return a bonus earned in play, or nothing if it would win the match."""
    return bonus if score + bonus < rules.target else 0


def flourish(tile: Tile, ends: Collection[int]) -> Scored | None:
    """Return the name for going out with that tile on those ends, if it has one."""
    if len(ends) == 2 and not tile.is_double and set(ends) == set(tile):
        return Scored.CAPICUA
    return Scored.CHUCHAZO if tile == DOUBLE_BLANK else None


def was_tied(results: Sequence[HandResult]) -> bool:
    """Say whether the latest of these hands was a tie."""
    return bool(results) and results[-1].winner is None


def settle(rules: Rules, loads: Sequence[Load], scores: Scores, finish: Finish) -> HandEnded:
    """Score a hand that someone went out of or that is blocked, be it real or imagined."""
    went_out = next((seat for seat, load in enumerate(loads) if load.tiles == 0), None)
    blocked = went_out is None
    seat = _taker_of_block(rules, loads, finish) if blocked else went_out
    if seat is None:
        return HandEnded(winner=None, went_out=None, award=0, wiped=False)

    sides = rules.sides(len(loads))
    winner = seat % len(sides)
    on_zero = scores[winner] == 0
    if rules.wipes and on_zero and scores.count(0) == 1:
        return HandEnded(winner, went_out, award=0, wiped=True, seat=seat)

    if rules.award is Award.SIX_LOVE:
        items = _six_love_items(finish)
    else:
        items = _pip_items(rules, loads, sides[winner], blocked)
    if rules.bonus:
        items += _bonus_items(rules, finish, blocked)
    award = sum(item.points for item in items)
    if on_zero and 0 < award < rules.first_score:
        items.append(Item(Scored.TOO_FEW, -award))
        award = 0
    return HandEnded(winner, went_out, award, wiped=False, items=tuple(items), seat=seat)


def awarded(scores: Scores, end: HandEnded) -> Scores:
    """Return the scores once a hand's award is added to them, or they are wiped."""
    if end.wiped:
        return (0,) * len(scores)
    return scores if end.winner is None else credited(scores, end.winner, end.award)


def credited(scores: Scores, side: int, points: int) -> Scores:
    """Return the scores with points added to one side's."""
    return (*scores[:side], scores[side] + points, *scores[side + 1 :])


def block_rivals(rules: Rules, players: int, locker: int) -> tuple[tuple[int, ...], ...]:
    """Return the groups of seats whose counts are compared in a blocked hand."""
    if rules.blocked_in_force is Blocked.LOCKER_OR_NEXT:
        return (locker,), ((locker + 1) % players,)
    return rules.sides(players)


def _taker_of_block(rules: Rules, loads: Sequence[Load], finish: Finish) -> int | None:
    """Return the seat that takes a blocked hand, or None for a tie."""
    rule = rules.blocked_in_force
    rivals = block_rivals(rules, len(loads), finish.last_to_play)
    counts = [_block_count(rule, [loads[seat] for seat in seats]) for seats in rivals]
    lowest = min(counts)
    if counts.count(lowest) > 1:
        return finish.leader if rules.leader_takes_ties else None
    takers = rivals[counts.index(lowest)]
    return min(takers, key=lambda seat: loads[seat].pips)


def _block_count(rule: Blocked, loads: Sequence[Load]) -> tuple[int, ...]:
    """Return a side's count in a blocked hand, where the lowest takes it."""
    tile_counts, pip_counts = zip(*loads, strict=True)
    match rule:
        case Blocked.FEWEST_PIPS | Blocked.LOCKER_OR_NEXT:
            return (sum(pip_counts),)
        case Blocked.FEWEST_TILES:
            return (sum(tile_counts), sum(pip_counts))
        case Blocked.LIGHTEST_HAND:
            return (min(pip_counts),)


def _six_love_items(finish: Finish) -> list[Item]:
    items = [Item(Scored.HAND, 1)]
    if finish.after_tie:
        items.append(Item(Scored.AFTER_TIE, 1))
    return items


def _pip_items(
    rules: Rules, loads: Sequence[Load], winners: Sequence[int], blocked: bool
) -> list[Item]:
    items = [
        Item(Scored.PIPS, load.pips)
        for seat, load in enumerate(loads)
        if load.tiles > 0
        if seat not in winners or rules.award is Award.ALL_HANDS
    ]
    if rules.award is Award.OPPONENTS_LESS_OWN and blocked:
        items.append(Item(Scored.OWN_PIPS, -sum(loads[seat].pips for seat in winners)))
    if rules.award is Award.NEAREST_FIVE:
        total = sum(item.points for item in items)
        if change := _rounded(total, rules) - total:
            items.append(Item(Scored.ROUNDING, change))
    return items


def _rounded(total: int, rules: Rules) -> int:
    match rules.rounding:
        case "nearest":
            return 5 * round(total / 5)
        case "down":
            return total - total % 5
        case "none":
            return total


def _bonus_items(rules: Rules, finish: Finish, blocked: bool) -> Iterator[Item]:
    if Scored.EARLY_HAND in rules.bonuses and finish.hand_number in _EARLY_HAND_BONUSES:
        yield Item(Scored.EARLY_HAND, _EARLY_HAND_BONUSES[finish.hand_number])
    ending = Scored.TRANQUE if blocked else finish.flourish
    if ending and rules.pays(ending):
        yield Item(ending, rules.pays(ending))


def forced_lead(hands: Sequence[Tiles]) -> tuple[int, Tile]:
    """Return the seat that must open a hand, and the tile that it must open with."""
    holders = {tile: seat for seat, hand in enumerate(hands) for tile in hand}
    lead = max(holders, key=lead_rank)
    return holders[lead], lead


def lead_rank(tile: Tile) -> tuple[bool, int, int]:
    """Rank tiles for a forced lead: doubles first, then by pips, then by the higher half."""
    return tile.is_double, tile.pips, tile.high


def next_leader(rules: Rules, last: HandResult) -> int | None:
    """Return the seat that leads any tile after that hand, or None for a forced lead."""
    players = len(last.hands)
    winners = () if last.winner is None else rules.sides(players)[last.winner]
    after_the_leader = (last.leader + 1) % players
    match rules.lead_in_force:
        case Lead.FORCED:
            return None
        case Lead.WHO_WENT_OUT:
            return last.went_out
        case Lead.ROTATING:
            return after_the_leader
        case Lead.LAST_TO_PLAY:
            if not winners:
                return last.leader
            if last.last_to_play in winners:
                return last.last_to_play
            return (last.last_to_play + 1) % players
        case Lead.WINNER:
            return _winning_seat(last, winners) if winners and not last.wiped else None
        case Lead.WINNER_OR_NEXT:
            return _winning_seat(last, winners) if winners else after_the_leader


def _winning_seat(result: HandResult, winners: Sequence[int]) -> int:
    if result.seat is not None:
        return result.seat
    # Release 1.0.0 stored only the side.
    if result.went_out is not None:
        return result.went_out
    return min(winners, key=lambda seat: pips(result.hands[seat]))
