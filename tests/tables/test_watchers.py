"""A table needs no board. Here each seat is shown it in a place of its own, without Discord."""

import asyncio
import time
from math import inf

import pytest

from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.games import KINDS
from dominoes_bot.model.seat import Seat
from dominoes_bot.model.shards import Shards
from dominoes_bot.model.table import Pause
from dominoes_bot.model.venue import Venue
from dominoes_bot.tables import clocks, play, seating
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.live import Shared
from dominoes_bot.tables.service import Tables
from dominoes_bot.tables.watcher import Quiet
from dominoes_bot.tables.workers import Workers
from dominoes_bot.tasks import Tasks
from tests.standin.stored import member, opened

PEOPLE = [member(0, 0), member(0, 1)]


class Place:
    """One person's own view of a table, which catches up only when the test says so."""

    def __init__(self, tables, table_id, seat):
        self.tables, self.table_id, self.seat = tables, table_id, seat
        self.shown = None
        self.behind = self.closed = False

    def catch_up(self):
        live = self.tables.live_for(self.table_id)
        self.shown, self.behind = live.table, False
        live.watcher_caught_up()

    def show(self):
        self.behind = True

    def has_shown_turn(self, seat):
        return seat == self.seat and not self.behind

    def has_shown_end(self):
        return bool(self.shown and self.shown.over)

    def quiet(self, now):
        return None if self.behind else Quiet(is_current=True, next_ping=inf, stay_for=0)

    def close(self):
        self.closed = True


class Ended(Listener):
    def __init__(self):
        self.tables = asyncio.Queue()

    async def table_ended(self, table):
        self.tables.put_nowait(table)


async def always(*_):
    return True


@pytest.fixture
def ended():
    return Ended()


@pytest.fixture
async def tables(tmp_path, ended):
    async def a_place_for_each_seat(table):
        return [Place(tables, table.id, seat) for seat in table.people]

    tasks = Tasks(timers=True)
    async with opened(tmp_path / "dominoes.db") as store:
        for person in PEOPLE:  # or a forced move would set the table looking up their choices
            await store.players.recognise(1, person)
        shared = Shared(
            store=store,
            tasks=tasks,
            workers=Workers(),
            listeners=[ended],
            dealer=None,
            now=time.time,
            lost=lambda: 0,
            has_heard=always,
            wait_for_room=always,
            watchers_for=a_place_for_each_seat,
        )
        tables = Tables(shared, Shards())
        yield tables
        await tasks.stop(0)


async def duel(tables, clock):
    now = time.time()
    setup = ServerSettings().setup(KINDS["block"], clock)
    draft = seating.draft(Venue(1, 1), setup, PEOPLE[0], [Seat(PEOPLE[1], ready=True)], now)
    table = await tables.open_unasked(seating.announce(draft, now))
    return tables.live_for(table.id)


async def test_a_turn_is_timed_from_when_its_own_player_is_shown_it(tables):
    live = await duel(tables, clock=60)
    [mover] = live.table.awaited

    live.watchers[1 - mover].catch_up()
    assert live.table.times.seen is None

    live.watchers[mover].catch_up()
    assert clocks.deadline(live.table) == live.table.times.seen + 60


async def test_the_clocks_stay_stopped_until_every_place_is_out_of_trouble(tables):
    live = await duel(tables, clock=60)
    first, second = live.watchers
    live.trouble_began(Pause.OUTAGE, first)
    live.trouble_began(Pause.OUTAGE, second)

    live.trouble_ended(Pause.OUTAGE, first)
    assert live.table.times.pauses == {Pause.OUTAGE}

    live.trouble_ended(Pause.OUTAGE, second)
    assert not live.table.times.pauses


async def test_a_table_sleeps_only_once_every_place_has_caught_up(tables):
    live = await duel(tables, clock=0)
    first, second = live.watchers

    first.catch_up()
    await tables.sleeper.run()
    assert len(tables) == 1

    second.catch_up()
    await tables.sleeper.run()
    assert len(tables) == 0 and first.closed and second.closed

    woken = await tables.find(live.table.id)
    assert woken.state == live.table.state
    assert [place.seat for place in tables.live_for(woken.id).watchers] == [0, 1]


async def test_a_table_is_put_away_once_every_place_has_shown_its_end(tables, ended):
    live = await duel(tables, clock=60)
    first, second = live.watchers
    await tables.change(live.table.id, play.resign, PEOPLE[0].user_id)

    first.catch_up()
    assert len(tables) == 1 and ended.tables.empty()

    second.catch_up()
    assert len(tables) == 0
    assert (await ended.tables.get()).gave_up == 0
