"""What decided the latest blocked hand of a line game: for its words, and for its picture."""

from collections.abc import Iterator
from typing import NamedTuple

from dominoes_bot.games.words import Names
from dominoes_bot.ui.language import N_, _, all_of, ngettext
from dominoes_engine.line import PublicView
from dominoes_engine.line.rules import Blocked
from dominoes_engine.line.scoring import block_rivals
from dominoes_engine.tiles import pips

_RULES = {
    Blocked.FEWEST_PIPS: N_("The fewest dots win."),
    Blocked.FEWEST_TILES: N_("The fewest tiles win, then the fewest dots."),
    Blocked.LIGHTEST_HAND: N_("The lightest single hand wins."),
    Blocked.LOCKER_OR_NEXT: N_("The lighter of whoever locked it and the next seat wins."),
}


class Count(NamedTuple):
    """A number that was compared with others, and whose it is."""

    seats: tuple[int, ...]
    number: int
    caption: str = ""  # a word to go under it in the picture


def explained(public: PublicView, names: Names) -> str:
    """Give the rule for a block, and the counts that it compared."""
    return " ".join(_sentences(public, names))


def _sentences(public: PublicView, names: Names) -> Iterator[str]:
    def listed(counts: list[Count]) -> str:
        return ", ".join(
            f"{all_of(names[seat] for seat in count.seats)} {count.number}" for count in counts
        )

    result = public.results[-1]
    rule = public.rules.blocked_in_force
    yield _(_RULES[rule])
    if rule is Blocked.LOCKER_OR_NEXT:
        yield _("{name} locked it.", name=names[result.last_to_play])
    if rule is Blocked.FEWEST_TILES:
        yield _("Tiles left: {counts}.", counts=listed(_tile_counts(public)))
    if pip_counts := _pip_counts(public):
        yield _("Dots left: {counts}.", counts=listed(pip_counts))
    if _went_to_the_leader(public):
        yield _("Level, so it goes to {name}, who started.", name=names[result.leader])


def deciding_counts(public: PublicView) -> list[Count]:
    """Return the numbers to draw large, which are those that the winner had the least of."""
    result = public.results[-1]
    rule = public.rules.blocked_in_force
    counts = _pip_counts(public) or _tile_counts(public)
    if _went_to_the_leader(public):
        return [
            count._replace(caption=_("side led"))
            if public.side_of(count.seats[0]) == result.winner
            else count
            for count in counts
        ]
    if rule is Blocked.LOCKER_OR_NEXT:
        locker, following = counts
        return [locker._replace(caption=_("locked it")), following._replace(caption=_("next seat"))]
    return counts


def _tile_counts(public: PublicView) -> list[Count]:
    hands = public.results[-1].hands
    counts = []
    for seats in public.sides:
        held = sum(len(hands[seat]) for seat in seats)
        counts.append(Count(seats, held, ngettext("tile", "tiles", held)))
    return counts


def _pip_counts(public: PublicView) -> list[Count]:
    """Return the pips that were compared. There are none if the number of tiles settled it."""
    result = public.results[-1]
    held = [pips(tiles) for tiles in result.hands]
    rivals = list(block_rivals(public.rules, public.players, result.last_to_play))
    match public.rules.blocked_in_force:
        case Blocked.LIGHTEST_HAND:
            rivals = [(min(seats, key=lambda seat: held[seat]),) for seats in rivals]
        case Blocked.FEWEST_TILES:
            tiles = _tile_counts(public)
            fewest = min(count.number for count in tiles)
            rivals = [count.seats for count in tiles if count.number == fewest]
            if len(rivals) == 1:
                return []
    totals = [sum(held[seat] for seat in seats) for seats in rivals]
    return [
        Count(seats, total, ngettext("dot", "dots", total))
        for seats, total in zip(rivals, totals, strict=True)
    ]


def _went_to_the_leader(public: PublicView) -> bool:
    if not public.rules.leader_takes_ties:
        return False
    one, other = _pip_counts(public)
    return one.number == other.number
