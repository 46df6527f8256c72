"""Mistakes that mypy must refuse. `make lint` fails if any of these ignores is not needed."""

from dominoes_bot.games.war.view import Options
from dominoes_bot.model.table import Table
from dominoes_bot.ui import actions
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.screen import Button


def a_seats_view_on_a_board(table: Table, info: TableInfo) -> None:
    table.kind.view.board(table.game.public(), info)
    table.kind.view.board(table.game.view(0), info)  # type: ignore[arg-type]


def untyped_actions_and_options() -> None:
    Button("Accept", actions.Accept(1))
    Button("Accept", "accept:1")  # type: ignore[arg-type]
    Button("6|5", actions.Move(1, 2))  # type: ignore[call-arg]
    Options(set=2)  # type: ignore[call-arg]
