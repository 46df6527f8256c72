"""What every forked process finds done already."""

import asyncio
import gc
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest  # in a fork, multiprocessing runs the top of the parent's script again
import typer
from PIL import Image

from dominoes_bot.app import Bot
from dominoes_bot.chat.commands import Translator
from dominoes_bot.chat.views import hand, table
from dominoes_bot.cli import app
from dominoes_bot.settings import Settings
from dominoes_bot.store import files
from dominoes_bot.tables import workers
from dominoes_bot.ui.language import Reader, reading
from tests import shortcuts
from tests.standin import stored
from tools import translations

for loaded_late in ("hosting.serving", "hosting.standby", "hosting.restoring"):
    import_module(f"dominoes_bot.{loaded_late}")

workers.NICENESS = 0  # or a busy machine would starve the searches
for_good = pytest.MonkeyPatch()
shortcuts.translate_commands_once(for_good)
shortcuts.read_options_once(for_good)
tree = translations.tree()
asyncio.run(tree.get_command("dominoes").get_translated_payload(tree, Translator()))


def draw_a_hand():
    """Fill the caches of letters and tiles."""
    match = stored.new_match()
    rng = Random(0)
    with reading(Reader()):
        while not match.game.results:
            table.board(match)
            hand.hand(match, seat=0)
            hand.hand(match, seat=1)
            match = stored.next_step(match, rng)


def rehearse_a_start():
    """Fill the caches of the libraries that a start goes through."""
    typer.main.get_command(app)
    with TemporaryDirectory() as folder:
        settings = Settings(_env_file=None, database=Path(folder, "dominoes.db"))
        stored.migrate(settings.database)
        asyncio.run(files.check(settings.database))
        Bot(settings)


draw_a_hand()
rehearse_a_start()
Image.preinit()  # loads the PNG writer, which the stamp's emoji needs
gc.freeze()
