"""The REST routes that the bot uses."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial

from aiohttp import web

from tests.standin import limits, payloads
from tests.standin.faults import Ban, Call, Trap
from tests.standin.world import (
    DM,
    THREAD,
    TOKEN_LIFE,
    Channel,
    Interaction,
    Json,
    Message,
    Refusal,
    snowflake,
)

Handler = Callable[[Call], object]


class Rest:
    def __init__(self, token: str, travel: Callable[[], Awaitable[None]], limited: bool) -> None:
        self.gateway_url = ""
        self.channels: dict[int, Channel] = {}
        self.inboxes: dict[int, Channel] = {}  # each person's DM with the bot
        self.closed_inboxes: set[int] = set()  # channels
        self.interactions: dict[str, Interaction] = {}  # by token
        self.commands: list[Json] = []
        self.installs = "01"  # to servers, and by people
        self.identifies_left = 1000  # today
        self.emojis: list[Json] = []
        self.traps: list[Trap] = []
        self.bans: list[Ban] = []
        self.served: Counter[tuple[str, int]] = Counter()  # by route and status
        self.received = 0  # bytes
        self.board_tokens_expire_at = 0.0  # a token from before then edits no public message
        self.limits = limits.Limits() if limited else None
        self._nonces: dict[str, Message] = {}
        self._token = token
        self._travel = travel

    def routes(self) -> list[web.RouteDef]:
        table: list[tuple[str, str, Handler]] = [
            ("GET", "/users/@me", self.me),
            ("POST", "/users/@me/channels", self.open_inbox),
            ("GET", "/oauth2/applications/@me", self.application),
            ("GET", "/gateway/bot", self.gateway),
            ("GET", "/applications/{app}/commands", self.list_commands),
            ("PUT", "/applications/{app}/commands", self.sync),
            ("GET", "/applications/{app}/emojis", self.list_emojis),
            ("POST", "/applications/{app}/emojis", self.add_emoji),
            ("PATCH", "/applications/{app}/emojis/{emoji}", self.rename_emoji),
            ("POST", "/interactions/{id}/{token}/callback", self.respond),
            ("POST", "/webhooks/{app}/{token}", self.follow_up),
            ("PATCH", "/webhooks/{app}/{token}/messages/{message}", self.edit_by_token),
            ("DELETE", "/webhooks/{app}/{token}/messages/{message}", self.delete_by_token),
            ("GET", "/channels/{channel}/messages", self.history),
            ("POST", "/channels/{channel}/messages", self.send),
            ("PATCH", "/channels/{channel}/messages/{message}", self.edit),
            ("DELETE", "/channels/{channel}/messages/{message}", self.delete),
            ("POST", "/channels/{channel}/threads", self.open_thread),
        ]
        return [
            web.route(method, f"/api/v10{path}", partial(self._serve, handler))
            for method, path, handler in table
        ]

    def me(self, call: Call) -> Json:
        return payloads.user(payloads.APPLICATION_ID)

    def inbox(self, user: int) -> Channel:
        if user not in self.inboxes:
            channel = self.inboxes[user] = Channel(0, type=DM, recipient=user)
            self.channels[channel.id] = channel
        return self.inboxes[user]

    def open_inbox(self, call: Call) -> Json:
        """This works even if the person takes no DMs. Only a message is refused."""
        return payloads.channel(self.inbox(int(call.body["recipient_id"])))

    def application(self, call: Call) -> Json:
        return payloads.application(self.installs)

    def gateway(self, call: Call) -> Json:
        starts = {
            "total": 1000,
            "remaining": self.identifies_left,
            "reset_after": 86_400_000,
            "max_concurrency": 1,
        }
        return {"url": self.gateway_url, "shards": 1, "session_start_limit": starts}

    def list_commands(self, call: Call) -> list[Json]:
        return self.commands

    def sync(self, call: Call) -> list[Json]:
        ids = {"id": "1", "application_id": str(payloads.APPLICATION_ID), "description": ""}
        self.commands = [ids | command for command in call.body]
        return self.commands

    def list_emojis(self, call: Call) -> Json:
        return {"items": self.emojis}

    def add_emoji(self, call: Call) -> Json:
        self.emojis.append({"id": str(snowflake()), "name": self._emoji_name(call)})
        return self.emojis[-1]

    def rename_emoji(self, call: Call) -> Json:
        call.emoji["name"] = self._emoji_name(call)
        return call.emoji

    def _emoji_name(self, call: Call) -> str:
        name = call.body["name"]
        is_taken = any(each["name"] == name for each in self.emojis)
        if is_taken or not re.fullmatch(r"\w{2,32}", name, re.ASCII):
            raise Refusal(400, 50035)
        return name

    def respond(self, call: Call) -> Json:
        call.interaction.respond(call.body["type"], call.body.get("data") or {}, call.uploads)
        return payloads.callback(call.interaction)

    def follow_up(self, call: Call) -> Json:
        return payloads.message(call.interaction.follow_up(call.body, call.uploads))

    def edit_by_token(self, call: Call) -> Json:
        return self.edit(call)

    def history(self, call: Call) -> list[Json]:
        public = [each for each in call.channel.messages.values() if not each.viewer]
        return [payloads.message(each) for each in reversed(public)][: int(call.query["limit"])]

    def send(self, call: Call) -> Json:
        """Discord answers a nonce that it has just seen with the message that had it."""
        if call.channel.id in self.closed_inboxes:
            raise Refusal(403, 50007)
        nonce = call.body.get("enforce_nonce") and call.body["nonce"]
        if nonce in self._nonces:
            return payloads.message(self._nonces[nonce])
        call.message = call.channel.add(viewer=None)
        call.message.ping(call.body)
        if nonce:
            self._nonces[nonce] = call.message
        return self.edit(call)

    def edit(self, call: Call) -> Json:
        call.message.write(call.body, call.uploads)
        return payloads.message(call.message)

    def delete_by_token(self, call: Call) -> None:
        self.delete(call)

    def delete(self, call: Call) -> None:
        call.channel.messages.pop(call.message.id, None)
        call.channel.changed.set()

    def open_thread(self, call: Call) -> Json:
        """Whoever watches a channel sees its threads too."""
        thread = Channel(call.channel.server_id, type=THREAD, parent_id=call.channel.id)
        thread.watchers, thread.changed = call.channel.watchers, call.channel.changed
        self.channels[thread.id] = thread
        return payloads.channel(thread)

    async def _serve(self, handler: Handler, request: web.Request) -> web.Response:
        try:
            raw = await request.read()
        except ConnectionError:  # the bot was killed in mid-sentence
            return web.Response(status=400)
        call = Call(handler.__name__, *_parse(raw), request.query)
        self.received += len(raw)
        await self._travel()
        try:
            headers = self._admit(call, request)
            for trap in (*self.bans, *self.traps):
                await trap.check(call)
            body = handler(call)
            status = 204 if body is None else 200
        except Refusal as refusal:
            status, headers, body = refusal.status, refusal.headers, refusal.body
        self.served[call.route, status] += 1
        # discord.py reads JSON only under this exact type, with no charset.
        sent = None if body is None else json.dumps(body).encode()
        await self._travel()
        return web.Response(
            status=status, headers=headers, body=sent, content_type=sent and "application/json"
        )

    def _admit(self, call: Call, request: web.Request) -> dict[str, str]:
        """Find what the request is about, or refuse it. Returns its rate-limit headers."""
        path = request.match_info
        if "token" in path:
            headers = self._admit_token(call, path["token"])
        else:
            headers = self._admit_bot(call, request)
        if "emoji" in path:
            (call.emoji,) = [each for each in self.emojis if each["id"] == path["emoji"]]
        if "message" in path:
            wanted = path["message"]
            message_id = call.interaction.original.id if wanted == "@original" else int(wanted)
            call.message = call.channel.messages.get(message_id)
            viewers = (None, call.interaction and call.interaction.user)
            if not call.message or call.message.viewer not in viewers:
                raise Refusal(404, 10008)
            is_old = call.interaction and call.interaction.created < self.board_tokens_expire_at
            if is_old and not call.message.viewer:
                raise Refusal(401, 50027)
        return headers

    def _admit_token(self, call: Call, token: str) -> dict[str, str]:
        call.interaction = event = self.interactions[token]
        call.channel = event.channel
        if call.route == "respond":
            call.message = event.clicked
            return {}
        if not event.response:
            raise Refusal(404, 10015)
        if event.age > TOKEN_LIFE:
            raise Refusal(401, 50027)
        return self.limits.spend("token", event.id, *limits.TOKEN) if self.limits else {}

    def _admit_bot(self, call: Call, request: web.Request) -> dict[str, str]:
        if request.headers.get("Authorization") != f"Bot {self._token}":
            raise Refusal(401, 0)
        if self.limits:
            self.limits.spend_global()
        if "channel" not in request.match_info:
            return {}
        call.channel = self.channels.get(int(request.match_info["channel"]))
        if not call.channel:
            raise Refusal(404, 10003)
        if call.channel.tokens_only:
            raise Refusal(403, 50001)
        if not self.limits:
            return {}
        return self.limits.spend(call.route, call.channel.id, *limits.CHANNEL)


def _parse(raw: bytes) -> tuple[Json, list[int]]:
    """aiohttp's own multipart reader would cost more than the bot under test spends on a move."""
    if not raw.startswith(b"--"):
        return json.loads(raw or "{}"), []
    body, uploads = {}, []
    for part in raw.split(raw[: raw.index(b"\r\n")])[1:-1]:
        head, _, content = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
        if b"filename=" in head:
            uploads.append(zlib.crc32(content))
        else:
            body = json.loads(content)
    return body, uploads
