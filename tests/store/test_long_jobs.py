"""Leaderboards a page at a time, and long jobs that games can go on beside."""

import asyncio
from random import Random

import pytest

from dominoes_bot.features.daily.store import DailyStore
from dominoes_bot.features.standings.model import Ranking
from dominoes_bot.features.standings.store import Boards
from dominoes_bot.model.shards import Shards
from dominoes_bot.model.venue import Venue
from tests.postgres import on_both
from tests.standin import audit
from tests.standin.stored import add_matches, member, opened, resigned_match

pytestmark = on_both

CLUB, PLAYERS, MATCHES = 7, 35, 50
KEYS = {
    "wins": lambda row: (row.wins, -row.losses, row.points),
    "rating": lambda row: row.rating.shown,
    "points": lambda row: row.points,
    "streak": lambda row: (row.best_streak, row.streak),
}


def pairs(count, seed=0):
    rng, people = Random(seed), [member(0, number) for number in range(PLAYERS)]
    return [(CLUB, *rng.sample(people, 2)) for _ in range(count)]


@pytest.fixture
async def path(address):
    everyone = [(CLUB, member(0, n), member(0, n + 1)) for n in range(PLAYERS - 1)]
    await add_matches(address, [*everyone, *pairs(MATCHES - len(everyone))], 4, resigned_match)
    return address


async def test_pages_and_own_places_agree_with_a_full_sort(path):
    async with opened(path) as store:
        for by in KEYS:
            read, ranking = Boards(store.database).leaderboard, Ranking(by, "draw")
            rows = [row for page in range(4) for row in (await read(CLUB, 0, ranking, page)).rows]
            scores = list(map(KEYS[by], rows))
            assert len({row.person for row in rows}) == PLAYERS
            assert scores == sorted(scores, reverse=True)
            assert [row.place for row in rows] == [scores.index(each) + 1 for each in scores]
            for row in rows[::5]:
                assert (await read(CLUB, row.person.user_id, ranking, 0)).own == row


async def test_a_recount_puts_all_right_though_matches_end_while_it_runs(path, monkeypatch):
    monkeypatch.setattr("dominoes_bot.store.recounting.AT_ONCE", 3)
    audit.ask(path, "UPDATE standings SET wins = wins + 3")
    audit.ask(path, "UPDATE ratings SET mu = 900")
    audit.ask(path, "UPDATE results SET rating = 0")
    async with opened(path) as store:
        recounting = asyncio.create_task(store.recounts.everything())
        for seed in range(3):
            await add_matches(path, pairs(2, seed), 1, resigned_match)
        assert await recounting > MATCHES
        beside_play = audit.standings(path)
        assert await store.recounts.everything() == MATCHES + 6
    assert audit.standings(path) == beside_play
    [(wins,)] = audit.ask(path, "SELECT sum(wins) FROM standings WHERE game = '' AND month = ''")
    assert wins == MATCHES + 6


async def test_erasure_outlasts_a_restart_and_spares_what_was_begun_since(address):
    path, loner = address, member(0, 0)
    alone = [(-loner.user_id, loner, None)]
    await add_matches(path, alone * 10, 2, resigned_match)
    async with opened(path) as store:
        await store.players.erase(loner.user_id)
        assert not await store.history.page([-loner.user_id], loner.user_id, 0, 10)
    await add_matches(path, alone, templates=1)
    async with opened(path) as store:
        await store.servers.erase_condemned()
    kept = [len(audit.ask(path, f"SELECT 1 FROM {name}")) for name in ("tables", "players")]
    assert kept == [1, 1]


async def test_a_private_chat_is_erased_after_half_a_year_unused(address):
    chat, own = Venue(-5, 5, tokens_only=True), Venue(-member(0, 0).user_id, 6)
    async with opened(address) as store:
        for venue in (chat, own):
            await DailyStore(store.database).list_here(venue, member(0, 0))
        for day, kept in ((1, 2), (170, 2), (182, 1)):
            await store.servers.sweep(Shards(), (), day * 86400)
            await store.servers.erase_condemned()
            assert len(audit.ask(address, "SELECT 1 FROM players")) == kept
