"""What the stand-in remembers: channels, their messages, and interactions."""

import asyncio
import itertools
import re
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

EPHEMERAL = 64
DEADLINE = 3  # seconds for an interaction's first response
TOKEN_LIFE = 15 * 60
FOLLOW_UPS = 5  # for one interaction, where only tokens work
TEXT, DM, GROUP_DM, THREAD = 0, 1, 3, 11
PATIENCE = 60  # how long to wait for something that should happen, even on a busy machine

_DISCORD_EPOCH = 1_420_070_400_000
_serial = itertools.count()


def snowflake() -> int:
    return (int(time.time() * 1000) - _DISCORD_EPOCH) << 22 | next(_serial) % (1 << 22)


async def eventually(condition: Callable[[], Any]) -> Any:
    """Wait for something that gives no signal, such as a change in the database."""
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):
            await asyncio.sleep(0.05)
    return found


class Refusal(Exception):
    """An error response."""

    def __init__(self, status: int, code: int, headers: dict[str, str] | None = None, **more: Any):
        self.status = status
        self.headers = headers or {}
        self.body = {"code": code, "message": "Refused by the stand-in", **more}


@dataclass(eq=False, slots=True)
class Message:
    channel: "Channel"
    viewer: int | None  # the one person who sees it, if it is ephemeral
    id: int = field(default_factory=snowflake)
    content: str = ""
    embeds: list[Json] = field(default_factory=list)
    components: list[Json] = field(default_factory=list)
    uploads: list[int] = field(default_factory=list)  # checksums
    attachments: list[Json] = field(default_factory=list)  # their names and descriptions
    loading: bool = False
    written: float = 0  # when it was sent or last edited
    pinged: list[int] = field(default_factory=list)
    installer: int | None = None  # whose command it goes back to

    @property
    def buttons(self) -> list[Json]:
        return [item for row in self.components for item in row["components"] if item["type"] == 2]

    @property
    def enabled(self) -> list[str]:
        return [button.get("label", "") for button in self.buttons if not button.get("disabled")]

    @property
    def alts(self) -> list[str]:
        return [each.get("description", "") for each in self.attachments]

    @property
    def text(self) -> str:
        parts = [self.content]
        for embed in self.embeds:
            parts += [embed.get("title", ""), embed.get("description", "")]
            parts += [f"{each['name']}\n{each['value']}" for each in embed.get("fields", [])]
            parts.append(embed.get("footer", {}).get("text", ""))
        return "\n".join(filter(None, parts))

    @property
    def picture(self) -> int | None:
        """A checksum of the table that it shows, which is the same from every seat."""
        if not self.uploads:
            return None
        table = "".join(re.findall(r"Open ends.*|No tile has.*|Pile \d+", self.alts[0]))
        return zlib.crc32((table or self.alts[0]).encode())

    def ping(self, body: Json) -> None:
        allowed = map(int, body.get("allowed_mentions", {}).get("users", ()))
        self.pinged = [user for user in allowed if f"<@{user}>" in (body.get("content") or "")]

    def write(self, body: Json, uploads: list[int]) -> None:
        if "content" in body:
            self.content = body["content"] or ""
        if "embeds" in body:
            self.embeds = body["embeds"] or []
        if "components" in body:
            self.components = body["components"] or []
        self.uploads = uploads if "attachments" in body else self.uploads + uploads
        self.attachments = body.get("attachments") or []
        self.loading = False
        self.written = time.time()
        for watcher in self.channel.watchers:
            watcher(self)
        self.channel.changed.set()


@dataclass(eq=False, slots=True)
class Channel:
    server_id: int
    id: int = field(default_factory=snowflake)
    messages: dict[int, Message] = field(default_factory=dict)
    watchers: list[Callable[[Message], None]] = field(default_factory=list)
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    type: int = TEXT
    parent_id: int | None = None  # of a thread
    recipient: int | None = None  # of a DM with the bot
    tokens_only: bool = False  # the app is there as someone's own, so no channel call works
    forces_private: bool = False  # as when Use External Apps is off, or under slow mode
    commands_only: bool = False  # its server has installed the app's commands without the bot
    unnamed: bool = False  # its interactions lack `channel`, which Discord's docs allow

    def add(self, viewer: int | None) -> Message:
        message = Message(self, viewer)
        self.messages[message.id] = message
        return message

    async def until(self, condition: Callable[[], Any], timeout: float = PATIENCE) -> Any:
        async with asyncio.timeout(timeout):
            while not (found := condition()):
                self.changed.clear()
                await self.changed.wait()
        return found


@dataclass(eq=False, slots=True)
class Interaction:
    channel: Channel
    user: int
    clicked: Message | None
    id: int = field(default_factory=snowflake)
    created: float = field(default_factory=time.monotonic)
    response: int | None = None  # its type
    delay: float | None = None  # from the click to the response
    original: Message | None = None
    follow_ups: int = 0
    _responded: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def token(self) -> str:
        return f"interaction-token-{self.id}"

    @property
    def installer(self) -> int:
        """Anyone may press a button, but on the authority of whoever typed the command."""
        return (self.clicked and self.clicked.installer) or self.user

    @property
    def age(self) -> float:
        return time.monotonic() - self.created

    def respond(self, kind: int, body: Json, uploads: list[int]) -> None:
        if self.response:
            raise Refusal(400, 40060)
        if self.age > DEADLINE:
            raise Refusal(404, 10062)
        self.response, self.delay = kind, self.age
        if kind in (4, 5):  # a new message, now or after "thinking"
            self.original = self._new_message(body)
            self.original.loading = True
        elif kind in (6, 7):  # the clicked message, later or now
            self.original = self.clicked
        if kind in (4, 7):
            self.original.write(body, uploads)
        self._responded.set()

    def follow_up(self, body: Json, uploads: list[int]) -> Message:
        # After "thinking", the first follow-up is an edit and keeps that message's visibility.
        thinking = self.original and self.original.loading
        self.follow_ups += 1
        if self.channel.tokens_only and self.follow_ups > FOLLOW_UPS:
            raise Refusal(400, 40094)
        message = self.original if thinking else self._new_message(body)
        message.write(body, uploads)
        return message

    async def answered(self) -> bool:
        """Wait for the response for as long as Discord would."""
        try:
            async with asyncio.timeout(DEADLINE - self.age):
                await self._responded.wait()
        except TimeoutError:
            pass
        return self.response is not None

    def _new_message(self, body: Json) -> Message:
        private = body.get("flags", 0) & EPHEMERAL or self.channel.forces_private
        message = self.channel.add(self.user if private else None)
        message.installer = self.installer
        if not private:
            message.ping(body)
        return message
