"""Who sat where and what was played, as stored. No standing, title or other cache is read."""

import json
import sqlite3
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

import psycopg
from psycopg.rows import dict_row

from tests.standin import audit


class Player(NamedTuple):
    """A member in one club. After Forget me they come back as another player."""

    club: int
    user: int | None


@dataclass(frozen=True)
class Seat:
    player: int | None
    level: str | None
    ready: bool
    chose: bool  # a move of their own
    left: str | None  # by resignation or forfeit
    came_late: bool  # in place of a computer
    strikes: int  # time-outs in a row


@dataclass(frozen=True)
class Table:
    id: int
    club: int
    channel: int
    game: str
    options: dict
    stage: str
    turn: int
    clock: int | None
    ending: str | None
    follows: int | None
    night: int | None
    ticket: int | None
    is_real: bool  # it was played with real tiles
    assisted: bool
    practice: bool
    adjourned: bool
    last_active: float
    gave_up: int | None  # the seat whose leaving ended it
    seats: tuple[Seat, ...]
    line: tuple[int, ...]  # the players who have next

    @property
    def over(self):
        return self.stage in ("finished", "closed")

    @property
    def is_online(self):
        return self.club == -1

    @property
    def players(self):
        return [seat.player for seat in self.seats if seat.player]

    @property
    def staying(self):
        return [seat.player for seat in self.seats if seat.player and not seat.left]

    @property
    def leavers(self):
        return [seat.player for seat in self.seats if seat.player and seat.left]


@dataclass(frozen=True)
class Night:
    id: int
    club: int
    stage: str
    organiser: int
    state: str  # as stored, so that any change to the night shows
    entries: dict  # the players of each, by its number

    @property
    def format(self):
        return json.loads(self.state)["format"]

    @property
    def length(self):
        return json.loads(self.state)["length"]

    @property
    def is_league(self):
        return json.loads(self.state)["round_days"] > 0

    @property
    def start(self):
        """Give the time that it is planned for, if any."""
        state = json.loads(self.state)
        if not state["schedule"]:
            return None
        local = datetime.fromisoformat(state["schedule"]["local"])
        return local.replace(tzinfo=ZoneInfo(state["zone"])).timestamp()

    @property
    def last_standing(self):
        """Give the entry that came through a knockout's final, if either did."""
        state = json.loads(self.state)
        seed = state["rounds"][-1][0].get("winner")
        return None if seed is None else state["entries"][seed][0]

    @property
    def players(self):
        return {player for players in self.entries.values() for player in players}


class Change(NamedTuple):
    before: Table | Night | None
    after: Table | Night


class Facts:
    def __init__(self, database):
        self._database = database
        if isinstance(database, str):
            self._db = psycopg.connect(database, autocommit=True, row_factory=dict_row)
        else:
            self._db = sqlite3.connect(database, isolation_level=None)
            self._db.row_factory = sqlite3.Row
        self.players = {}
        self.tables = {}
        self.open = {}
        self.changes = []  # in the last step
        self.nights = {}
        self.night_changes = []
        self.erased = set()  # the users whom the last step erased

    @property
    def open_nights(self):
        not_on = "draft", "finished", "cancelled"
        return [night for night in self.nights.values() if night.stage not in not_on]

    @property
    def new_table(self):
        """Give the table that the last step opened, if any."""
        return next((table for before, table in self.changes if not before), None)

    def close(self):
        self._db.close()

    def rows(self, query):
        return self._db.execute(query).fetchall()

    def player(self, club, user):
        return next((n for n, each in self.players.items() if each == (club, user)), None)

    def in_order_of_ending(self, tables):
        """A wait can end several. The order of their results is all that is taken from those."""
        if len(tables) < 2:
            return tables
        numbers = ", ".join(str(table.id) for table in tables)
        rows = self.rows(f"SELECT table_id, id FROM results WHERE table_id IN ({numbers})")
        order = {row["table_id"]: row["id"] for row in rows}
        return sorted(tables, key=lambda table: (order.get(table.id, 0), table.last_active))

    def game(self, table):
        """Replay a table's stored moves, by the engine alone."""
        [(_, game, events)] = audit.matches(self._database, f"id = {table.id}")
        return game.fold(events)

    def refresh(self):
        self._read_players()
        if self.erased:  # along with the games in their DMs
            kept = {row["id"] for row in self.rows("SELECT id FROM tables")}
            self.tables = {n: table for n, table in self.tables.items() if n in kept}
        tables = self._read_tables()
        for number in self.open.keys() - tables.keys():
            self.tables.pop(number, None)
        self.changes = _changes(self.tables, tables)
        self.tables |= tables
        self.open = {n: table for n, table in tables.items() if not table.over}
        nights = self._read_nights()
        self.night_changes = _changes(self.nights, nights)
        self.nights |= nights

    def _read_players(self):
        rows = self.rows("SELECT id, server_id, user_id FROM players")
        players = {row["id"]: Player(row["server_id"], row["user_id"]) for row in rows}
        known = {each.user for each in self.players.values()}
        self.erased = known - {each.user for each in players.values()} - {None}
        self.players = players

    def _read_tables(self):
        """Only a table that was open, or is new, can have changed."""
        were_open = ", ".join(map(str, [0, *self.open]))
        newest = max(self.tables, default=0)

        def read(name, key, order):
            wanted = f"{key} IN ({were_open}) OR {key} > {newest}"
            return self.rows(f"SELECT * FROM {name} WHERE {wanted} ORDER BY {order}")

        seats = read("seats", "table_id", "seat")
        line = read("waiting", "table_id", "place")
        return {row["id"]: _table(row, seats, line) for row in read("tables", "id", "id")}

    def _read_nights(self):
        unfinished = (
            n for n, each in self.nights.items() if each.stage not in ("finished", "cancelled")
        )
        were_open = ", ".join(map(str, [0, *unfinished]))
        newest = max(self.nights, default=0)
        rows = self.rows(f"SELECT * FROM nights WHERE id IN ({were_open}) OR id > {newest}")
        return {row["id"]: self._night(row) for row in rows}

    def _night(self, row):
        entries = {}
        query = f"SELECT * FROM entrants WHERE night_id = {row['id']} ORDER BY entry, slot"
        for each in self.rows(query):
            players = entries.setdefault(each["entry"], [])
            if each["player_id"]:
                players.append(each["player_id"])
        return Night(
            row["id"], row["server_id"], row["stage"], row["organiser_id"], row["state"], entries
        )


def _changes(before, after):
    return [Change(before.get(n), each) for n, each in after.items() if before.get(n) != each]


def _table(row, seats, line):
    return Table(
        id=row["id"],
        club=row["server_id"],
        channel=row["channel_id"],
        game=row["game"],
        options=json.loads(row["options"]),
        stage=row["stage"],
        turn=row["turn"],
        clock=row["clock"],
        ending=row["ending"],
        follows=row["rematch_of"],
        night=row["night_id"],
        ticket=row["ticket"],
        is_real=bool(row["real_table"]),
        assisted=bool(row["assisted"]),
        practice=bool(row["practice"]),
        adjourned=bool(row["adjourned"]),
        last_active=max(row["touched"], row["turn_started"] or 0),
        gave_up=row["gave_up"],
        seats=tuple(_seat(each) for each in seats if each["table_id"] == row["id"]),
        line=tuple(each["player_id"] for each in line if each["table_id"] == row["id"]),
    )


def _seat(row):
    return Seat(
        row["player_id"],
        row["level"],
        bool(row["ready"]),
        bool(row["moved"]),
        row["absence"],
        row["came_at"] is not None,
        row["strikes"],
    )
