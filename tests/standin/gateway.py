"""The gateway: one web socket for each shard."""

import asyncio
import itertools
import json
import time
import zlib
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.standin import payloads
from tests.standin.world import PATIENCE, Channel, Json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class Session:
    def __init__(self, socket: web.WebSocketResponse, compressed: bool) -> None:
        self.socket = socket
        self.shard = (0, 1)
        self.beat = asyncio.Event()
        self._sequence = itertools.count(1)
        self._zlib = zlib.compressobj(1) if compressed else None

    def serves(self, server_id: int) -> bool:
        return (server_id >> 22) % self.shard[1] == self.shard[0]

    async def send(self, op: int, data: object = None, **more: object) -> None:
        text = json.dumps({"op": op, "d": data, **more})
        with suppress(ConnectionError):  # the bot may be killed at any moment
            if self._zlib:
                packed = self._zlib.compress(text.encode()) + self._zlib.flush(zlib.Z_SYNC_FLUSH)
                await self.socket.send_bytes(packed)
            else:
                await self.socket.send_str(text)

    async def dispatch(self, event: str, data: Json) -> None:
        await self.send(DISPATCH, data, t=event, s=next(self._sequence))


class Gateway:
    def __init__(self, token: str, servers: dict[int, list[Channel]]) -> None:
        self.sessions: list[Session] = []
        self.identifies = 0
        self.identified_at: list[float] = []
        self.opened_at: list[float] = []  # each connection
        self.close_code: int | None = None  # set to turn every shard away
        self.silent = False  # as a connection is that has died without closing
        self._token = token
        self._servers = servers

    async def dispatch(self, server_id: int, event: str, data: Json) -> None:
        """As on Discord, an event for a shard that is not connected is lost."""
        for session in self.sessions:
            if session.serves(server_id) and not self.silent:
                await session.dispatch(event, data)

    async def connected(self, shards: int) -> None:
        async with asyncio.timeout(PATIENCE):
            while len(self.sessions) != shards:
                await asyncio.sleep(0.005)

    async def all_heard(self) -> None:
        """Wait until the bot has read every event so far, by asking it for a heartbeat."""
        for session in list(self.sessions):
            session.beat.clear()
            await session.send(HEARTBEAT)
            await asyncio.wait_for(session.beat.wait(), PATIENCE)

    async def end_sessions(self) -> None:
        """Tell every shard that its session is over, and cannot be resumed."""
        for session in list(self.sessions):
            await session.send(INVALID_SESSION, False)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        self.opened_at.append(time.monotonic())
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        session = Session(socket, request.query.get("compress") == "zlib-stream")
        await session.send(HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                sent = frame.json()
                while self.silent:
                    await asyncio.sleep(0.05)
                if sent["op"] == HEARTBEAT:
                    session.beat.set()
                    await session.send(HEARTBEAT_ACK)
                elif sent["op"] == IDENTIFY:
                    await self._identify(session, sent["d"], f"ws://{request.host}")
                elif sent["op"] == RESUME:
                    await session.send(INVALID_SESSION, False)
        finally:
            if session in self.sessions:
                self.sessions.remove(session)
        return socket

    async def _identify(self, session: Session, data: Json, url: str) -> None:
        self.identifies += 1
        self.identified_at.append(time.monotonic())
        if code := self.close_code if data["token"] == self._token else 4004:
            await session.socket.close(code=code)
            return
        session.shard = tuple(data.get("shard", session.shard))
        own = list(filter(session.serves, self._servers))
        ready = {
            "user": payloads.user(payloads.APPLICATION_ID),
            "application": {"id": str(payloads.APPLICATION_ID), "flags": 0},
            "guilds": [{"id": str(server_id), "unavailable": True} for server_id in own],
            "session_id": str(self.identifies),
            "resume_gateway_url": url,
            "shard": session.shard,
        }
        await session.dispatch("READY", ready)
        for server_id in own:
            server = payloads.server(server_id, self._servers[server_id])
            await session.dispatch("GUILD_CREATE", server)
        self.sessions.append(session)
