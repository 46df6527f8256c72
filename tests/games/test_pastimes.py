"""War, Castle Rock, Concentration and the math games, played through Discord."""

import re
from itertools import combinations, count
from random import Random

import pytest

from dominoes_engine import SET
from dominoes_engine.pastimes import War
from dominoes_engine.pastimes.castle_rock import Action, hint
from dominoes_engine.pastimes.castle_rock.game import Dealt
from dominoes_engine.pastimes.concentration import is_pair
from dominoes_engine.pastimes.war import Move
from tests.games.pastimes import (
    answer,
    clear_grid,
    in_text_mode,
    press,
    solve_row,
    tap_twice,
    write,
)
from tests.members import TILE, items, labels, seen, text


def named(message):
    """Every tile that a message names, anywhere in it."""
    parts = [text(message), *(each.description for each in message.attachments)]
    return set(TILE.findall(" ".join(parts + [repr(item.to_dict()) for item in items(message)])))


def mismatch(game):
    left = [index for index, taker in enumerate(game.taken_by) if taker is None]
    grid = game.grid
    return next(
        (a, b) for a, b in combinations(left, 2) if not is_pair(game.pairing, grid[a], grid[b])
    )


@pytest.mark.parametrize(("winner", "name"), [(0, "Ana"), (1, "Dotty")])
async def test_war_is_won_or_lost_across_a_restart(club, winner, name):
    def winners(seed):
        return War().fold(War().deal(Random(seed))).play(0, Move.PLAY_OUT).winners

    club.seed(next(seed for seed in count() if winners(seed) == (winner,)))
    await club.ana.slash("war")
    assert "Trick 1:" in text(await club.ana.tap(club.board, "Turn a trick"))
    await club.restart()
    assert "Trick 11:" in text(await club.ana.tap(club.board, "Turn ten"))
    result = text(await club.ana.tap(club.board, "Play it out"))
    assert f"{name} wins!" in result
    assert ("best so far" in result) == (name == "Ana")


async def test_war_waits_for_nobody_and_a_double_tap_turns_one_trick(club):
    await club.ana.slash("war", against="friends", short=True, sets=3)
    await club.ben.tap(club.board, "Join")
    board = await club.ana.tap(club.board, "Start")
    assert "have a seat" in text(await club.cy.tap(board, "Turn ten"))
    await tap_twice(club.ben, board, "Turn a trick")
    await club.wait(3600)
    assert "Trick 1:" in text(club.board)
    await club.ben.tap(club.board, "Play it out")
    assert "Trick 30:" in text(club.ben.again(board))


async def test_castle_rock_is_private_until_shared(club):
    await club.ana.slash("castle-rock")
    await club.restart()
    result = await solve_row(club.ana)
    assert "All 28 tiles cleared" in text(result) and "undo or hints" not in text(result)
    assert not club.ben.sees()
    await club.ana.tap(result, "Share")
    assert "already shared" in text(await club.ana.tap(result, "Share"))
    (shared,) = club.ben.sees()
    assert "**Ana** shared" in text(shared) and shared.attachments
    assert "0 of 28" in seen(await club.ana.tap(result, "Play again"))


async def test_castle_rock_hints_undoes_and_is_lost_in_text_mode(club):
    await in_text_mode(club.ana)
    hand = start = await club.ana.slash("castle-rock")
    row = re.search("The row: .*", text(start))[0]
    hand = await club.ana.tap(hand, "Add a tile")
    assert row not in text(hand)
    hand = await club.ana.tap(hand, "Undo")
    assert row in text(hand) and not hand.attachments
    hand = await club.ana.tap(hand, "Hint")
    assert re.search(r"💡 (.*)\.", text(hand))[1] in labels(hand)
    while "Add a tile" in labels(hand):
        hand = await club.ana.tap(hand, "Add a tile")
    while "Play again" not in labels(hand):
        offered = [o.label for item in items(hand) for o in getattr(item, "options", ())]
        offered = offered or [label for label in labels(hand) if label.startswith("Remove")]
        assert len(offered) == len(club.table.game.public().removals)
        choose = club.ana.tap if offered[0] in labels(hand) else club.ana.pick
        hand = await choose(hand, offered[-1])
    assert "Stuck" in text(hand) and "left · " in text(hand) and "undo or hints" in text(hand)


async def test_every_removal_of_a_very_long_row_can_be_chosen(club):
    club.dealer.rigged = lambda _: (Dealt(SET, ()),)
    hand = await club.ana.slash("castle-rock")
    offered = [option for item in items(hand) for option in getattr(item, "options", ())]
    assert len(offered) == len(club.table.game.public().removals) > 25
    await club.ana.pick(hand, "Remove #26–28")
    assert club.table.game.row == SET[:25]


async def test_concentration_names_only_what_is_face_up(club):
    hand = await club.ana.slash("concentration", pairing="twelves")
    grid, (one, other) = club.table.game.grid, mismatch(club.table.game)
    assert not named(hand)
    await club.ana.tap(hand, f"{one + 1:02}")
    await club.restart()
    hand = await club.ana.tap(club.ana.hand, f"{other + 1:02}")
    assert named(hand) == {str(grid[one]), str(grid[other])}
    assert named(await club.ana.pick(hand, "28")) == {str(grid[27])}
    assert "15 turns" in text(await clear_grid(club.ana))
    assert not club.ben.sees()


