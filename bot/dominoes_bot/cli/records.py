"""`export` and `replay`: match records out of the database, and back through the rules."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dominoes_bot.cli.output import fail, with_store
from dominoes_engine import catalogue
from dominoes_engine.record import BadRecord, Match, Replay

if TYPE_CHECKING:
    from dominoes_bot.store import Store

RECORD_LIMIT = 1_000_000  # characters; a match to 500 takes about 20,000
FILE_LIMIT = 256_000_000  # bytes
_NOT_SPACE = re.compile(r"[^\s\ufeff]")  # files joined together keep their byte order marks
_LIST_START, _NEXT_OR_END = re.compile(r"\[\s*(?=\{)"), re.compile(r",\s*|\]")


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


def replay(
    files: Annotated[list[Path], typer.Argument(help="Files of records; - is standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, a line a record.")] = False,
) -> None:
    """Play match records under the rules, and print each one's scores or the rule it breaks."""
    failed = False
    for path in files:
        for outcome, words in _outcomes(path):
            failed |= "error" in outcome
            typer.echo(json.dumps(outcome) if as_json else words)
    raise typer.Exit(int(failed))


def read_records(path: Path) -> Iterator[object]:
    """Each record in a file: one a line, or spread over lines, or in a list."""
    text, at, decoder = _read_text(path), 0, json.JSONDecoder()
    if not _NOT_SPACE.search(text):
        raise BadRecord(f"{path}: the file is empty")
    in_list = False
    while start := _NOT_SPACE.search(text, at):
        at = start.start()
        # A list is read a record at a time, since the limit is for each.
        if between := (_NEXT_OR_END if in_list else _LIST_START).match(text, at):
            in_list, at = between[0] != "]", between.end()
            if not in_list:
                continue
        elif in_list:
            line = text.count("\n", 0, at) + 1
            raise BadRecord(f"{path}: line {line}: not valid JSON (Expecting ',' or ']')")
        # A window, so that an endless record is refused without being parsed.
        window = text[at : at + RECORD_LIMIT]
        try:
            value, length = decoder.raw_decode(window)
        except (ValueError, RecursionError) as error:
            raise BadRecord(f"{path}: {_unreadable(error, text, at, len(window))}") from None
        yield value
        at += length
    if in_list:
        raise BadRecord(f"{path}: not valid JSON (the list never ends)")


def _read_text(path: Path) -> str:
    too_big = BadRecord(f"{path}: over the limit of {FILE_LIMIT // 10**6} MB a file; split it")
    try:
        if path.is_file() and path.stat().st_size > FILE_LIMIT:
            raise too_big
        with nullcontext(sys.stdin.buffer) if path == Path("-") else path.open("rb") as source:
            data = source.read(FILE_LIMIT + 1)
    except OSError as error:
        raise BadRecord(f"{path}: {error.strerror}") from None
    if len(data) > FILE_LIMIT:
        raise too_big
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise BadRecord(f"{path}: not UTF-8 or UTF-16 text; save it again as UTF-8") from None


def _unreadable(error: Exception, text: str, at: int, window: int) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return "not a record: its JSON is nested too deeply, or has too long a number"
    line = text.count("\n", 0, at + error.pos) + 1
    ran_out = error.pos > window - 100 or error.msg.startswith("Unterminated")
    if window == RECORD_LIMIT and ran_out:
        return f"line {line}: a record is over the limit of {RECORD_LIMIT:,} characters"
    return f"line {line}: not valid JSON ({error.msg})"


def _outcomes(path: Path) -> Iterator[tuple[dict[str, Any], str]]:
    """Each record's outcome, as data and in words."""
    try:
        for number, found in enumerate(read_records(path), 1):
            try:
                played = catalogue.replay(found)
            except BadRecord as error:
                yield {"error": str(error)}, f"{path}, record {number}: {error}"
            else:
                hands = [{"points": points} for points in played.match.points]
                outcome = {"hands": hands, "scores": played.match.scores, "winner": played.winner}
                if len(played.winners) > 1:
                    outcome["winners"] = played.winners
                yield outcome, f"{path}, record {number}: {_in_words(played)}"
    except BadRecord as error:
        yield {"error": str(error)}, str(error)


def _in_words(played: Replay[Match]) -> str:
    match = played.match
    winner = "no winner" if played.winner is None else f"side {played.winner} wins"
    if len(played.winners) > 1:
        winner = f"sides {' and '.join(map(str, played.winners))} share the win"
    gave_up = "" if played.gave_up is None else f", as seat {played.gave_up} gave up"
    scores = "-".join(map(str, match.scores))
    return f"{match.game}, {scores} in hand {match.hand_number}; {winner}{gave_up}"
