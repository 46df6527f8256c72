"""What the types of a registration keep apart."""

import re

from mypy import api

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
