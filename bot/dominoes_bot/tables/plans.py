"""Moves that need no tap: those that a person has planned, and over days their only move."""

from dataclasses import replace
from typing import Any

from dominoes_bot.model.kind import Move
from dominoes_bot.model.table import Stage, Table
from dominoes_bot.tables.refusals import Refused, seated, too_late
from dominoes_bot.ui.game_view import Chain
from dominoes_bot.ui.language import _
from dominoes_engine.tiles import Tile, Tiles


def may_plan(table: Table, seat: int | None) -> bool:
    """One tile is worth queueing only while waiting for other people."""
    planning = table.kind.planning
    if not planning or table.stage is not Stage.PLAYING or table.game.needs_deal:
        return False
    if planning.is_one_tile and (len(table.manned) < 2 or seat in table.game.to_act):
        return False
    return seat in table.present


def standing(table: Table, seat: int) -> Chain:
    planning = table.kind.planning
    tiles = table.seats[seat].plan.tiles
    if not (planning and tiles and seat in table.present):
        return ()
    return planning.standing(table.game.view(seat), tiles)


def to_choose_from(table: Table, seat: int) -> Tiles | None:
    """Give the tiles that could come next in a plan, or None unless it is being laid out."""
    planning = table.kind.planning
    plan = table.seats[seat].plan
    if not (planning and plan.is_open and may_plan(table, seat)):
        return None
    return planning.could_follow(table.game.view(seat), plan.tiles)


def unasked_move(table: Table) -> tuple[int, Move] | None:
    planning = table.kind.planning
    if not planning or not table.game.to_act or table.game.to_act[0] not in table.present:
        return None
    (seat,) = table.game.to_act
    plan = table.seats[seat].plan
    if plan.is_followed and (move := planning.move(table.game.view(seat), plan.tiles)):
        return seat, move
    if planning.plays_only_moves and table.setup.is_slow and len(table.people) > 1:
        only, *others = table.game.moves(seat)
        return None if others else (seat, only)
    return None


def noted_as_unasked(table: Table, seat: int) -> Table:
    """A planned move was chosen. An only move was not, since they may not have seen their tiles."""
    plan = table.seats[seat].plan
    if plan.is_followed:
        table = table.with_seat(seat, moved=True, strikes=0)
    return _with_plan(table, seat, unasked=(*plan.unasked, table.events))


def after_own_move(table: Table, seat: int) -> Table:
    """A queued tile is for the next turn only."""
    planning = table.kind.planning
    has_queued = planning and planning.is_one_tile and table.seats[seat].plan.tiles
    return _with_plan(table, seat, tiles=(), is_followed=False) if has_queued else table


def open_plan(table: Table, now: float, user_id: int) -> Table:
    return _with_plan(table, _planner(table, user_id), is_open=True)


def close(table: Table, user_id: int, is_followed: bool | None) -> Table:
    """Go back to the hand. With None, whether the plan is followed stays as it was."""
    seat = seated(table, user_id)
    if is_followed is not None:
        table = _with_plan(table, _planner(table, user_id), is_followed=is_followed)
    return _with_plan(table, seat, is_open=False)


def add(table: Table, now: float, user_id: int, step: int, place: int) -> Table:
    """Add the tile that has this place among those that could follow."""
    seat = _planner(table, user_id)
    planning = table.kind.planning
    assert planning
    so_far = _tiles(standing(table, seat))
    choices = planning.could_follow(table.game.view(seat), so_far)
    if step != step_of(table, seat) or place not in range(len(choices)):
        raise too_late()
    if planning.is_one_tile:
        return _with_plan(table, seat, tiles=(choices[place],), is_followed=True, is_open=False)
    return _with_plan(table, seat, tiles=(*so_far, choices[place]))


def step_of(table: Table, seat: int) -> int:
    """Give a number that changes with the tiles that could be added, so a double tap adds one."""
    return table.turn * 100 + len(standing(table, seat))


def shorten(table: Table, now: float, user_id: int, length: int) -> Table:
    seat = _planner(table, user_id)
    kept = _tiles(standing(table, seat))[:length]
    is_followed = table.seats[seat].plan.is_followed and bool(kept)
    return _with_plan(table, seat, tiles=kept, is_followed=is_followed)


def take_suggestion(table: Table, now: float, user_id: int) -> Table:
    seat = _planner(table, user_id)
    assert table.kind.planning
    if not table.may_have_help:
        raise Refused(_("Hints are only for games against the computer."))
    suggested = table.kind.planning.suggest(table.game.view(seat))
    return _with_plan(replace(table, assisted=True), seat, tiles=suggested, is_open=True)


def _planner(table: Table, user_id: int) -> int:
    seat = seated(table, user_id)
    if not may_plan(table, seat):
        raise too_late()
    return seat


def _tiles(chain: Chain) -> Tiles:
    return tuple(Tile.of(*laid) for laid in chain)


def _with_plan(table: Table, seat: int, **changes: Any) -> Table:
    return table.with_seat(seat, plan=replace(table.seats[seat].plan, **changes))
