"""What the club's own records say of a night's matches: who sat, who won, and what is void."""

from collections.abc import Sequence
from dataclasses import replace

from dominoes_bot.features.nights.model import Decided, Fixture, Night, Sitting
from dominoes_bot.store import rows
from dominoes_bot.store.db import Db, Row
from dominoes_bot.store.tables import VERDICT

_SEATS = """
    SELECT seats.table_id, seats.seat, seats.player_id, verdict, ticket, tables.voided, won,
           user_id, name, username
    FROM tables JOIN seats ON seats.table_id = tables.id
    LEFT JOIN players ON players.id = seats.player_id
    LEFT JOIN results ON results.table_id = seats.table_id AND results.seat = seats.seat
    WHERE night_id = :id AND turn > 0 ORDER BY seats.table_id, seats.seat
"""


async def added_to(db: Db, night: Night) -> Night:
    tables = rows.by_table(await db.run(_SEATS, id=night.id))
    by_ticket = {seats[0]["ticket"]: seats for seats in tables.values()}
    rounds = (
        tuple(_as_played(each, by_ticket.get(each.ticket, ())) for each in round_)
        for round_ in night.rounds
    )
    sittings = {ticket: _sitting(seats) for ticket, seats in by_ticket.items()}
    return replace(night, rounds=tuple(rounds), sittings=sittings)


def _sitting(seats: Sequence[Row]) -> Sitting:
    members = tuple(rows.read_person(seat) if seat["player_id"] else None for seat in seats)
    winners = frozenset(rows.read_person(seat) for seat in seats if seat["won"])
    return Sitting((members[::2], members[1::2]), winners, bool(seats[0]["voided"]))


def _as_played(fixture: Fixture, seats: Sequence[Row]) -> Fixture:
    """Version 1.1 stored a resigned match as a walkover, though it has a result and a score."""
    counted = [seat for seat in seats if seat["won"] is not None and seat["verdict"]]
    if fixture.how is not Decided.FORFEIT or fixture.winner is None or not counted:
        return fixture
    winning_side = fixture.side_of(fixture.winner)
    if any(seat["won"] for seat in counted if seat["seat"] % 2 != winning_side):
        return fixture  # its winner was expelled
    witness = next((seat for seat in counted if seat["won"]), counted[0])
    own_first = VERDICT.validate_json(witness["verdict"]).scores
    scores = own_first[::-1] if witness["seat"] % 2 else own_first
    return replace(fixture, how=Decided.PLAYED, scores=scores)
