"""What every forked process finds done already."""

import asyncio
import gc
from importlib import import_module
from random import Random

import pytest  # in a fork, multiprocessing runs the top of the parent's script again
from PIL import Image

from dominoes_bot.chat.commands import Translator
from dominoes_bot.chat.views import hand, table
from dominoes_bot.tables import workers
from dominoes_bot.ui.language import Reader, reading
from tests import shortcuts
from tests.standin import stored
from tools import translations

for loaded_late in ("cli", "hosting.serving", "hosting.standby", "hosting.restoring"):
    import_module(f"dominoes_bot.{loaded_late}")

workers.NICENESS = 0  # or a busy machine would starve the searches
shortcuts.translate_commands_once(pytest.MonkeyPatch())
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


draw_a_hand()
Image.preinit()  # loads the PNG writer, which the stamp's emoji needs
gc.freeze()
