"""Prometheus metrics and a health check, served only when the operator asks."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.exposition import CONTENT_TYPE_LATEST, generate_latest


class Metrics:
    def __init__(self, tables: Callable[[], int], searches: Callable[[], int]) -> None:
        registry = CollectorRegistry()
        self.registry = registry
        ProcessCollector(registry=registry)
        Gauge("dominoes_live_tables", "Tables in memory", registry=registry).set_function(tables)
        Gauge("dominoes_searches", "Searches under way", registry=registry).set_function(searches)
        self.interactions = Counter(
            "dominoes_interactions", "Commands and clicks", registry=registry
        )
        self.errors = Counter("dominoes_errors", "Failed clicks", ["cause"], registry=registry)
        self.answer_seconds = Histogram(
            "dominoes_answer_seconds", "From a click to sending its answer", registry=registry
        )


@asynccontextmanager
async def serve(
    metrics: Metrics, problem: Callable[[], Awaitable[str | None]], host: str, port: int
) -> AsyncIterator[None]:
    async def scrape(_: web.Request) -> web.Response:
        body = generate_latest(metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def health(_: web.Request) -> web.Response:
        found = await problem()
        return web.Response(status=503 if found else 200, text=f"{found or 'ok'}\n")

    app = web.Application()
    app.add_routes([web.get("/metrics", scrape), web.get("/health", health)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
        yield
    finally:
        await runner.cleanup()
