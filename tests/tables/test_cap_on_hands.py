"""A cap on hands looks only at the sides that stayed: at the table, and in its record."""

from dataclasses import replace
from random import Random

import pytest

from dominoes_bot.club.outcome import outcome
from dominoes_bot.club.records import match_record
from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.games import KINDS
from dominoes_bot.model.kind import HouseRules
from dominoes_bot.model.seat import Ending, Person, Seat
from dominoes_bot.model.venue import Venue
from dominoes_bot.tables import play, seating
from dominoes_engine import BadRecord, catalogue
from tests.engine.line.positions import finish, standing_at, table

LEAVER = 2  # whose stand-in takes the first hand
FIRST_SEED = 1
SECOND_SEED = 0  # of a hand that someone else takes


def with_a_hand_played(table, seed):
    table = play.deal_if_due(play.all_ready(table), 0, lambda table: table.game.deal(Random(seed)))
    while table.game.to_act:
        (seat,) = table.game.to_act
        table = play.move(table, 0, seat, table.game.moves(seat)[0])
    return table


def four_seats():
    setup = ServerSettings().setup(KINDS["block"], 30, HouseRules(hands=1))
    host, *guests = (Person(number, f"P{number}") for number in range(1, 5))
    seats = [Seat(guest, ready=True) for guest in guests]
    table = seating.announce(seating.draft(Venue(1, 1), setup, host, seats, 0), 0)
    return replace(table, shuffle=None)


def taken_by_a_stand_in():
    table = four_seats()
    table = table.with_seat(LEAVER, absence=Ending.FORFEIT, departure=table.departure(LEAVER))
    table = with_a_hand_played(table, FIRST_SEED)
    assert table.game.leaders == (LEAVER,)
    return table


def record_of(table):
    return match_record(table, table.stored.unsaved)


def test_one_more_hand_is_played_when_a_stand_in_takes_the_only_one():
    table = taken_by_a_stand_in()
    assert not table.over and table.game.public().needs_tie_break

    table = with_a_hand_played(table, SECOND_SEED)
    winner = table.game.results[-1].winner
    assert table.over and winner != LEAVER and outcome(table).winners == (winner,)
    assert table.setup.start(4).fold(table.stored.unsaved).winners == table.game.winners

    record = record_of(table)
    assert catalogue.replay(record).winners == (winner,)
    for hand in record["hands"]:
        assert hand.pop("without") == [LEAVER]
    assert catalogue.replay(record).winners == (winner,)  # `left` says as much


def test_the_record_replays_when_the_leaver_came_back_for_the_tie_break():
    table = play.take_back(taken_by_a_stand_in(), 0, user_id=LEAVER + 1)
    table = with_a_hand_played(table, SECOND_SEED)
    record = record_of(table)
    assert table.over and "left" not in record
    assert catalogue.replay(record).winners == outcome(table).winners

    record["hands"][0]["without"] = [4]
    with pytest.raises(BadRecord, match="hand 1: there is no side 4"):
        catalogue.replay(record)


def test_a_record_from_when_the_cap_looked_at_every_side_keeps_its_winners():
    record = record_of(with_a_hand_played(four_seats(), FIRST_SEED))
    record["left"] = [{"seat": LEAVER, "by": "resignation", "hand": 0, "move": 1}]
    assert catalogue.replay(record).winners == (0, 1, 3)


def test_being_level_with_a_side_that_left_needs_no_tie_break():
    match = standing_at(table("block", 3, hands=2), 0, 0, 7)
    assert finish(match, "", "2|1", "3|1").winners is None
    ended = finish(match.overlooking([2]), "", "2|1", "3|1")
    assert not ended.needs_deal and ended.winners_after([2]) == (0,)
