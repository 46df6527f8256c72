"""Having a table's screens say how far it has got, for `hosting/witnesses.py` to read back."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from dominoes_bot.model.table import Table
from dominoes_bot.ui.screen import Progress, Screen

P = ParamSpec("P")
S = TypeVar("S", bound=Screen)


def with_progress(view: Callable[Concatenate[Table, P], S]) -> Callable[Concatenate[Table, P], S]:
    @wraps(view)
    def render(table: Table, /, *a: P.args, **k: P.kwargs) -> S:
        turn = table.turn + 1 if table.over else table.turn
        return replace(view(table, *a, **k), progress=Progress(table.id, turn))

    return render
