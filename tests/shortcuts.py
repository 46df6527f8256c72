"""Work that the tests would otherwise repeat hundreds of times, to the same effect.

The tests in tests/process run the database's threads and full searches as the bot does.
"""

import asyncio
import multiprocessing.connection
import pickle
import sqlite3
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from types import SimpleNamespace

import aiosqlite
import simcord
from cachetools import LRUCache
from discord.app_commands import Command, commands
from zlib_ng import zlib_ng

from dominoes_bot.pictures.png import Strip
from dominoes_bot.tables import workers
from tests.standin.forking import FORKS

EFFORT = 0.1  # of a full search, as on a busy bot

_translated = {}
_in_english = {}
_options = {}
_strips = LRUCache(maxsize=4000)


def translate_commands_once(patch):
    """discord.py asks for every word in each of its 32 locales, twice at each start."""
    _remember_payloads(patch, Command.get_translated_payload, _translated)


def register_commands_in_english(patch):
    """SimCord's people type only English, and the translations are most of a registration."""

    async def untranslated(command, tree, translator):
        return command.to_dict(tree)

    _remember_payloads(patch, untranslated, _in_english)


def _remember_payloads(patch, make, known):
    async def remembered(command, tree, translator):
        name = command.qualified_name
        if name not in known:
            known[name] = await make(command, tree, translator)
        return known[name]

    patch.setattr(Command, "get_translated_payload", remembered)


def read_options_once(patch):
    """Each new bot would work out every command's options from its handler's signature."""
    read = commands._extract_parameters_from_callback

    def remembered(callback, names):
        handler = getattr(callback, "__wrapped__", callback)
        if handler not in _options:
            _options[handler] = read(callback, names)
        return _options[handler]

    patch.setattr(commands, "_extract_parameters_from_callback", remembered)


def compress_pictures_once(patch):
    """Most tests are dealt the same tiles, and so draw the same pictures."""
    compress = Strip.of

    def remembered(width, height, rows):
        key = width, height, zlib_ng.crc32(rows), zlib_ng.adler32(rows)
        if key not in _strips:
            _strips[key] = compress(width, height, rows)
        return _strips[key]

    patch.setattr(Strip, "of", remembered)


def read_messages_once(patch):
    """SimCord parses every message of a channel each time that someone looks at it."""
    read, known = simcord.builders.to_discord_message, {}

    def remembered(env, message):
        key, fields = (env.bot, message.id), vars(message)
        if key not in known or known[key][0] != fields:  # an edit replaces whole fields
            known[key] = dict(fields), read(env, message)
        return known[key][1]

    patch.setattr(simcord.builders, "to_discord_message", remembered)


def copy_payloads_quickly(patch):
    """SimCord copies each payload several times, and pickle does that in a quarter of the time."""
    patch.setattr(simcord.components, "deepcopy", _copied)
    patch.setattr(simcord.results, "deepcopy", _copied)
    for module in (simcord.gateway, simcord.http.router):
        patch.setattr(module, "copy", SimpleNamespace(deepcopy=_copied))


def _copied(value):
    return pickle.loads(pickle.dumps(value))


def run_sql_without_threads(patch):
    """Other tasks still get in between transactions, at moments that no scheduler chooses."""

    async def execute(connection, function, *args, **options):
        was_in_transaction = connection.in_transaction
        try:
            return function(*args, **options)
        finally:
            if not was_in_transaction:
                await asyncio.sleep(0)

    patch.setattr(aiosqlite.Connection, "_execute", execute)
    connect = partial(aiosqlite.connect, check_same_thread=False, factory=_Unsynced)
    patch.setattr(aiosqlite, "connect", connect)


class _Unsynced(sqlite3.Connection):
    """No simulated test cuts the power, so none need wait for the disk."""

    def executescript(self, script):
        return super().executescript(script.replace("synchronous=FULL", "synchronous=OFF"))


def search_lightly(patch):
    """Searches still go to real worker processes, but to forks, and with less effort."""
    think = workers.Workers.think

    def forked_pool(size, _context, *start):
        return ProcessPoolExecutor(size, FORKS, *start)

    def think_lightly(pool, search, fallback):
        return think(pool, partial(_lightly, search), fallback)

    patch.setattr(workers, "ProcessPoolExecutor", forked_pool)
    patch.setattr(workers.Workers, "think", think_lightly)
    # SimCord stops the clock, and polling a live worker would then never time out.
    patch.setattr(multiprocessing.connection, "time", SimpleNamespace(monotonic=time.perf_counter))
    patch.setattr(workers, "FULL_EFFORT", EFFORT)
    patch.setattr(workers, "NICENESS", 0)  # or the other tests would starve them


def _lightly(search, effort):
    return search(effort=min(effort, EFFORT))