async def test_the_computers_tiles_stay_up_until_a_person_picks(club):
    await club.ana.slash("concentration", against="expert")
    for index in mismatch(club.table.game):
        await club.ana.tap(club.board, f"{index + 1:02}")
    game = club.table.game
    assert named(club.board) == {str(game.grid[index]) for index in game.picked}
    assert "Ana turned up" in text(club.board) and "Maestra turned up" in text(club.board)
    index = mismatch(game)[0]
    assert named(await club.ana.tap(club.board, f"{index + 1:02}")) == {str(game.grid[index])}
    assert "Ana wins!" in text(await clear_grid(club.ana))


async def test_concentration_goes_on_without_an_absent_player(club):
    await club.ana.slash("concentration", against="friends")
    await club.ben.tap(club.board, "Join")
    await club.ana.tap(club.board, "Start")
    assert "not your move" in text(await club.ben.tap(club.board, "01"))
    await club.wait(181)
    assert "missed 1 of 3" in text(club.board) and "Ana turned up" in text(club.board)
    result = text(await clear_grid(club.ben))
    assert "Ben wins!" in result and "10 pairs · best" in result


async def test_a_missed_card_is_corrected_and_comes_back(club):
    await in_text_mode(club.ana)
    hand = await club.ana.slash("math", cards=3, operation="multiply")
    card = club.table.game.deck[0]
    question = f"Multiply the halves of {card.tiles[0]}."
    assert question in text(hand)
    hand = await answer(club.ana, right=False)
    assert card.equation in text(hand) and question not in text(hand)
    await tap_twice(club.ana, hand, str(club.table.game.deck[0].answer))
    await club.restart()
    assert question in text(await answer(club.ana))
    assert "Score: **1 mistake**" in text(await answer(club.ana))


async def test_equations_are_typed_and_a_slip_of_the_keys_costs_nothing(club):
    await club.ana.slash("math", cards=3, operation="multiply", equations=True)
    assert "couldn't read" in text(await write(club.ana, "seven: @everyone"))
    assert "whole equation" in text(await write(club.ana, "7"))
    for sign in ("x", " * ", "×"):
        card = club.table.game.deck[0]
        hand = await write(club.ana, f"{card.terms[1]}{sign}{card.terms[0]} ={card.answer}")
    assert "no mistakes" in text(hand) and len(club.ana.private()) == 1


async def test_a_race_goes_to_the_first_right_answer(club):
    await club.ana.slash("math", mode="race", cards=3)
    await club.ben.tap(club.board, "Join")
    await club.ana.tap(club.board, "Start")
    card = club.table.game.deck[0]
    board = await answer(club.ana, right=False)
    assert "Ana missed" in text(board) and card.equation not in text(board)
    assert "not your move" in text(await answer(club.ana))
    assert "couldn't read" in text(await write(club.ben, "?"))
    await write(club.ben, f" {card.answer} ")
    assert "Ben got it" in text(club.board)
    await answer(club.ben, right=False)
    await club.wait(181)  # Ana has gone, and the card moves on without her
    assert "missed 1 of 3" in text(club.board)
    while "Rematch" not in labels(club.board):
        await answer(club.ben)
    assert "Ben wins!" in text(club.board)


async def test_each_game_has_rules_with_a_picture(club):
    for game, words in [
        ("war", "trick"),
        ("castle-rock", "neighbours"),
        ("concentration", "set aside"),
        ("math", "flash cards"),
    ]:
        rules = await club.ana.slash("rules", game=game)
        assert rules.attachments[0].description
        assert words in text(await club.ana.tap(rules, "All the rules"))


async def test_castle_rock_goes_back_to_where_it_can_be_won_in_one_tap(club):
    hand = await club.ana.slash("castle-rock")
    while hint(club.table.game) is not Action.UNDO or len(club.table.game.row) < 12:
        removals = [label for label in labels(hand) if label.startswith("Remove")]
        lost = hint(club.table.game) is Action.UNDO
        hand = await club.ana.tap(hand, "Add a tile" if lost or not removals else removals[-1])
    hand = await club.ana.tap(await club.ana.tap(hand, "Hint"), "Back to where it can be won")
    assert club.table.game.undos > 1
    assert "All 28 tiles cleared" in text(await solve_row(club.ana))


async def test_nobody_is_pinged_in_war(club):
    await club.ana.slash("war", against="friends")
    await club.ben.tap(club.board, "Join")
    await club.ana.tap(club.board, "Start")
    await club.wait(600)
    assert not club.reminders()


async def test_someone_away_who_taps_a_full_board_is_offered_their_seat(club):
    people = [club.ana, club.ben, club.cy]
    await club.ana.slash("concentration", against="friends", pairing="twelves")
    for member, label in ((club.ben, "Join"), (club.cy, "Join"), (club.ana, "Start")):
        await member.tap(club.board, label)
    while not club.table.seats[0].absence:
        (seat,), pick = club.table.awaited, club.table.game.public().picks[0]
        await (press(people[seat], f"{pick.index + 1:02}") if seat else club.wait(185))
    offer = await club.ana.tap(club.board, labels(club.board)[0])
    await club.ana.tap(offer, "Take my seat back")
    assert 0 in club.table.manned
