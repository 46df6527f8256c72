"""How a feature registers, and what it is given to work with."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from dominoes_bot.chat.context import Opener
from dominoes_bot.chat.displays import Displays
from dominoes_bot.chat.routes import Routes
from dominoes_bot.chat.transport.channel import Channel
from dominoes_bot.chat.transport.server import Server
from dominoes_bot.model.shards import Shards
from dominoes_bot.store import Store
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.members import Members
from dominoes_bot.tables.service import Tables
from dominoes_bot.tables.workers import Workers
from dominoes_bot.tasks import Tasks


@dataclass(frozen=True)
class Parts:
    """The parts of the bot that a feature's service may use."""

    store: Store
    tables: Tables
    members: Members
    displays: Displays
    open_channel: Callable[[int], Channel]
    open_server: Callable[[int], Server]
    open_inbox: Callable[[int], Awaitable[int]]  # gives the channel of a user's DM with the bot
    wait_for_room: Callable[[], Awaitable[None]]  # waits until Discord can take more calls
    tasks: Tasks
    workers: Workers
    shards: Shards
    now: Callable[[], float]
    listeners: Sequence[Listener]  # every feature's service, this one's included


@dataclass(frozen=True)
class Feature:
    service: Callable[[Parts], Listener]  # holds its use cases, and hears the hooks
    routes: Sequence[Routes]
    opener: Opener | None = None
