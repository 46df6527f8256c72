import json

import pytest
from typer.testing import CliRunner

from dominoes_bot.cli import app
from dominoes_engine import catalogue, hub
from dominoes_engine.line import GAMES, Match
from dominoes_engine.line.events import HandEnded
from dominoes_engine.record import write
from tests.engine.computer.positions import HANDS, OPENING, staged
from tests.engine.playing import played_out

NAMES = ["Ana", "Ben"]
LOCK = write(*staged("block", HANDS, OPENING)[:2], NAMES)
START = Match(GAMES["draw"])
LOG = played_out(START)[1]
FIRST_HAND = LOG[: 1 + [type(event) for event in LOG].index(HandEnded)]


@pytest.fixture
def hint(tmp_path):
    def run(records, *options):
        path = tmp_path / "records.jsonl"
        path.write_text("\n".join(map(json.dumps, records)))
        return CliRunner().invoke(app, ["hint", str(path), *options])

    return run


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_hint_is_a_move_of_the_record_and_a_reason(hint):
    result = hint([LOCK], "--json")
    [answer] = answers(result)
    assert (result.exit_code, list(answer)) == (0, ["move", "reason"])
    assert answer["move"] == "0 play 6|0 right"
    assert "5" in answer["reason"]
    assert f"0 play 6|0 right: {answer['reason']}" in hint([LOCK]).stdout


def test_a_seed_repeats_the_hint_whatever_came_before(hint):
    def moves(seed):
        result = hint([LOCK] * 4, "--json", "--level", "easy", "--seed", str(seed))
        return frozenset(answer["move"] for answer in answers(result))

    by_seed = {moves(seed) for seed in (0, 1, 5)}
    assert by_seed == {frozenset({"0 play 6|0 left"}), frozenset({"0 play 6|0 right"})}


def test_the_hidden_tiles_of_a_record_change_nothing(hint):
    other = [HANDS[0], "6|5 6|4 3|2 6|1 0|0 2|0 3|0 4|0"]
    records = [write(*staged("block", it, OPENING[:4])[:2], NAMES) for it in (HANDS, other)]
    one, two = answers(hint(records, "--json", "--level", "hard", "--seed", "1"))
    assert one == two
    assert "move" in one


@pytest.mark.parametrize(
    ("record", "error"),
    [
        (write(START, LOG, NAMES), "the match is over"),
        (LOCK | {"ended": {"by": "resignation", "seat": 1}}, "the match is over"),
        (write(START, FIRST_HAND, NAMES), "until the next hand is dealt"),
        (LOCK | {"game": "chess"}, "'chess' is not one of"),
    ],
)
def test_a_record_without_a_move_to_advise_does_not_stop_the_rest(hint, record, error):
    result = hint([record, LOCK], "--json", "--level", "medium")
    bad, good = answers(result)
    assert result.exit_code == 1
    assert error in bad["error"]
    assert "move" in good


def test_a_missing_file_and_an_unknown_level_are_refused(hint, tmp_path):
    missing = CliRunner().invoke(app, ["hint", str(tmp_path / "none.json"), "--json"])
    assert (missing.exit_code, list(answers(missing)[0])) == (1, ["error"])
    unknown = hint([LOCK], "--level", "genius")
    assert unknown.exit_code == 1
    assert "choose from easy, medium, hard, expert" in unknown.stderr


@pytest.mark.parametrize("game", hub.GAMES)
def test_a_hint_in_a_hub_game_is_a_move_that_the_record_takes(hint, game):
    start = hub.Match.start(game, {}, 2)
    log = played_out(start)[1]
    records = [write(start, log[:end], NAMES) for end in range(1, 16, 4)]
    for record, answer in zip(
        records, answers(hint(records, "--json", "--level", "hard")), strict=True
    ):
        record["hands"][-1]["moves"].append(answer["move"])
        assert answer["reason"] and catalogue.replay(record).match.hand_number == 1
