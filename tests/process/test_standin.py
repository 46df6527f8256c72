"""The stand-in must be able to say no, or nothing measured against it counts."""

from collections.abc import AsyncIterator

import aiohttp
import pytest

from tests.standin import limits
from tests.standin.server import TOKEN, StandIn
from tests.standin.world import DEADLINE, TOKEN_LIFE, Refusal


@pytest.fixture
async def http(discord: StandIn) -> AsyncIterator[aiohttp.ClientSession]:
    api = discord.settings["DOMINOES_API_URL"] + "/"
    async with aiohttp.ClientSession(api, headers={"Authorization": f"Bot {TOKEN}"}) as session:
        yield session


async def code(response: aiohttp.ClientResponse) -> int | None:
    return (await response.json()).get("code")


async def test_a_response_is_taken_once_and_only_in_time(
    discord: StandIn, http: aiohttp.ClientSession
):
    prompt, late = [await discord.command(discord.channel(), 7, "hand") for _ in range(2)]
    late.created -= DEADLINE + 1

    codes = [
        await code(await http.post(f"interactions/1/{each.token}/callback", json={"type": 4}))
        for each in (prompt, prompt, late)
    ]

    assert codes == [None, 40060, 10062]


async def test_only_a_live_token_reaches_a_private_message(
    discord: StandIn, http: aiohttp.ClientSession
):
    event = await discord.command(discord.channel(), 7, "hand")
    event.respond(4, {"flags": 64}, [])
    by_token = f"webhooks/1/{event.token}/messages/@original"
    by_channel = f"channels/{event.channel.id}/messages/{event.original.id}"

    assert await code(await http.patch(by_token, json={})) is None
    assert await code(await http.patch(by_channel, json={})) == 10008
    event.created -= TOKEN_LIFE
    assert await code(await http.patch(by_token, json={})) == 50027


def test_the_rate_limits_refuse_one_request_too_many(monkeypatch: pytest.MonkeyPatch):
    monkeypatch.setattr(limits.time, "monotonic", lambda: 1000)
    counted = limits.Limits()
    for _ in range(50):
        counted.spend_global()
    for _ in range(5):
        headers = counted.spend("edit", 1, *limits.CHANNEL)

    with pytest.raises(Refusal) as everywhere:
        counted.spend_global()
    with pytest.raises(Refusal) as here:
        counted.spend("edit", 1, *limits.CHANNEL)

    assert headers["X-RateLimit-Remaining"] == "0"
    assert (everywhere.value.body["global"], everywhere.value.body["retry_after"]) == (True, 1)
    assert (here.value.body["global"], here.value.body["retry_after"]) == (False, 5)
