"""A table as rows, and back."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from pydantic import TypeAdapter

from dominoes_bot.model.kind import AnyKind, Json
from dominoes_bot.model.table import (
    Departure,
    Ending,
    Person,
    RatingChange,
    Seat,
    Setup,
    Stage,
    Table,
    Ticket,
    Venue,
    Waiter,
)
from dominoes_bot.store.db import Row
from dominoes_bot.store.logs import Entry
from dominoes_engine.game import Event, Events
from dominoes_engine.shuffle import Shuffle

_json: Callable[..., TypeAdapter[Event]] = cache(TypeAdapter)
_DEPARTURE = TypeAdapter(Departure)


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
    return where_and_what(table.venue, table.setup) | {
        "rematch_of": table.rematch_of,
        "tokens_only": table.venue.tokens_only,
        "called": table.called,
        "night_id": table.ticket and table.ticket.night,
        "ticket": table.ticket and table.ticket.number,
    }


def changing(table: Table) -> Json:
    return {
        "stage": table.stage,
        "host": table.host,
        "version": table.version,
        "turn": table.turn,
        "assisted": table.assisted,
        "undo_points": json.dumps(table.undo_points),
        "ending": table.ending,
        "gave_up": table.gave_up,
        "secret": table.shuffle and table.shuffle.secret,
        "salts": json.dumps(table.shuffle.salts if table.shuffle else ()),
    } | times(table)


def times(table: Table) -> Json:
    """These also change without a commit, when time is given back."""
    return {
        "opened": table.opened,
        "touched": table.touched,
        "turn_started": table.turn_started,
        "seen": table.seen,
        "lost": table.lost,
        "claimable_since": table.claimable_since,
    }


def seat(seat: Seat) -> Json:
    return {
        "level": seat.level,
        "ready": seat.ready,
        "moved": seat.moved,
        "strikes": seat.strikes,
        "absence": seat.absence,
        "departure": seat.departure and _DEPARTURE.dump_json(seat.departure).decode(),
        "made_for": json.dumps(seat.made_for),
        "missed_reveal": seat.missed_reveal,
        "tally": seat.tally,
        "run": seat.run,
    }


def events(table: Table) -> Iterator[Json]:
    for number, event in enumerate(table.unlogged, table.logged):
        data = _json(type(event)).dump_json(event).decode()
        yield {"table": table.id, "number": number, "kind": event.kind, "data": data}


def read_outline(kind: AnyKind, row: Row, seats: Sequence[Row], queue: Sequence[Row]) -> Table:
    """All but its game."""
    return Table(
        venue=replace(read_venue(row), tokens_only=bool(row["tokens_only"])),
        setup=read_setup(kind, row),
        seats=tuple(map(read_seat, seats)),
        stage=Stage(row["stage"]),
        opened=row["opened"],
        touched=row["touched"],
        id=row["id"],
        host=row["host"],
        rematch_of=row["rematch_of"],
        queue=tuple(
            Waiter(read_person(each), bool(each["paired"]), each["seat"]) for each in queue
        ),
        called=bool(row["called"]),
        ticket=row["night_id"] and Ticket(row["night_id"], row["ticket"]),
        voided=bool(row["voided"]),
        version=row["version"],
        turn=row["turn"],
        assisted=bool(row["assisted"]),
        practice=bool(row["practice"]),
        undo_points=tuple(json.loads(row["undo_points"])),
        ending=row["ending"] and Ending(row["ending"]),
        gave_up=row["gave_up"],
        shuffle=row["secret"] and Shuffle(row["secret"], tuple(json.loads(row["salts"]))),
        revision=row["revision"],
        turn_started=row["turn_started"] or 0,
        seen=row["seen"],
        lost=row["lost"] or 0,
        claimable_since=row["claimable_since"],
    )


def replayed(outline: Table, log: Sequence[Entry]) -> Table:
    """This plays the whole match again, so it has no place on the event loop."""
    if not outline.turn:
        return outline
    state = outline.setup.start(len(outline.seats)).fold(read_events(outline, log))
    return replace(outline, state=state, logged=len(log))


def read_events(table: Table, log: Sequence[Entry]) -> Events:
    if not log:
        raise LookupError("an event is missing")
    types = {each.kind: each for each in table.setup.start(len(table.seats)).event_types}
    return tuple(_json(types[kind]).validate_json(data) for kind, data in log)


def read_venue(row: Row) -> Venue:
    return Venue(row["server_id"], row["channel_id"], row["language"])


def read_setup(kind: AnyKind, row: Row) -> Setup:
    return Setup(kind, kind.load(**json.loads(row["options"])), row["clock"])


def read_person(row: Row) -> Person:
    return Person(row["user_id"], row["name"], row["username"])


def read_seat(row: Row) -> Seat:
    rating = row["rating"], row["rating_change"], bool(row["provisional"])
    return Seat(
        person=read_person(row) if row["player_id"] else None,
        level=row["level"],
        ready=bool(row["ready"]),
        moved=bool(row["moved"]),
        strikes=row["strikes"],
        absence=row["absence"] and Ending(row["absence"]),
        departure=row["departure"] and _DEPARTURE.validate_json(row["departure"]),
        made_for=tuple(json.loads(row["made_for"])),
        missed_reveal=bool(row["missed_reveal"]),
        tally=row["tally"],
        run=row["run"],
        rating=None if row["rating"] is None else RatingChange(*rating),
    )


def by_table(found: Sequence[Row]) -> dict[int, list[Row]]:
    grouped = defaultdict(list)
    for row in found:
        grouped[row["table_id"]].append(row)
    return grouped
