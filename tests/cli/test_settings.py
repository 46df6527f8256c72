"""A .env as people really save it, and what `run` says when it cannot start."""

import re
import sqlite3
from pathlib import Path

import pytest

from dominoes_bot.settings import Settings


@pytest.mark.parametrize(
    "saved",
    [
        b"DISCORD_TOKEN=a.b-c\n",
        b"\xef\xbb\xbfDISCORD_TOKEN=a.b-c\r\nDOMINOES_DATABASE=\r\n",
        b'export DISCORD_TOKEN = "a.b-c"  # mine\n',
        b"discord_token=' Bot a.b-c '\nOTHER_PROGRAM=1\n",
        "DISCORD_TOKEN=“a.b-c”".encode(),
    ],
)
def test_a_token_is_read_however_it_was_saved(cli, saved):
    Path(".env").write_bytes(saved)
    settings = Settings.load()
    assert settings.token.get_secret_value() == "a.b-c"
    assert settings.database == Path("dominoes.db")


@pytest.mark.parametrize(
    ("saved", "told"),
    [
        (b"", "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN=secret".encode("utf-16"), "save it again as UTF-8"),
        ("DISCORD_TOKEN=secret".encode("utf-16-le"), "must be UTF-8"),
        ("# café\nDISCORD_TOKEN=secret".encode("cp1252"), "save it again as UTF-8"),
        (b"DISCORD_TOKEN=secret part", "DISCORD_TOKEN: has a space"),
        (b"DISCORD_TOKEN=secret\nDOMINOES_METRICS_PORT=high", "DOMINOES_METRICS_PORT: "),
        (b"DISCORD_TOKEN=secret\nDOMINOES_SHARDS=0-1", "needs DOMINOES_SHARD_COUNT"),
        (b"DOMINOES_SHARD_COUNT=2\nDOMINOES_SHARDS=1-2", "within 0-1"),
        (b"DISCORD_TOKEN=secret\nDOMINOES_DATABASE=.", "is a folder"),
        (b"DISCORD_TOKEN=secret\nDOMINOES_DATABASE=.env/x.db", "Cannot use the database"),
        (b"DISCORD_TOKEN=secret\nDOMINOES_DATABASE=.env", "not a database"),
        (b"DISCORD_TOKEN=secret\nDISCORD_TOKEN=\n", "whose last DISCORD_TOKEN line counts"),
    ],
)
def test_run_names_what_is_wrong_in_one_line(cli, saved, told):
    Path(".env").write_bytes(saved)
    result = cli("run")
    assert result.exit_code == 78
    (line,) = result.stderr.splitlines()
    assert told in line
    assert "secret" not in line
    assert Path(".env").read_bytes() == saved


def test_the_example_explains_every_setting(cli):
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    named = set(re.findall(r"^#?DOMINOES_(\w+)=", example, re.MULTILINE))
    assert named == {name.upper() for name in Settings.model_fields} - {"TOKEN"}
    Path(".env").write_text(example.replace("#DOMINOES", "DOMINOES"))
    assert Settings.load().own_shards().ids == range(4)


def test_doctor_reports_each_check(cli):
    other = sqlite3.connect("dominoes.db")
    other.execute("CREATE TABLE recipes (name)")
    other.close()
    result = cli("doctor")
    assert result.exit_code == 1
    assert re.search(r"ok +settings\nFAIL +database.*another program.*\nFAIL +token", result.stdout)


@pytest.mark.parametrize("blank", ['""', "''", " "])
def test_a_blank_passed_raw_is_the_default(cli, monkeypatch, blank):
    for name in ("METRICS_HOST", "DATABASE", "METRICS_PORT"):
        monkeypatch.setenv(f"DOMINOES_{name}", blank)
    settings = Settings.load()
    assert (settings.metrics_host, settings.database) == ("127.0.0.1", Path("dominoes.db"))


def test_a_setting_that_does_not_exist_is_named_and_stops_nothing(cli, monkeypatch):
    monkeypatch.setenv("DOMINOES_DB", "games.db")
    Path(".env").write_text("dominoes_port=1")
    result = cli("doctor")
    assert "DOMINOES_DB is not a setting" in result.stderr and "DOMINOES_PORT" in result.stderr
    assert "ok    settings" in result.stdout


def test_a_token_in_a_misnamed_file_gets_the_name_that_was_looked_for(cli):
    Path(".env.txt").write_text("DISCORD_TOKEN=secret")
    assert f"no file named exactly {Path('.env').absolute()}" in cli("run").stderr


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://u:top@Secret@127.0.0.1:9/d",
        "postgresql://u:top/Secret@127.0.0.1:9/d",
        "postgresql://u:top%Secret@127.0.0.1:9/d",
        "postgresql://127.0.0.1:9/d?password=top&Secret",
        "mysql://u:Secret@127.0.0.1:9/d",
        "postgresql://u:top%40Secret@127.0.0.1:9/d",
    ],
)
def test_no_form_of_a_database_url_gives_its_password_away(cli, monkeypatch, url):
    monkeypatch.setenv("DOMINOES_DATABASE_URL", url)
    result = cli("status")
    assert result.exit_code and "Error: " in result.output and "Secret" not in result.output
