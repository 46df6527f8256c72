"""What every forked process finds done already."""

import asyncio
import gc

import pytest  # in a fork, multiprocessing runs the top of the parent's script again

import dominoes_bot.cli
import dominoes_bot.hosting.serving  # noqa: F401
from dominoes_bot.chat.commands import Translator
from dominoes_bot.tables import workers
from tests import shortcuts
from tools import translations

workers.NICENESS = 0  # or a busy machine would starve the searches
shortcuts.translate_commands_once(pytest.MonkeyPatch())
tree = translations.tree()
asyncio.run(tree.get_command("dominoes").get_translated_payload(tree, Translator()))
gc.freeze()
