"""What has happened in a hand, in words."""

from collections.abc import Iterator
from itertools import groupby

from dominoes_bot.games.line.ending import Names, side_name
from dominoes_bot.games.words import drew_and_played
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import N_, _, all_of
from dominoes_engine.line import Draw, End, Line, Pass, Play, PublicView, SeatView, Turn
from dominoes_engine.tiles import Tiles

END_NAMES = {
    End.LEFT: N_("Left"),
    End.RIGHT: N_("Right"),
    End.TOP: N_("Top"),
    End.BOTTOM: N_("Bottom"),
}


def news(public: PublicView, info: TableInfo, own: SeatView | None = None) -> str:
    """What has just happened: since the reader's own turn, or for the channel in the last round."""
    newest = len(public.turns) + bool(public.reveal)
    numbered = ((turn, newest - n in info.late) for n, turn in enumerate(public.turns))
    runs = [list(run) for _seat, run in groupby(numbered, lambda each: each[0].seat)]
    told: list[str] = []
    for run in reversed(runs[-len(info.names) :]):
        turns, late = [turn for turn, _late in run], any(late for _turn, late in run)
        mine = own is not None and turns[0].seat == own.seat
        forced = run is runs[0] and public.forced_lead is not None
        plain = len(turns) == 1 and isinstance(turns[0].move, Play) and not (late or forced)
        if told and plain and (mine or (own is None and len(told) == len(info.names) - 1)):
            break
        name = info.names[turns[0].seat]
        said = (
            _own_turn(public, turns, own.drawn, late)
            if own and mine
            else _turn(public, turns, name, late)
        )
        told.append(f"{said} **{_scored(public, info, turns[-1])}**" if turns[-1].points else said)
        if mine and isinstance(turns[-1].move, Play):
            break
    if public.lead_given and len(runs) < 2:
        leader = public.turns[0].seat if public.turns else public.turn or 0
        names = {"name": info.names[leader - 2], "partner": info.names[leader]}
        told.append(_("{name} gave the lead to {partner}.", **names))
    return " ".join(reversed(told))


def _scored(public: PublicView, info: TableInfo, turn: Turn) -> str:
    if isinstance(turn.move, Pass):
        side = side_name(public, info.names, (turn.seat + 1) % len(public.sides))
        return _("Pase corrido: +{points} to {side}.", points=turn.points, side=side)
    return f"+{turn.points}" if public.rules.fives else _("Salida: +{points}.", points=turn.points)


def _turn(public: PublicView, turns: list[Turn], name: str, late: bool) -> str:
    move, drew = turns[-1].move, sum(isinstance(turn.move, Draw) for turn in turns)
    facts = {"name": name, "count": drew, "tile": move.tile if isinstance(move, Play) else None}
    if late:
        if isinstance(move, Play):
            return _("⏱ {name} ran out of time, so {tile} was played for them.", **facts)
        return _("⏱ {name} ran out of time, and had nothing to play.", **facts)
    if isinstance(move, Draw):
        return _("{name} drew {count}.", **facts)
    if isinstance(move, Pass):
        return (
            _("{name} drew {count}, then passed.", **facts)
            if drew
            else _("{name} passed.", **facts)
        )
    if drew:
        return _("{name} drew {count}, then played {tile}.", **facts)
    if move.end:
        return _("{name} played {tile}.", **facts)
    if not public.forced_lead:
        return _("{name} led {tile}.", **facts)
    if move.tile.is_double:
        return _("{name} led {tile}, the highest double.", **facts)
    return _("{name} led {tile}, the heaviest tile.", **facts)


def _own_turn(public: PublicView, turns: list[Turn], drawn: Tiles, late: bool) -> str:
    move, drew = turns[-1].move, sum(isinstance(turn.move, Draw) for turn in turns)
    if drew and isinstance(move, Play) and not late:  # what is played is always the last drawn
        return drew_and_played(drawn[-drew:])
    said = [_("You drew {tiles}.", tiles=all_of(drawn[-drew:]))] if drew else []
    if isinstance(move, Pass):
        said.append(_("You had to pass."))
    elif isinstance(move, Play) and late:
        said.append(_("⏱ Your time ran out, so {tile} was played for you.", tile=move.tile))
    elif isinstance(move, Play) and (move.end or not public.forced_lead):
        said.append(_("You played {tile}.", tile=move.tile))
    elif isinstance(move, Play) and move.tile.is_double:
        said.append(_("You led {tile}, the highest double.", tile=move.tile))
    elif isinstance(move, Play):
        said.append(_("You led {tile}, the heaviest tile.", tile=move.tile))
    return " ".join(said)


def warning(public: PublicView, names: Names) -> str | None:
    """A locked line costs the next player the whole boneyard, which swings the score."""
    if public.turn is None or not (public.rules.draws and public.boneyard and public.line.locked):
        return None
    return _(
        "🔒 The line is locked, so {name} must draw the whole boneyard ({count}).",
        name=names[public.turn],
        count=public.boneyard,
    )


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
