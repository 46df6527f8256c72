"""Holding the database to what the players saw and did."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

import psycopg

from dominoes_bot.games import KINDS
from dominoes_bot.store import logs, postgres, rows
from dominoes_bot.store.tables import QUEUES, SEATS
from dominoes_engine.line.events import Drew, Passed, Played
from tests.standin.party import TILE, Party, moves, tiles
from tests.standin.world import Interaction, Message

Held = frozenset[str]

_connections: dict[str, psycopg.Connection] = {}


class Witness(Party):
    """A party that remembers, match by match, every hand it was shown and tile it clicked."""

    def __init__(self, *args: object, **options: object) -> None:
        super().__init__(*args, **options)
        self.shown: dict[int, list[Held]] = {user: [] for user in self.users}
        self.clicked: dict[int, list[str]] = {user: [] for user in self.users}
        self._since_restart: set[tuple[int, Held]] = set()
        self.channel.watchers.append(self._remember)

    async def come_back(self) -> None:
        self._since_restart.clear()
        await super().come_back()

    async def click(self, message: Message, user: int, label: str) -> Interaction:
        if TILE.fullmatch(label):
            self.clicked[user].append(label)
        return await super().click(message, user, label)

    def _remember(self, message: Message) -> None:
        if message.viewer and (held := frozenset(tiles(message))):
            shown = self.shown[message.viewer]
            # An edit that an answer overtook shows an older hand for a moment. Going back across
            # a restart, as a lost move would, is still recorded.
            if shown[-1:] != [held] and (message.viewer, held) not in self._since_restart:
                shown.append(held)
            self._since_restart.add((message.viewer, held))


def discrepancies(path: Path, witness: Witness) -> list[str]:
    """Where the stored matches of a witness's channel differ from what happened there."""
    held: dict[int, list[Held]] = {user: [] for user in witness.users}
    chosen: dict[int, list[str]] = {user: [] for user in witness.users}
    found = []
    for table, match, events in matches(path, f"channel_id = {witness.channel.id}"):
        results = ask(path, f"SELECT 1 FROM results WHERE table_id = {table.id}")
        if table.game.winners is None or len(results) != len(witness.users):
            found.append(f"table {table.id} was not played out to one result each")
        users = {seat: table.seats[seat].user_id for seat in table.people}
        for event in events:
            if isinstance(event, Played) and event.seat in users and not match.forced:
                chosen[users[event.seat]].append(str(event.tile))
            match = match.apply(event)
            for seat, user in users.items():
                held[user].append(frozenset(map(str, match.hand.held[seat])))
    for user in witness.users:
        # A lost move would put a tile back in a hand; a doubled one would play a tile unasked.
        if not _in_order(witness.shown[user], held[user]):
            found.append(f"{user} was shown a move that is not in the log")
        if not _in_order(chosen[user], witness.clicked[user]):
            found.append(f"the log has a move that {user} did not make")
    return found


def out_of_turn(path: Path) -> list[int]:
    """The tables whose log has a move by a seat that was not on turn, as a repeated move would."""
    found = []
    for table, match, events in matches(path):
        for event in events:
            if isinstance(event, Played | Drew | Passed) and event.seat not in match.to_act:
                found.append(table.id)
            match = match.apply(event)
    return found


def hidden(path: Path, board: str) -> set:
    """The tiles still unseen in the only table's hand, if that is the hand that a board shows."""
    ((table, _, _),) = matches(path)
    if table.state is None or table.game.public().reveal:
        return set()
    hand = table.game.hand
    current = f"Hand {table.game.hand_number}" in board
    return {tile for held in (*hand.held, hand.boneyard) for tile in held} if current else set()


def logged(path: Path) -> int:
    return sum(len(log_of(path, each)) for (each,) in ask(path, "SELECT id FROM tables"))


def standings(path: Path) -> list[tuple]:
    return [
        tuple(row)
        for name in ("standings", "ratings", "results")
        for row in ask(path, f"SELECT * FROM {name} ORDER BY 1, 2, 3, 4")
    ]


def ask(path: Path | str, query: str) -> list[sqlite3.Row]:
    if isinstance(path, str):
        cursor = _connection_to(path).execute(query)
        return cursor.fetchall() if cursor.description else []
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.row_factory = sqlite3.Row
        db.execute("PRAGMA foreign_keys=ON")
        return db.execute(query).fetchall()


def _connection_to(url: str) -> psycopg.Connection:
    """Keep the latest connection while it works, since making one costs far more than a query."""
    with suppress(KeyError, psycopg.OperationalError):
        _connections[url].execute("")
        return _connections[url]
    while _connections:
        _connections.popitem()[1].close()
    _connections[url] = psycopg.connect(
        url, autocommit=True, row_factory=postgres.named_rows, prepare_threshold=None
    )
    return _connections[url]


def log_of(path: Path, table_id: int) -> list[tuple[str, str]]:
    own = f"WHERE table_id = {table_id}"
    loose = ask(path, f"SELECT kind, data FROM events {own} ORDER BY number")
    packed = (logs.unpacked(each) for (each,) in ask(path, f"SELECT packed FROM logs {own}"))
    return list(map(tuple, loose)) or list(next(packed, ()))


def matches(path: Path, where: str = "TRUE"):
    """Each stored table, with its match before the deal and its log."""
    for row in ask(path, f"SELECT * FROM tables WHERE {where} ORDER BY id"):
        seats = ask(path, SEATS.format(row["id"]))
        log = log_of(path, row["id"])
        queue = ask(path, QUEUES.format(row["id"]))
        table = rows.replayed(rows.read_outline(KINDS[row["game"]], row, seats, queue), log)
        yield table, table.setup.start(len(seats)), log and rows.read_events(table, log)


def _in_order(some: Iterable[object], among: Iterable[object]) -> bool:
    rest = iter(among)
    return all(each in rest for each in some)


def timed_out(path: Path) -> int:
    """How many moves have been made for people."""
    return sum(len(json.loads(each)) for (each,) in ask(path, "SELECT made_for FROM seats"))


def stale_hands(path: Path, parties: Iterable[Party]) -> int:
    """How many people at open tables see other tiles than they hold, or cannot make their move."""
    stale, by_channel = 0, {party.channel.id: party for party in parties}
    for table, _, _ in matches(path, "stage = 'playing'"):
        party = by_channel[table.venue.channel_id]
        for seat in table.people:
            hand = party.hands[table.seats[seat].user_id]
            held = set(map(str, table.game.hand.held[seat]))
            wrong_tiles = not table.game.needs_deal and set(tiles(hand)) != held
            stale += wrong_tiles or bool(moves(hand)) != (seat in table.waiting_for)
    return stale
