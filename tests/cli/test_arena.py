import json
import sys

import pytest
from typer.testing import CliRunner

from dominoes_bot.cli import app
from dominoes_bot.cli.arena import BadPlayer, Contest, Tally, wilson
from dominoes_engine.computer import PLAYERS
from dominoes_engine.line import GAMES, Match

OWN_PLAYERS = """
import os
from dominoes_engine.line import Pass

print("loading")
tiles = 28

def last(view, rng):
    print("thinking")
    return view.moves[-1]

def raises(view, rng):
    return 1 / 0

def passes(view, rng):
    return Pass()

def talks(view, rng):
    return "play 6|6"

def dies(view, rng):
    os._exit(3)
"""


@pytest.fixture
def own_players(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(OWN_PLAYERS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    sys.modules.pop("mine", None)


def arena(words):
    return CliRunner().invoke(app, ["arena", *words.split()])


def test_the_result_is_that_of_the_same_matches_played_one_by_one():
    result = arena("medium random --game block --matches 2 --seed 3 --json")
    contest = Contest("medium", "random", Match(GAMES["block"]), 3)
    alone = Tally.of(map(contest.play, range(2)))
    printed = json.loads(result.stdout)
    assert printed.pop("ms_per_move") >= 0
    assert printed == {"matches": 2, "win_rate": alone.win_rate, "interval": list(alone.interval)}


@pytest.mark.parametrize(("game", "seats"), [("draw", 2), ("block", 3), ("partners", 4)])
def test_a_takes_each_side_of_the_same_deals(game, seats, monkeypatch):
    sat = []

    def watched(view, rng):
        sat[-1].add(view.seat)
        return PLAYERS["heaviest"](view, rng)

    monkeypatch.setitem(PLAYERS, "watched", watched)
    start = Match(GAMES[game].house(target=25), seats)
    for seed in range(4):
        wins = 0
        for number, side in enumerate(start.sides):
            sat.append(set())
            wins += Contest("watched", "heaviest", start, seed).play(number).won
            assert sat[-1] == set(side)
        assert wins == 1  # equal players on equal deals: the same side wins every time


def test_a_player_from_the_working_folder_can_enter(own_players, capfd):
    result = arena("mine:last heaviest --matches 1 --players 3")
    assert result.exit_code == 0
    assert result.stdout.startswith("mine:last won ")
    assert "an even share is 33%" in result.stdout
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("grandmaster easy", "'grandmaster' is not a player: choose from easy, medium"),
        ("easy nowhere:player", "cannot load nowhere:player: ModuleNotFoundError"),
        ("mine:absent easy", "cannot load mine:absent: AttributeError"),
        ("mine:tiles easy", "mine:tiles is not a function"),
        ("easy easy --game war", "'war' is not a game with an arena"),
        ("easy easy --matches 0", "matches must be 1 to 100000, not 0"),
        ("easy easy --players 5", "players must be 2 to 4 in this game, not 5"),
        ("easy easy --game partners --players 2", "players must be 4 in this game, not 2"),
        ("easy mine:raises --matches 1", "mine:raises raised ZeroDivisionError"),
        ("mine:dies easy --matches 1", "a player ended the process"),
    ],
)
def test_what_goes_wrong_is_said_in_a_line(own_players, words, error):
    result = arena(words)
    assert (result.exit_code, result.stdout) == (1, "")
    assert error in result.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("name", "error"),
    [("passes", "a player who can play must play"), ("talks", "not one of view.moves")],
)
def test_a_player_must_move_legally(own_players, name, error):
    with pytest.raises(BadPlayer, match=error):
        Contest(f"mine:{name}", "easy", Match(GAMES["draw"]), 0).play(0)


def test_the_interval_is_wilsons():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson(20, 20) == pytest.approx((0.8389, 1), abs=1e-4)


def test_a_hub_game_has_its_own_players():
    result = arena("medium heaviest --game chicken-foot --players 8 --matches 1")
    assert "of 1 chicken-foot matches" in result.output and "an even share is 12%" in result.output
    assert "choose from easy" in arena("habits easy --game mexican-train").output
