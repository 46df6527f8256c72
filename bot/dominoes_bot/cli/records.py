"""`export` and `replay`: match records out of the database, and back through the rules."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dominoes_bot.cli.output import fail, with_store
from dominoes_engine import BadRecord, catalogue
from dominoes_engine.record import Replay

if TYPE_CHECKING:
    from dominoes_bot.store import Store

RECORD_LIMIT = 1_000_000  # characters; a match to 500 takes about 20,000
FILE_LIMIT = 256_000_000  # bytes
_CHUNK = 2**20  # bytes
# What may lie between two records. Files that were joined keep their byte order marks.
_GAP = re.compile(r"[\s\ufeff]*")

Files = Annotated[list[Path], typer.Argument(help="Files of records; - is standard input.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, a line a record.")]


def export() -> None:
    """Write every finished line or hub match to standard output, one JSON record a line."""
    from dominoes_bot.club.records import match_record

    async def write(store: "Store") -> list[int]:
        damaged = []
        async for table_id in store.history.finished():
            if table := await store.tables.load(table_id):
                typer.echo(json.dumps(match_record(table, await store.tables.log(table))))
            else:
                damaged.append(table_id)
        return damaged

    if damaged := with_store(write):
        fail(
            f"the rest were exported, but these tables are damaged: {', '.join(map(str, damaged))}"
        )


def replay(files: Files, as_json: AsJson = False) -> None:
    """Play match records under the rules, and print each one's scores or the rule it breaks."""
    failed = False
    for path in files:
        for outcome, words in _outcomes(path):
            if "error" in outcome:
                failed = True
            typer.echo(json.dumps(outcome) if as_json else words)
    raise typer.Exit(1 if failed else 0)


def answer_each(
    files: list[Path],
    answer: Callable[[object], dict[str, Any]],
    in_words: Callable[[dict[str, Any]], str],
    as_json: bool,
) -> None:
    """Print an answer for each record. A bad one is an error, and does not stop the rest."""
    failed = False
    for path in files:
        for found in _answers(path, answer):
            failed = failed or "error" in found
            words = f"error: {found['error']}" if "error" in found else in_words(found)
            typer.echo(json.dumps(found) if as_json else f"{path}: {words}")
    raise typer.Exit(1 if failed else 0)


def _answers(path: Path, answer: Callable[[object], dict[str, Any]]) -> Iterator[dict[str, Any]]:
    try:
        for record in read_records(path):
            try:
                yield answer(record)
            except BadRecord as error:
                yield {"error": str(error)}
    except BadRecord as error:
        yield {"error": str(error)}


def read_records(path: Path) -> Iterator[object]:
    """Yield each record in a file: one a line, spread over lines, or in a list.

    Raises `BadRecord` at the first place where the file cannot be read.
    """
    try:
        yield from _records_in(_read_text(path))
    except BadRecord as error:
        problem = str(error)
    except OSError as error:
        problem = str(error.strerror)
    except UnicodeDecodeError:
        problem = "not UTF-8 or UTF-16 text; save it again as UTF-8"
    except json.JSONDecodeError as error:
        problem = f"line {error.lineno}: not valid JSON ({error.msg})"
    except (ValueError, RecursionError):
        problem = "not a record: its JSON is nested too deeply, or has too long a number"
    except MemoryError:
        problem = "too large for the memory that is free; split it"
    else:
        return
    raise BadRecord(f"{path}: {problem}")


def _read_text(path: Path) -> str:
    if path.is_file():
        _check_file_size(path.stat().st_size)
    data = bytearray()
    with nullcontext(sys.stdin.buffer) if path == Path("-") else path.open("rb") as source:
        # One read up to the limit would reserve that much memory, however short the file.
        while chunk := source.read(_CHUNK):
            data += chunk
            _check_file_size(len(data))
    return data.decode(json.detect_encoding(data))


def _check_file_size(size: int) -> None:
    if size > FILE_LIMIT:
        raise BadRecord(f"over the limit of {FILE_LIMIT // 10**6} MB a file; split it")


def _records_in(text: str) -> Iterator[object]:
    position = _skip_gap(text, 0)
    if position == len(text):
        raise BadRecord("the file is empty")
    while position < len(text):
        value, end = json.JSONDecoder().raw_decode(text, position)
        is_list_of_records = isinstance(value, list) and value and isinstance(value[0], dict)
        for record in value if is_list_of_records else [value]:
            _check_record_size(record)
            yield record
        position = _skip_gap(text, end)


def _skip_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _check_record_size(record: object) -> None:
    compact = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
    if len(compact) > RECORD_LIMIT:
        raise BadRecord(f"a record is over the limit of {RECORD_LIMIT:,} characters")


def _outcomes(path: Path) -> Iterator[tuple[dict[str, Any], str]]:
    """Yield the outcome of each record in a file, both as data and in words."""
    try:
        for number, record in enumerate(read_records(path), 1):
            try:
                played = catalogue.replay(record)
            except BadRecord as error:
                yield {"error": str(error)}, f"{path}, record {number}: {error}"
            else:
                yield _as_data(played), f"{path}, record {number}: {_in_words(played)}"
    except BadRecord as error:
        yield {"error": str(error)}, str(error)


def _as_data(played: Replay) -> dict[str, Any]:
    outcome: dict[str, Any] = {
        "hands": [{"points": points} for points in played.match.points],
        "scores": played.match.scores,
        "winner": played.winner,
    }
    if len(played.winners) > 1:
        outcome["winners"] = played.winners
    return outcome


def _in_words(played: Replay) -> str:
    match = played.match
    if not played.winners:
        result = "no winner"
    elif len(played.winners) == 1:
        result = f"side {played.winner} wins"
    else:
        result = f"sides {' and '.join(map(str, played.winners))} share the win"
    if played.gave_up is not None:
        result += f", as seat {played.gave_up} gave up"
    scores = "-".join(map(str, match.scores))
    return f"{match.game}, {scores} in hand {match.hand_number}; {result}"
