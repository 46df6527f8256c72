"""The words of a pastime give its latest move, at every size of table."""

import re
from random import Random

import pytest

from dominoes_bot.games import KINDS
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import Reader, reading
from dominoes_engine.pastimes import CastleRock, Concentration, FlashCards, War
from dominoes_engine.pastimes.war import Move
from tests.engine.kits import KITS
from tests.engine.playing import dealt, steps

NAMES = TableInfo.example(8).names


def retold(key, start, pick=None):
    """Play to the end. After each move, yield its event, the game and the board's words."""
    pick = pick or KITS[type(start)].pick
    for (event,), game in steps(dealt(start), Random(start.players), pick):
        with reading(Reader(text_mode=True)):
            (card,) = KINDS[key].view.board(game.public(), TableInfo.example(game.players)).cards
        yield event, game, card.text


@pytest.mark.parametrize("players", KINDS["war"].players)
def test_a_trick_of_war(players):
    for event, game, words in retold("war", War(players, short=True), lambda *_: Move.ONE):
        turned = re.findall(r"(\w+) (?:started with|turned) (\d\|\d)", words)
        assert tuple(NAMES.index(name) for name, _tile in turned) == event.last.seats
        assert [tile for _name, tile in turned] == list(map(str, event.last.tiles))
        assert f"**{NAMES[event.last.taker]}** takes it" in words
        assert tuple(map(int, re.findall(r"has (\d+) tile", words))) == game.scores
        assert f"trick {game.tricks} of 30" in words


@pytest.mark.parametrize("players", KINDS["concentration"].players)
def test_a_pick_in_concentration(players):
    for event, game, words in retold("concentration", Concentration(players)):
        if players > 1 or not game.winners:  # a cleared solitaire has only its congratulations
            shown = re.findall(r"(\d+)\D+(\d\|\d)", words)
            assert (str(event.index + 1), str(event.tile)) in shown
        if len(game.picked) % 2 == 0 and not game.winners:
            name, verb = re.findall(r"(\w+) (paired|turned up)", words)[-1]
            assert (NAMES.index(name), verb == "paired") == (event.seat, event.paired)
        assert tuple(map(int, re.findall(r": (\d+) pair", words))) == game.scores


@pytest.mark.parametrize("players", KINDS["math"].players)
def test_an_answer_to_a_flash_card(players):
    for event, game, words in retold("math", FlashCards(players, "mixed")):
        mark, first_word = re.findall(r"([✅❌]) (\w+)", words)[-1]
        assert (mark == "✅") == event.right
        assert players == 1 or first_word == NAMES[event.seat]
        assert all(f"{NAMES[seat]} missed" in words for seat in game.sitting_out)
        assert tuple(map(int, re.findall(r": (\d+) card", words))) == game.scores


def test_the_row_of_castle_rock():
    for _event, game, words in retold("castle-rock", CastleRock(winnable=False)):
        assert re.findall(r"#\d+ (\d\|\d)", words) == list(map(str, game.row))
        assert f"{game.scores[0]} of 28 removed" in words
