"""The built wheel, away from the checkout, and the examples in the docs."""

import doctest
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from typer.main import get_command
from typer.testing import CliRunner

from dominoes_bot.cli import app

ROOT = Path(__file__).parents[1]

USE_EVERY_RESOURCE = """
from pathlib import Path
import dominoes_bot, dominoes_engine, dominoes_migrations
import asyncio
from dominoes_bot.games import KINDS
from dominoes_bot.store import files
from dominoes_bot.ui import language

for package in (dominoes_bot, dominoes_engine, dominoes_migrations):
    assert Path.cwd() in Path(package.__file__).parents, package.__file__
asyncio.run(files.prepare(Path("new.db")))
with language.reading(language.Reader("es")):
    card = KINDS["block"].view.illustration(KINDS["block"].standard)
print(card.title, card.picture.data[1:4])
"""


def test_the_wheel_holds_the_migrations_font_and_translations(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    ran = subprocess.run(
        [sys.executable, "-c", USE_EVERY_RESOURCE],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site"), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert ran.stdout.endswith("b'PNG'\n"), ran.stderr
    assert "Block dominoes" not in ran.stdout


def test_the_sdist_leaves_out_a_local_env_and_database(tmp_path):
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        (tmp_path / name).write_bytes((ROOT / name).read_bytes())
    for name in (".env", "dominoes.db"):
        (tmp_path / name).write_text("secret")
    shipped = {file.relative_path for file in SdistBuilder(str(tmp_path)).recurse_included_files()}
    assert "README.md" in shipped
    assert not shipped & {".env", "dominoes.db"}


def test_the_librarys_examples_run():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "library.md"), module_relative=False)
    assert tried
    assert not failed


def test_every_command_shows_its_help():
    for command in ([], *([name] for name in get_command(app).commands)):
        shown = CliRunner().invoke(app, [*command, "--help"], catch_exceptions=False)
        assert shown.exit_code == 0 and "Usage" in shown.output
