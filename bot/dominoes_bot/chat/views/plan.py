"""Laying out a plan, or queueing a tile."""

from dominoes_bot.model.table import Table
from dominoes_bot.tables import plans
from dominoes_bot.ui import actions
from dominoes_bot.ui.game_view import Chain
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import MENU, ROW, Button, Menu, Option, Row, Style, in_rows, lines

_MOST_BUTTONS = 3 * ROW


def button(table: Table) -> Button:
    assert table.kind.planning
    return Button(_(table.kind.planning.label), actions.OpenPlan(table.id))


def summary(table: Table, seat: int) -> str | None:
    """Say, on the person's hand, what will be played for them."""
    chain = plans.standing(table, seat)
    if not chain or table.game.needs_deal:
        return None
    assert table.kind.planning
    if table.kind.planning.is_one_tile:
        return _("-# I will play {tile} for you, if it fits.", tile=_written(chain))
    if table.seats[seat].plan.is_followed:
        return _("-# I am playing your plan: {tiles}", tiles=_written(chain))
    return _("-# Your plan: {tiles}", tiles=_written(chain))


def instructions(table: Table, seat: int) -> str:
    assert table.kind.planning
    if table.kind.planning.is_one_tile:
        return _(
            "Pick a tile. On your next turn I will play it for you, if it fits in just one way."
        )
    chain = plans.standing(table, seat)
    if plans.to_choose_from(table, seat):
        task = _("Tap the tiles for your train, in order. Only you see them.")
    elif chain:
        task = _("No other tile of yours follows on.")
    else:
        task = _("None of your tiles fits your train just now.")
    return lines(
        _("**Your turn**") if seat in table.awaited else None,
        task,
        _("**Plan:** {tiles}", tiles=_written(chain)) if chain else None,
    )


def controls(table: Table, seat: int) -> list[Row]:
    assert table.kind.planning
    chain = plans.standing(table, seat)
    done = Button(_("Back"), actions.ClosePlan(table.id))
    clear = [Button(_("Clear"), actions.ShortenPlan(table.id, 0))] if chain else []
    if table.kind.planning.is_one_tile:
        return [*_tile_rows(table, seat), [*clear, done]]
    changes = clear
    if len(chain) > 1:
        changes = [Button(_("Take one off"), actions.ShortenPlan(table.id, len(chain) - 1)), *clear]
    if table.may_have_help:
        changes.append(Button(_("Hint"), actions.SuggestPlan(table.id, is_sure=table.assisted)))
    ways_out = [done]
    if chain:
        ways_out = [
            Button(_("Keep playing it for me"), actions.ClosePlan(table.id, True), Style.GO),
            Button(_("I'll play it"), actions.ClosePlan(table.id, False)),
        ]
    return [*_tile_rows(table, seat), *in_rows(changes), ways_out]


def _tile_rows(table: Table, seat: int) -> list[Row]:
    step = plans.step_of(table, seat)
    taps = [
        Button(str(tile), actions.AddToPlan(table.id, step, place), Style.MAIN)
        for place, tile in enumerate(plans.to_choose_from(table, seat) or ())
    ]
    if len(taps) <= _MOST_BUTTONS:
        return [*in_rows(taps)]
    return [
        Menu(f"{some[0].label} … {some[-1].label}", [Option(tap.label, tap.action) for tap in some])
        for some in in_rows(taps, MENU)
    ]


def _written(chain: Chain) -> str:
    return " → ".join(f"{inner}|{outer}" for inner, outer in chain)
