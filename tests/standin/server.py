"""The stand-in as a test sees it: a Discord in which people type commands and click buttons."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from random import Random
from typing import Self

from aiohttp import web

from tests.standin import limits, payloads
from tests.standin.faults import Ban, Call, Trap
from tests.standin.gateway import Gateway
from tests.standin.rest import Rest
from tests.standin.world import TEXT, Channel, Interaction, Json, Message, Refusal

TOKEN = "stand-in.bot-token.not-a-real-one"


def server_id(number: int) -> int:
    """The id of the nth server, which falls to shard n modulo the shard count."""
    return ((1 << 36) + number) << 22


class StandIn:
    def __init__(self, latency: float = 0, limited: bool = False) -> None:
        """`latency` is the mean round trip in seconds; `limited` enforces the rate limits."""
        self._latency = latency
        self._jitter = Random(0)
        self._servers: dict[int, list[Channel]] = defaultdict(list)
        self.gateway = Gateway(TOKEN, self._servers)
        self.rest = Rest(TOKEN, self._travel, limited)

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=10 << 20)
        app.add_routes([web.get("/", self.gateway.serve), *self.rest.routes()])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        address = f"127.0.0.1:{self.port}"
        self.rest.gateway_url = f"ws://{address}"
        self.settings = {
            "DISCORD_TOKEN": TOKEN,
            "DOMINOES_API_URL": f"http://{address}/api/v10",
            "DOMINOES_GATEWAY_URL": self.rest.gateway_url,
        }
        return self

    async def __aexit__(self, *_: object) -> None:
        for trap in self.rest.traps:
            trap.fail()
        await self._runner.cleanup()

    def channel(self, server: int = 0) -> Channel:
        """A new channel. The bot learns of its server when it next connects."""
        channel = Channel(server_id(server))
        self._servers[channel.server_id].append(channel)
        self.rest.channels[channel.id] = channel
        return channel

    def chat(self, kind: int) -> Channel:
        """Where the bot is not: a friend's DM, a group DM, or a channel of another server."""
        channel = Channel(server_id(1000) if kind == TEXT else 0, type=kind, tokens_only=True)
        self.rest.channels[channel.id] = channel
        return channel

    async def command(
        self, channel: Channel, user: int, name: str, **options: str | int
    ) -> Interaction:
        data = payloads.command(name, **options)
        return await self._interact(Interaction(channel, user, None), data)

    async def click(self, message: Message, user: int, label: str) -> Interaction:
        assert message.viewer in (None, user), "nobody can click what they cannot see"
        assert label in message.enabled, f"{label} is not among {message.enabled}"
        button = next(button for button in message.buttons if button.get("label") == label)
        return await self.press(message, user, button["custom_id"])

    async def press(self, message: Message, user: int, custom_id: str) -> Interaction:
        data = {"component_type": 2, "custom_id": custom_id}
        return await self._interact(Interaction(message.channel, user, message), data)

    async def pick(self, message: Message, user: int, number: int) -> Interaction:
        """Choose an option of the message's first menu."""
        menu = next(i for row in message.components for i in row["components"] if i["type"] == 3)
        chosen = [menu["options"][number]["value"]]
        data = {"component_type": 3, "custom_id": menu["custom_id"], "values": chosen}
        return await self._interact(Interaction(message.channel, user, message), data)

    async def submit(self, message: Message, user: int, custom_id: str, words: str) -> Interaction:
        """Send in a form, with its one box inside a label."""
        label = {"type": 18, "component": {"type": 4, "custom_id": "text", "value": words}}
        data = {"custom_id": custom_id, "components": [label]}
        return await self._interact(Interaction(message.channel, user, message), data)

    def hold(self, matches: Callable[[Call], bool]) -> Trap:
        self.rest.traps.append(Trap(matches))
        return self.rest.traps[-1]

    def refuse(self, matches: Callable[[Call], object], status: int, code: int) -> None:
        self.rest.bans.append(Ban(matches, lambda: Refusal(status, code)))

    def rate_limit(self, matches: Callable[[Call], object], seconds: float) -> None:
        self.rest.bans.append(Ban(matches, lambda: limits.too_many(seconds, "shared", {})))

    async def _interact(self, event: Interaction, data: Json) -> Interaction:
        self.rest.interactions[event.token] = event
        payload = payloads.interaction(event, data)
        await self._travel()
        await self.gateway.dispatch(event.channel.server_id, "INTERACTION_CREATE", payload)
        return event

    async def _travel(self) -> None:
        """One way across the network. The jitter lets requests overtake each other."""
        if self._latency:
            await asyncio.sleep(self._latency / 2 * self._jitter.uniform(0.5, 1.5))
