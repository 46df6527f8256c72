"""`export` and `replay`, and the database and records of the first release."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from dominoes_bot.cli.records import FILE_LIMIT, RECORD_LIMIT
from tests.released.files import FOLDER, as_exported_now, lines


@pytest.fixture
def record():
    return json.loads((FOLDER / "small.jsonl").read_text().splitlines()[0])


def replayed(cli, saved):
    Path("match.json").write_bytes(saved)
    result = cli("replay", "--json", "match.json")
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("name", ["small", "club"])
def test_a_released_database_exports_the_records_that_it_did_then(cli, name):
    shutil.copy(FOLDER / f"{name}.db", "dominoes.db")
    now = list(map(json.loads, cli("export").stdout.splitlines()))
    left = [record.pop("left") for record in now if "left" in record]
    named = {(record.pop("id"), datetime.fromisoformat(record.pop("finished"))) for record in now}
    assert now == list(map(as_exported_now, lines(name))) and len(named) == len(now)
    assert len(left) == (name == "club")


@pytest.mark.parametrize("name", ["small", "club"])
def test_released_records_replay_as_they_did_then(cli, name):
    result = cli("replay", "--json", FOLDER / f"{name}.jsonl")
    now = list(map(json.loads, result.stdout.splitlines()))
    assert (result.exit_code, now) == (0, lines(f"{name}.replayed"))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent=2).replace("\n", "\r\n").encode(),
        lambda text: f"\n\n[{text}]\n\n".encode(),
        lambda text: text.replace("|", "-").encode(),
        lambda text: text.replace("|", " | ").replace(" play ", "  Play ").encode(),
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(cli, record, save):
    status, (expected,) = replayed(cli, json.dumps(record).encode())
    assert (status, expected["hands"]) == (0, [{"points": h["points"]} for h in record["hands"]])
    assert replayed(cli, save(json.dumps(record))) == (0, [expected])


@pytest.mark.parametrize(
    ("saved", "told"),
    [
        ('{"players": ["José"]}'.encode("cp1252"), "save it again as UTF-8"),
        (b'\n\n{"format": 1,', "line 3: not valid JSON"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"note": "' + b"x" * RECORD_LIMIT + b'"}', "over the limit of 1,000,000"),
        (b'[{"format": 1} {', "line 1: not valid JSON (Expecting ',' delimiter)"),
        (b"[]", "must be an object"),
        (b"\r\n", "the file is empty"),
    ],
    ids=["encoding", "cut short", "deep", "huge", "no comma", "no object", "empty"],
)
def test_an_unreadable_record_gets_its_cause(cli, saved, told):
    status, (*_, line) = replayed(cli, saved)
    assert status == 1
    assert told in line["error"]


def test_a_broken_rule_is_named_and_the_other_records_still_play(cli, record):
    good = json.dumps(record)
    record["hands"][0]["moves"][0] = record["hands"][0]["moves"][0][0] + " pass"
    status, (bad, fine) = replayed(cli, f"{json.dumps(record)}\n{good}\n".encode())
    assert status == 1
    assert bad["error"].startswith("hand 1, move 1")
    assert bad["error"].endswith("a player who can play must play")
    assert fine["winner"] in (0, 1)


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ({"Target": 25}, "'Target' is not a house rule that this version knows"),
        ({"target": 25, "muggins": False}, "'muggins' is not a house rule that this version knows"),
        ({"target": 25, "chain": True}, "chain is not a house rule of this game"),
        ({"target": 25, "bonus": 0}, "bonus is not a house rule of this game"),
    ],
)
@pytest.mark.parametrize("command", ["replay", "hint"])
def test_a_rule_that_cannot_be_followed_is_named(cli, record, command, rules, told):
    result = cli(command, "--json", "-", input=json.dumps(record | {"rules": rules}))
    assert (result.exit_code, json.loads(result.stdout)) == (1, {"error": f"the record: {told}"})


def test_other_unknown_keys_are_ignored(cli, record):
    expected = replayed(cli, json.dumps(record).encode())
    record["hands"][0]["comment"] = "a close one"
    assert replayed(cli, json.dumps(record | {"Venue": "the porch"}).encode()) == expected


def test_files_that_were_joined_read_as_all_their_records(cli, record):
    _, (expected,) = replayed(cli, json.dumps(record).encode())
    files = [json.dumps(record), json.dumps([record] * 2), json.dumps(record, indent=1)]
    joined = b"".join(text.encode("utf-8-sig") for text in files)
    assert replayed(cli, joined) == (0, [expected] * 4)


def test_a_file_past_the_limit_is_refused(cli):
    with Path("huge.json").open("wb") as file:
        file.truncate(FILE_LIMIT + 1)
    result = cli("replay", "huge.json")
    assert result.exit_code == 1
    assert result.stdout == "huge.json: over the limit of 256 MB a file; split it\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to this limit")
def test_a_short_record_needs_little_memory(cli, record):
    _, (expected,) = replayed(cli, json.dumps(record).encode())
    program = Path(sys.executable).with_name("dominoes-bot")
    limited = ["sh", "-c", 'ulimit -v 250000 && exec "$0" replay --json match.json -', program]
    ran = subprocess.run(limited, input=json.dumps(record), capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert list(map(json.loads, ran.stdout.splitlines())) == [expected] * 2


def test_replay_reads_standard_input_and_names_a_missing_file(cli, record):
    result = cli("replay", "-", "gone.json", input=json.dumps(record))
    assert result.exit_code == 1
    assert "wins" in result.stdout
    assert "gone.json: No such file" in result.stdout


def test_export_without_a_database_makes_none(cli):
    result = cli("export")
    assert result.exit_code == 78
    assert "does not exist" in result.stderr
    assert not list(Path().iterdir())


def test_a_backup_is_whole_and_never_overwrites(cli, monkeypatch):
    shutil.copy(FOLDER / "small.db", "dominoes.db")
    assert cli("backup", "copy.db").exit_code == 0
    assert "already exists" in cli("backup", "copy.db").stderr
    assert "no folder nightly/" in cli("backup", "nightly/").stderr
    assert "no folder nowhere" in cli("backup", "nowhere/copy.db").stderr
    whole = cli("export").stdout
    monkeypatch.setenv("DOMINOES_DATABASE", "copy.db")
    assert cli("export").stdout == whole and whole.count("\n") == len(lines("small"))


def test_the_limit_is_for_each_record_of_a_list(cli, record):
    padded = record | {"note": "x" * (RECORD_LIMIT // 2)}
    status, outcomes = replayed(cli, json.dumps([padded] * 3, indent=1).encode())
    assert (status, len(outcomes)) == (0, 3)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET data = '{'",
        "UPDATE events SET data = CAST(x'ff' AS TEXT)",
        "DELETE FROM events",
    ],
)
def test_one_damaged_event_is_named_and_the_rest_is_exported(cli, damage):
    shutil.copy(FOLDER / "small.db", "dominoes.db")
    with closing(sqlite3.connect("dominoes.db")) as db, db:
        db.execute(f"{damage} WHERE table_id = 3 AND number = 3")
    assert "cannot be read: 3)" in cli("doctor").stdout
    exported = cli("export")
    assert exported.exit_code == 1 and exported.stderr.endswith("damaged: 3\n")
    assert len(exported.stdout.splitlines()) == len(lines("small")) - 1
    assert "cannot be read: 3)" in cli("doctor").stdout


@pytest.mark.parametrize(
    ("left", "told"),
    [
        ([{"seat": 9, "by": "forfeit", "hand": 0, "move": 0}], "there is no seat 9"),
        ([{"seat": 0, "by": "boredom", "hand": 0, "move": 0}], "by must be"),
        ([{"seat": 0, "by": "forfeit", "hand": 99, "move": 0}], "never reaches"),
        ([{"seat": 0, "by": "forfeit", "hand": 0, "move": 0}] * 2, "only once"),
    ],
)
def test_who_left_is_checked(cli, record, left, told):
    status, (line,) = replayed(cli, json.dumps(record | {"left": left}).encode())
    assert status == 1 and told in line["error"]
