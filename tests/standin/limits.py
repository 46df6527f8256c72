"""Discord's rate limits, with the headers that it sends."""

import math
import time
from collections import deque

from tests.standin.world import Refusal

GLOBAL = 50  # a second, counted over any second: stricter than Discord's fixed windows
CHANNEL = 5, 5.0  # requests to one route in one channel, and in how many seconds
TOKEN = 5, 2.0  # likewise, by one interaction's token


class Limits:
    def __init__(self) -> None:
        self.global_refusals = 0
        self._recent: deque[float] = deque(maxlen=GLOBAL)
        self._windows: dict[tuple[str, int], tuple[float, int]] = {}

    def spend_global(self) -> None:
        now = time.monotonic()
        if len(self._recent) == GLOBAL and (wait := self._recent[0] + 1 - now) > 0:
            self.global_refusals += 1
            raise too_many(wait, "global", {"X-RateLimit-Global": "true"})
        self._recent.append(now)

    def spend(self, bucket: str, owner: int, limit: int, period: float) -> dict[str, str]:
        """Count a request, and return the headers for its response."""
        now = time.monotonic()
        ends, used = self._windows.get((bucket, owner), (0, 0))
        if now >= ends:
            ends, used = now + period, 0
        self._windows[bucket, owner] = ends, used + 1
        headers = {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(0, limit - used - 1)),
            "X-RateLimit-Reset": f"{time.time() + ends - now:.3f}",
            "X-RateLimit-Reset-After": f"{ends - now:.3f}",
        }
        if used >= limit:
            raise too_many(ends - now, "user", headers)
        return headers


def too_many(wait: float, scope: str, headers: dict[str, str]) -> Refusal:
    # Without Via, discord.py takes a 429 for a ban by Cloudflare.
    more = {"Retry-After": str(math.ceil(wait)), "X-RateLimit-Scope": scope, "Via": "1.1 google"}
    return Refusal(429, 0, headers | more, retry_after=wait, **{"global": scope == "global"})
