import os
from functools import cache

import pytest
import typer.testing
from typer.testing import CliRunner

from dominoes_bot.cli import app
from tests import shortcuts

built_once = cache(typer.main.get_command)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run a command in an empty folder, with none of this machine's settings."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("DOMINOES_", "DISCORD_")):
            monkeypatch.delenv(name)
    # Nothing listens on the discard port, so no test can reach Discord by mistake.
    monkeypatch.setenv("DOMINOES_API_URL", "http://127.0.0.1:9/api/v10")
    monkeypatch.setenv("DOMINOES_GATEWAY_URL", "ws://127.0.0.1:9")
    shortcuts.run_sql_without_threads(monkeypatch)
    monkeypatch.setattr(typer.testing, "_get_command", built_once)
    return lambda *args, **options: CliRunner().invoke(app, list(map(str, args)), **options)
