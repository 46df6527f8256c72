"""A table and its people as rows, and back."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import cache

from pydantic import TypeAdapter

from dominoes_bot.model.kind import AnyKind, Json
from dominoes_bot.model.seat import (
    NO_PLAN,
    Departure,
    Ending,
    Person,
    Plan,
    RatingChange,
    Seat,
    Waiter,
)
from dominoes_bot.model.table import RealTable, Setup, Stage, Stored, Table, Ticket, Times
from dominoes_bot.model.venue import ClubKind, Venue
from dominoes_bot.store.db import Db, Row
from dominoes_bot.store.logs import Entry
from dominoes_engine.game import Event, Events
from dominoes_engine.shuffle import Shuffle

_adapter_for: Callable[..., TypeAdapter[Event]] = cache(TypeAdapter)
_PLAN = TypeAdapter(Plan)
_DEPARTURE = TypeAdapter(Departure)


async def know_club(db: Db, club_id: int) -> None:
    """Every club has a row in `servers`, whatever its kind."""
    await db.run("INSERT INTO servers (id) VALUES (:id) ON CONFLICT DO NOTHING", id=club_id)


async def open_club(db: Db, venue: Venue) -> None:
    """Make sure of the club's row, and mark it if it is a chat's."""
    query = """INSERT INTO servers (id, chat) VALUES (:id, :chat)
               ON CONFLICT (id) DO UPDATE SET chat = TRUE WHERE :chat"""
    await db.run(query, id=venue.club_id, chat=venue.kind is ClubKind.CHAT)


async def enrol(db: Db, club_id: int, person: Person) -> int:
    """Give the id of the person's row in a club, which gets their name as it now is."""
    await know_club(db, club_id)
    player_id: int = await db.value(
        """INSERT INTO players (server_id, user_id, name, username)
           VALUES (:club, :user_id, :name, :username)
           ON CONFLICT (server_id, user_id)
           DO UPDATE SET name = :name, username = coalesce(:username, players.username)
           RETURNING id""",
        club=club_id,
        **asdict(person),
    )
    return player_id


def where_and_what(venue: Venue, setup: Setup) -> Json:
    return {
        "server_id": venue.club_id,
        "channel_id": venue.channel_id,
        "language": venue.language,
        "game": setup.kind.key,
        "options": json.dumps(setup.kind.dump(setup.options)),
        "clock": setup.clock,
    }


def fixed(table: Table) -> Json:
    """Give the columns that are written once, when the table opens."""
    tournament, ticket = table.ticket or (None, None)
    return where_and_what(table.venue, table.setup) | {
        "rematch_of": table.rematch_of,
        "tokens_only": table.venue.tokens_only,
        "called": table.called,
        "real_table": table.setup.real_table,
        "night_id": tournament,
        "ticket": ticket,
    }


def changing(table: Table) -> Json:
    """Give the columns that every commit writes."""
    return times(table.times) | {
        "stage": table.stage,
        "clock": table.setup.clock,
        "adjourned": table.adjourned,
        "host": table.host,
        "version": table.version,
        "turn": table.turn,
        "assisted": table.assisted,
        "undo_points": json.dumps(table.undo_points),
        "ending": table.ending,
        "gave_up": table.gave_up,
        "early_loss": table.early_loss,
        "secret": table.shuffle.secret if table.shuffle else None,
        "salts": json.dumps(table.shuffle.salts if table.shuffle else ()),
    }


def times(times: Times) -> Json:
    """Give the columns that also change without a commit, when time is given back."""
    return {
        "opened": times.opened,
        "touched": times.touched,
        "turn_started": times.turn_started,
        "seen": times.seen,
        "lost": times.lost,
        "claimable_since": times.claimable_since,
    }


def seat(seat: Seat) -> Json:
    return {
        "level": seat.level,
        "ready": seat.ready,
        "moved": seat.moved,
        "strikes": seat.strikes,
        "absence": seat.absence,
        "departure": _DEPARTURE.dump_json(seat.departure).decode() if seat.departure else None,
        "made_for": json.dumps(seat.made_for),
        "hurried_hints": json.dumps(seat.hurried_hints),
        "missed_reveal": seat.missed_reveal,
        "lent": seat.lent,
        "came_at": seat.came_at,
        "took_from": seat.took_from,
        "said": seat.said,
        "plan": None if seat.plan == NO_PLAN else _PLAN.dump_json(seat.plan).decode(),
        "back_at": seat.back_at,
        "away_until": seat.away_until,
    }


