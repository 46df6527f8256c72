"""`dominoes-bot hint`: the best move in each unfinished record, and why."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Annotated, Any, cast

import typer

from dominoes_bot.cli.output import fail
from dominoes_bot.cli.records import AsJson, Files, read_records
from dominoes_engine import BadRecord
from dominoes_engine.catalogue import replay
from dominoes_engine.computer import LEVELS


def hint(
    files: Files,
    level: Annotated[str, typer.Option(help=f"One of {', '.join(LEVELS)}.")] = "expert",
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same hint.")] = None,
    as_json: AsJson = False,
) -> None:
    """Advise the seat to act in each unfinished record, from what that seat can see."""
    if level not in LEVELS:
        fail(f"{level!r} is not a level: choose from {', '.join(LEVELS)}")
    failed = False
    for path in files:
        for answer in _answers(path, level, seed):
            if "error" in answer:
                failed = True
            typer.echo(json.dumps(answer) if as_json else f"{path}: {_in_words(answer)}")
    raise typer.Exit(1 if failed else 0)


def _answers(path: Path, level: str, seed: int | None) -> Iterator[dict[str, str]]:
    try:
        for record in read_records(path):
            try:
                # Each is seeded afresh, so that its hint does not depend on those before it.
                yield _answer(record, level, Random(seed))
            except BadRecord as error:
                yield {"error": str(error)}
    except BadRecord as error:
        yield {"error": str(error)}


def _answer(record: object, level: str, rng: Random) -> dict[str, str]:
    # These are slow to import, and other commands do without them.
    from dominoes_bot.features.coaching.tips import sentence
    from dominoes_bot.games import KINDS

    played = replay(record)
    match = played.match
    if played.winners:
        raise BadRecord("the match is over, so there is no move to advise")
    if not match.to_act:
        raise BadRecord("no seat is to act until the next hand is dealt")
    kind = KINDS[match.game]
    assert kind.coach
    (seat,) = match.to_act
    view = match.view(seat)
    tip = kind.coach.tutor.tip(view, rng, level)
    names = [str(name) for name in cast(dict[str, Any], record)["players"]]
    reason = sentence(kind, view, tip, names, bold="")
    return {"move": f"{seat} {tip.move}", "reason": reason}


def _in_words(answer: dict[str, str]) -> str:
    if "error" in answer:
        return f"error: {answer['error']}"
    return f"{answer['move']}: {answer['reason']}"
