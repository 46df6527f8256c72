"""What a registration must have, and what its types keep apart."""

import re
from dataclasses import replace

import pytest
from mypy import api

from dominoes_bot.games import KINDS, RANKED
from dominoes_bot.model.kind import register
from dominoes_engine import house, hub, line

MISTAKES = """
from dominoes_bot.games.war.view import Options
from dominoes_bot.model.table import Table
from dominoes_bot.ui import actions
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.screen import Button

def mistakes(table: Table, info: TableInfo) -> None:
    table.kind.view.board(table.game.public(), info)
    table.kind.view.board(table.game.view(0), info)  # refused
    Button("Accept", actions.Accept(1))
    Button("Accept", "accept:1")  # refused
    Button("6|5", actions.Move(1, 2))  # refused
    Options(set=2)  # refused
"""


def test_mypy_refuses_a_seats_view_on_a_board_and_untyped_actions_and_options(tmp_path):
    (tmp_path / "mistakes.py").write_text(MISTAKES)
    report, _, _ = api.run([str(tmp_path / "mistakes.py")])
    refused = {int(line) for line in re.findall(r"mistakes.py:(\d+): error", report)}
    lines = MISTAKES.splitlines()
    assert refused == {n for n, line in enumerate(lines, 1) if line.endswith("# refused")}, report


WAR, DRAW = KINDS["war"], KINDS["draw"]


@pytest.mark.parametrize(
    ("kind", "parts", "lack"),
    [
        (WAR, {"computer": None}, "a `computer`"),
        (WAR, {"command": None}, "either `standings` or a `command`"),
        (DRAW, {"bests": WAR.bests}, "not both"),
        (WAR, {"archive": DRAW.archive}, "HandByHand"),
        (DRAW, {"standings": replace(DRAW.standings, offers={"jokers": [1]})}, "HouseRules"),
        (DRAW, {"standings": replace(DRAW.standings, offers={"hands": range(25)})}, "under 25"),
    ],
)
def test_parts_that_cannot_work_together_are_refused(kind, parts, lack):
    with pytest.raises(TypeError, match=f"{kind.key} needs .*{lack}"):
        register(replace(kind, **parts))


def test_every_game_of_the_engine_is_offered_and_its_house_rules_are_recorded():
    assert RANKED.keys() == line.GAMES.keys() | hub.GAMES.keys()
    offered = {rule for kind in RANKED.values() for rule in kind.standings.offers}
    assert offered | {"rounds"} == house.HOUSE_RULES.keys()