def unsaved_events(table: Table) -> Iterator[Json]:
    for number, event in enumerate(table.stored.unsaved, table.stored.events):
        data = _adapter_for(type(event)).dump_json(event).decode()
        yield {"table": table.id, "number": number, "kind": event.kind, "data": data}


def read_outline(kind: AnyKind, row: Row, seats: Sequence[Row], queue: Sequence[Row]) -> Table:
    """Read all of a table but its game."""
    real_table = RealTable(row["real_table"]) if row["real_table"] else None
    return Table(
        venue=replace(read_venue(row), tokens_only=bool(row["tokens_only"])),
        setup=replace(read_setup(kind, row), real_table=real_table),
        seats=tuple(map(read_seat, seats)),
        stage=Stage(row["stage"]),
        times=_read_times(row),
        id=row["id"],
        host=row["host"],
        rematch_of=row["rematch_of"],
        called=bool(row["called"]),
        ticket=Ticket(row["night_id"], row["ticket"]) if row["night_id"] else None,
        queue=tuple(map(_read_waiter, queue)),
        shuffle=Shuffle(row["secret"], tuple(json.loads(row["salts"]))) if row["secret"] else None,
        turn=row["turn"],
        version=row["version"],
        adjourned=bool(row["adjourned"]),
        undo_points=tuple(json.loads(row["undo_points"])),
        ending=Ending(row["ending"]) if row["ending"] else None,
        gave_up=row["gave_up"],
        early_loss=bool(row["early_loss"]),
        assisted=bool(row["assisted"]),
        practice=bool(row["practice"]),
        voided=bool(row["voided"]),
        stored=Stored(row["revision"]),
    )


def replayed(outline: Table, log: Sequence[Entry]) -> Table:
    """Add the game to an outline. This plays the whole match again, so keep it off the loop."""
    if not outline.turn:
        return outline
    state = outline.setup.start(len(outline.seats)).fold(read_events(outline, log))
    return replace(outline, state=state, stored=replace(outline.stored, events=len(log)))


def read_events(table: Table, log: Sequence[Entry]) -> Events:
    if not log:
        raise LookupError("an event is missing")
    types = {each.kind: each for each in table.setup.start(len(table.seats)).event_types}
    return tuple(_adapter_for(types[kind]).validate_json(data) for kind, data in log)


def read_venue(row: Row) -> Venue:
    return Venue(row["server_id"], row["channel_id"], row["language"])


def read_setup(kind: AnyKind, row: Row) -> Setup:
    return Setup(kind, kind.load(**json.loads(row["options"])), row["clock"])


def read_person(row: Row) -> Person:
    return Person(row["user_id"], row["name"], row["username"])


def read_seat(row: Row) -> Seat:
    rating = None
    if row["rating"] is not None:
        rating = RatingChange(row["rating"], row["rating_change"], bool(row["provisional"]))
    return Seat(
        person=read_person(row) if row["player_id"] else None,
        level=row["level"],
        ready=bool(row["ready"]),
        moved=bool(row["moved"]),
        strikes=row["strikes"],
        absence=Ending(row["absence"]) if row["absence"] else None,
        departure=_DEPARTURE.validate_json(row["departure"]) if row["departure"] else None,
        made_for=tuple(json.loads(row["made_for"])),
        hurried_hints=tuple(json.loads(row["hurried_hints"])),
        missed_reveal=bool(row["missed_reveal"]),
        lent=bool(row["lent"]),
        came_at=row["came_at"],
        took_from=row["took_from"],
        said=row["said"],
        plan=_PLAN.validate_json(row["plan"]) if row["plan"] else NO_PLAN,
        back_at=row["back_at"],
        away_until=row["away_until"],
        rating=rating,
    )


def by_table(found: Sequence[Row]) -> dict[int, list[Row]]:
    grouped = defaultdict(list)
    for row in found:
        grouped[row["table_id"]].append(row)
    return grouped


def _read_times(row: Row) -> Times:
    """The first release stored only `opened` and `touched`."""
    return Times(
        opened=row["opened"],
        touched=row["touched"],
        turn_started=row["turn_started"] or 0,
        seen=row["seen"],
        lost=row["lost"] or 0,
        claimable_since=row["claimable_since"],
    )


def _read_waiter(row: Row) -> Waiter:
    agreed = tuple(json.loads(row["agreed"]))
    return Waiter(read_person(row), bool(row["paired"]), row["seat"], row["asks_for"], agreed)
