"""One seat's side of a line game: the table, their tiles, and a button for each."""

from functools import partial

from dominoes_bot.games.line import board, story
from dominoes_bot.games.line.picture.hand import draw_hand
from dominoes_bot.ui.actions import Hint, ShowHand
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _, all_of, any_of, reader
from dominoes_bot.ui.screen import (
    ROW,
    Button,
    Card,
    Screen,
    Style,
    Tone,
    dotted,
    illustrated,
    in_rows,
    lines,
    paragraphs,
)
from dominoes_engine import Tile
from dominoes_engine.line import Draw, Move, Play, PublicView, SeatView
from dominoes_engine.line.moves import points_for

_MOST_TILE_BUTTONS = ROW * ROW - 2  # the rest are for Draw or Refresh, and Hint


def screen(view: SeatView, info: TableInfo, focus: int | None) -> Screen:
    public = view.public
    if info.over:
        return board.screen(public, info)
    summary = paragraphs(_summary(public, info), board.happenings(public, info))
    if public.reveal:
        return Screen(cards=[board.table_card(public, info, paragraphs(summary, info.status))])
    table = board.table_card(public, info, summary)
    moves = view.moves
    plays = [move for move in moves if isinstance(move, Play)]
    focused = view.hand[focus : focus + 1] if focus is not None else ()
    if ways := [play for play in plays if play.tile in focused]:
        prompt = _("**Which end for {tile}?**", tile=ways[0].tile)
        ends = [
            [Button(end_label(public, play), info.move(moves.index(play)), Style.MAIN)]
            for play in ways
        ]
        back = [Button(_("Back"), ShowHand(info.id))]
        return Screen(cards=[table, _tiles_card(view, prompt, ways)], rows=[*ends, back])
    opening = info.hints and public.hand_number == 1 and len(public.turns) <= len(info.names)
    warning = _("*A win with help stays off the leaderboard.*") if opening else None
    prompt = lines(info.status, _task(view, moves), warning)
    return Screen(cards=[table, _tiles_card(view, prompt, plays)], rows=_rows(view, info, moves))


def end_label(public: PublicView, play: Play) -> str:
    assert play.end
    after = public.line.place(play.tile, play.end)
    label = _(
        "{end} ({number}): leaves {numbers}",
        end=_(story.END_NAMES[play.end]),
        number=public.line.ends[play.end],
        numbers=all_of(after.ends.values()),
    )
    if not public.rules.fives:
        return label
    points = points_for(public.rules, after)
    worth = (
        _("scores {points}", points=points) if points else _("counts {count}", count=after.count)
    )
    return f"{label} · {worth}"


def _summary(public: PublicView, info: TableInfo) -> str:
    """Short, since the hand must fit a phone and the picture has the rest."""
    target = _("to {target}", target=public.rules.target)
    return dotted([*board.scores(public, info), target, board.count_of_ends(public)])


def _task(view: SeatView, moves: tuple[Move, ...]) -> str | None:
    numbers = any_of(sorted(view.public.line.numbers))
    if not moves:
        return None
    if Draw() in moves:
        return _("You have no {numbers}, so draw.", numbers=numbers)
    return _("Play a tile with {numbers}.", numbers=numbers) if numbers else _("Lead any tile.")


def _tiles_card(view: SeatView, prompt: str, plays: list[Play]) -> Card:
    on_turn = view.public.turn == view.seat
    playable = frozenset(play.tile for play in plays)
    alt = _("Your tiles: {tiles}.", tiles=story.tiles_text(view.hand))
    if playable:
        fitting = tuple(tile for tile in view.hand if tile in playable)
        alt += " " + _("You can play {tiles}.", tiles=any_of(fitting))
    draw = partial(draw_hand, view.hand, playable if on_turn else None)
    return illustrated(prompt, draw, alt, tone=Tone.YOUR_MOVE if on_turn else Tone.QUIET)


def _rows(view: SeatView, info: TableInfo, moves: tuple[Move, ...]) -> list[list[Button]]:
    tiles = [_tile_button(view, info, moves, tile) for tile in view.hand]
    if reader().text_mode and moves:
        tiles = [button for button in tiles if button.enabled]  # fewer to step through by ear
    # House rules can make a hand too big for one message; tiles that do not fit give way.
    for button in [button for button in tiles if not button.enabled]:
        if len(tiles) > _MOST_TILE_BUTTONS:
            tiles.remove(button)
    if Draw() in moves:
        controls = [Button(_("Draw"), info.move(0), Style.GO)]
    else:
        controls = [Button(_("Refresh"), ShowHand(info.id))]
    if info.hints:
        controls.append(Button(_("Hint"), Hint(info.id), enabled=len(moves) > 1))
    if len(tiles) > ROW * (ROW - 1):
        return [list(row) for row in in_rows(tiles + controls)]
    return [*map(list, in_rows(tiles)), controls]


def _tile_button(view: SeatView, info: TableInfo, moves: tuple[Move, ...], tile: Tile) -> Button:
    ways = [n for n, move in enumerate(moves) if isinstance(move, Play) and move.tile == tile]
    tap = info.move(ways[0]) if len(ways) == 1 else info.focus(view.hand.index(tile))
    return Button(str(tile), tap, Style.MAIN if ways else Style.PLAIN, bool(ways), tile)
