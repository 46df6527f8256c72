"""The bot's connections to Discord."""

from typing import Any

import aiohttp
from aiohttp.connector import Connection


class Connector(aiohttp.TCPConnector):
    """Sends an upload in one write. In aiohttp's eight, it costs a tenth of a move's CPU."""

    async def connect(self, req: aiohttp.ClientRequest, *a: Any, **k: Any) -> Connection:
        if isinstance(form := req.body, aiohttp.MultipartWriter):
            whole = aiohttp.BytesPayload(await form.as_bytes(), content_type=form.content_type)
            await req.update_body(whole)
        return await super().connect(req, *a, **k)
