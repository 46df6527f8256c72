"""What has happened in a hand of a hub game, in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from dominoes_bot.games.words import drew_and_played, holding, tiles_text
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _, all_of, ngettext
from dominoes_bot.ui.screen import dotted, lines
from dominoes_engine import Tile
from dominoes_engine.hub import (
    MEXICAN,
    Draw,
    Feet,
    HandResult,
    Move,
    Pass,
    Play,
    PublicView,
    SeatView,
    Trains,
    Turn,
)

Names = Sequence[str]

_TOLD = 3  # the most turns with a play; the picture marks the rest


def news(public: PublicView, info: TableInfo, own: SeatView | None = None) -> str:
    """What has just happened: since the reader's own tap, or for the channel in the last round."""
    me, newest = own.seat if own else None, len(public.turns) + bool(public.reveal)
    runs = [list(run) for _seat, run in groupby(public.turns, lambda turn: turn.seat)]
    runs = runs[-len(info.names) :]
    recent = range(len(public.turns) - sum(map(len, runs)), len(public.turns))
    late = {public.turns[n].seat for n in recent if newest - n in info.late}
    turn = next((n for n, run in enumerate(runs) if run[0].seat == me), None)
    if own is None or turn is None:
        return " ".join(_others(public, info.names, runs, me, late))
    tapped = me not in late and isinstance(runs[turn][0].move, Play)
    before = [] if tapped else runs[:turn]  # which they saw as they chose
    return " ".join(
        [
            *_others(public, info.names, before, me, late),
            *_own(public, own, me in late),
            *_others(public, info.names, runs[turn + 1 :], me, late),
        ]
    )


def _others(
    public: PublicView, names: Names, runs: Sequence[list[Turn]], me: int | None, late: set[int]
) -> Iterator[str]:
    for run in [run for run in runs if _played(run)][-_TOLD:]:
        seat = run[0].seat
        facts = {"name": names[seat], "tile": laid(public, names, _played(run), seat, me)}
        if seat in late:
            yield _("⏱ {name} ran out of time, so {tile} was played for them.", **facts)
        else:
            yield _("{name} played {tile}.", **facts)
    if passed := [names[run[0].seat] for run in runs if run[-1].move == Pass()]:
        yield ngettext("{names} passed.", "{names} passed.", len(passed), names=all_of(passed))


def _played(turns: Sequence[Turn]) -> list[Play]:
    return [turn.move for turn in turns if isinstance(turn.move, Play)]


def _own(public: PublicView, own: SeatView, late: bool) -> Iterator[str]:
    """All that was done for the seat since it last chose, which can be several turns."""
    moves = [turn.move for turn in public.turns if turn.seat == own.seat]
    before = [None, *moves]
    chose = [n for n, move in enumerate(moves) if isinstance(move, Play) and before[n] != Draw()]
    since, played = moves[chose[-1] + 1 :] if chose else moves, _played_tiles(moves)
    if late and played:
        yield _("⏱ Your time ran out, so {tile} was played for you.", tile=played[-1])
    elif chose and not since and public.turns[-1].seat == own.seat:
        yield _("You played {tile}.", tile=played[-1])
    drew, fitted = since.count(Draw()), _played_tiles(since)
    if drew and fitted == [own.drawn[-1]]:
        yield drew_and_played(own.drawn[-drew:])
    elif drew:
        yield _("You drew {tiles}.", tiles=all_of(own.drawn[-drew:]))
        yield from [_("You played {tile}.", tile=all_of(fitted))] if fitted else ()
    if since[-1:] == [Pass()]:
        passes = since.count(Pass())
        yield _("You had to pass {n} times.", n=passes) if passes > 1 else _("You had to pass.")


def _played_tiles(moves: Sequence[Move]) -> list[Tile]:
    return [move.tile for move in moves if isinstance(move, Play)]


def laid(public: PublicView, names: Names, plays: Sequence[Play], by: int, me: int | None) -> str:
    """Tiles, and the train that they went on unless it is another player's own."""
    tiles, layout = all_of(play.tile for play in plays), public.layout
    if not isinstance(layout, Trains):
        return tiles
    owner = layout.names.index(plays[-1].end)
    if owner == me:
        return _("{tiles} on your train", tiles=tiles)
    if plays[-1].end == MEXICAN:
        return _("{tiles} on the Mexican", tiles=tiles)
    return tiles if owner == by else _("{tiles} on {name}'s train", tiles=tiles, name=names[owner])


def demand(public: PublicView) -> str | None:
    """What must be played next, if the choice is not free."""
    layout = public.layout
    if isinstance(layout, Trains):
        is_open = layout.open_double is not None and not public.reveal
        return _("The {tile} must be covered.", tile=layout.tiles[-1]) if is_open else None
    double = Tile(layout.foot, layout.foot)
    if layout.stranded and not (public.reveal and public.reveal.went_out is not None):
        return _(
            "🔒 Too few tiles are left for the toes of {tile}, so the boneyard is drawn out and the"
            " hand blocks.",
            tile=double,
        )
    if not layout.owed or public.reveal:
        return None
    return ngettext(
        "The {tile} needs {n} more toe.",
        "The {tile} needs {n} more toes.",
        layout.owed,
        tile=double,
    )


def moment(result: HandResult) -> str:
    return _("Blocked") if result.went_out is None else _("Domino!")


def progress(public: PublicView, hand: int) -> str:
    return _("hand {number} of {count}", number=hand, count=public.rules.rounds)


def reveal(public: PublicView, names: Names, result: HandResult) -> str:
    out = result.went_out
    ending = _("Nobody can play.") if out is None else _("{name} went out.", name=names[out])
    held = (
        f"{name}: {tiles_text(tiles)} = {points}"
        for name, tiles, points in zip(names, result.hands, result.points, strict=True)
        if tiles
    )
    return lines(f"{moment(result)} {ending}", *held, _totals(names, result.scores))


def described(public: PublicView, names: Names) -> str:
    """All that the picture shows, for someone who cannot see it."""
    layout = public.layout
    held = holding(names, public.tile_counts)
    return lines(
        " ".join(_trains(layout, names)) if isinstance(layout, Trains) else _ends(layout),
        dotted([*held, _("Boneyard {count}", count=public.boneyard)]),
        _totals(names, public.scores),
    )


def _trains(layout: Trains, names: Names) -> Iterator[str]:
    for seat, name in enumerate(names):
        facts = {"name": name, "number": layout.tip(seat)}
        if seat in layout.marked:
            yield _("{name}'s train ends in {number}, and is marked.", **facts)
        else:
            yield _("{name}'s train ends in {number}.", **facts)
    yield _("The Mexican train ends in {number}.", number=layout.tip(len(names)))


def _ends(layout: Feet) -> str | None:
    ends = ", ".join(map(str, sorted(tip.outer for tip in layout.tips)))
    return _("Open ends: {ends}.", ends=ends) if ends else None


def _totals(names: Names, scores: Sequence[int]) -> str:
    each = (f"{name} {score}" for name, score in zip(names, scores, strict=True))
    return _("Totals, lowest wins: {scores}.", scores=", ".join(each))
