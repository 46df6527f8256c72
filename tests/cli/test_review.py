import json

from typer.testing import CliRunner

from dominoes_bot.cli import app
from dominoes_engine.record import write
from tests.engine.computer.positions import HANDS, OPENING, staged


def test_a_review_names_the_move_that_a_hint_gives_there(tmp_path):
    def run(command, *records):
        path = tmp_path / "records.jsonl"
        path.write_text("\n".join(map(json.dumps, records)))
        result = CliRunner().invoke(app, [command, str(path), "--json"])
        return result.exit_code, list(map(json.loads, result.stdout.splitlines()))

    missed = write(*staged("block", HANDS, [*OPENING, "play 6|0 left"])[:2], ["Ana", "Ben"])
    status, (review, bad) = run("review", missed, {"game": "chess"})
    assert (status, list(review), list(bad)) == (1, ["accuracy", "mistakes"], ["error"])
    assert len(review["accuracy"]) == 2
    assert review["mistakes"][-1] == {
        "seat": 0,
        "hand": 1,
        "move": 10,
        "better": "0 play 6|0 right",
    }
    for mistake in review["mistakes"]:
        before = write(*staged("block", HANDS, OPENING[: mistake["move"]])[:2], ["Ana", "Ben"])
        assert run("hint", before)[1][0]["move"] == mistake["better"]
