"""What has happened in a hand, in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from dominoes_bot.ui.language import N_, _, all_of, any_of, ngettext
from dominoes_bot.ui.screen import lines
from dominoes_engine.line import Draw, End, HandResult, Line, Play, PublicView, Turn
from dominoes_engine.line.events import Scored
from dominoes_engine.line.rules import Blocked
from dominoes_engine.tiles import Tiles, pips

Names = Sequence[str]

# The letters are those on the picture's badges, in every language.
END_NAMES = {
    End.LEFT: N_("Left"),
    End.RIGHT: N_("Right"),
    End.TOP: N_("Top"),
    End.BOTTOM: N_("Bottom"),
}


def side_name(public: PublicView, names: Names, side: int) -> str:
    return all_of(names[seat] for seat in public.sides[side])


def tiles_text(tiles: Tiles) -> str:
    return ", ".join(map(str, tiles))


def suits(numbers: Sequence[int]) -> list[str]:
    return [_("{number}s", number=number) for number in numbers]


def recent(public: PublicView, names: Names) -> str:
    """The last few events: at least a full round, and early in a hand how the one before ended."""
    wanted = max(3, len(names))
    runs = [list(run) for _key, run in groupby(enumerate(public.turns), _run)]
    told = [_event(public, names, run) for run in runs[-wanted:]]
    if public.hand_number > 1 and len(told) <= wanted and not public.reveal:
        outcome = _outcome(public, names, public.results[-1])
        told.insert(0, _("Last hand: {outcome}", outcome=outcome))
    return lines(*told)


def _run(numbered: tuple[int, Turn]) -> tuple[int, int]:
    """One seat's draws in a row are told as one event."""
    number, turn = numbered
    return turn.seat, -1 if isinstance(turn.move, Draw) else number


def _event(public: PublicView, names: Names, run: list[tuple[int, Turn]]) -> str:
    turn = run[0][1]
    name = names[turn.seat]
    if isinstance(turn.move, Play):
        played = _play(public, name, turn.move)
        if turn.points:
            return _("{played} and **scored {points}**", played=played, points=turn.points)
        return played
    lacking = any_of(suits(turn.facing))
    if isinstance(turn.move, Draw):
        return _("{name} drew {count}: no {numbers}", name=name, count=len(run), numbers=lacking)
    return _("{name} passed: no {numbers}", name=name, numbers=lacking)


def _play(public: PublicView, name: str, play: Play) -> str:
    if play.end:
        return _("{name} played {tile}", name=name, tile=play.tile)
    if not public.forced_lead:
        return _("{name} led {tile}", name=name, tile=play.tile)
    if play.tile.is_double:
        return _("{name} led {tile}, the highest double", name=name, tile=play.tile)
    return _("{name} led {tile}, the heaviest tile (no doubles)", name=name, tile=play.tile)


def warning(public: PublicView, names: Names) -> str | None:
    """A locked line costs the next player the whole boneyard, which swings the score."""
    if public.turn is None or not (public.rules.draws and public.boneyard and public.line.locked):
        return None
    return _(
        "🔒 The line is locked, so {name} must draw the whole boneyard ({count}).",
        name=names[public.turn],
        count=public.boneyard,
    )


def reveal(public: PublicView, names: Names, result: HandResult) -> str:
    """Every hand turned over, and the arithmetic."""
    held = [
        f"{names[seat]}: {tiles_text(tiles)} = **{pips(tiles)}**"
        for seat, tiles in enumerate(result.hands)
        if tiles
    ]
    return lines(_ending(public, names, result), *held, _outcome(public, names, result, sums=True))


def _ending(public: PublicView, names: Names, result: HandResult) -> str:
    if result.went_out is not None:
        return _("**{name} went out.**", name=names[result.went_out])
    return {
        Blocked.FEWEST_PIPS: _("**Blocked.** The fewest pips win."),
        Blocked.FEWEST_TILES: _("**Blocked.** The fewest tiles win, then the fewest pips."),
        Blocked.LIGHTEST_HAND: _("**Blocked.** The lightest single hand wins."),
    }[public.rules.blocked]


def _outcome(public: PublicView, names: Names, result: HandResult, sums: bool = False) -> str:
    if result.winner is None:
        return _("A tie, so nobody scores.")
    side, size = side_name(public, names, result.winner), len(public.sides[result.winner])
    if result.wiped:
        return _("{side} won from zero, so the score goes back to 0–0.", side=side)
    points = f"{_sum(result) if sums else ''}**{result.award}**"
    return ngettext(
        "{side} scores {points}.", "{side} score {points}.", size, side=side, points=points
    )


def _sum(result: HandResult) -> str:
    """The working that leads up to the award, if there is any."""
    held = [points for scored, points in result.items if scored is Scored.PIPS]
    working, others = " + ".join(map(str, held)), dict(result.items)
    if Scored.OWN_PIPS in others:
        working += f" − {-others[Scored.OWN_PIPS]}"
    if Scored.ROUNDING in others:
        total = f"{working} = {sum(held)}" if len(held) > 1 else working
        return _("{total}, rounded to", total=total) + " "
    return "" if working in ("", str(result.award)) else f"{working} = "


def ends(public: PublicView) -> str:
    shown = ", ".join(f"{_(END_NAMES[end])} {number}" for end, number in public.line.ends.items())
    return _("Open ends: {ends}.", ends=shown) if shown else _("No tile has been played yet.")


def described(public: PublicView) -> str:
    """The table for someone who cannot see the picture."""
    return " ".join((ends(public), *_arms(public.line)))


def _arms(line: Line) -> Iterator[str]:
    if not line.laid:
        return
    left = [f"{laid.outer}|{laid.inner}" for laid in reversed(line.arm(End.LEFT))]
    right = [f"{laid.inner}|{laid.outer}" for laid in (line.laid[0], *line.arm(End.RIGHT))]
    yield _("From left to right: {tiles}.", tiles=", ".join(left + right))
    if line.spinner:
        yield _("The spinner is {tile}.", tile=line.spinner.tile)
    for end in (End.TOP, End.BOTTOM):
        if arm := line.arm(end):
            tiles = ", ".join(f"{laid.inner}|{laid.outer}" for laid in arm)
            yield f"{_(END_NAMES[end])}: {tiles}."
