"""`dominoes-bot hint`: the best move in each unfinished record, and why."""

from random import Random
from typing import Annotated, Any, cast

import typer

from dominoes_bot.cli.output import fail
from dominoes_bot.cli.records import AsJson, Files, answer_each
from dominoes_engine import BadRecord
from dominoes_engine.catalogue import replay
from dominoes_engine.computer import LEVELS


def hint(
    files: Files,
    level: Annotated[str, typer.Option(help=f"One of {', '.join(LEVELS)}.")] = "expert",
    seed: Annotated[int | None, typer.Option(help="Repeats a lower level's hint.")] = None,
    as_json: AsJson = False,
) -> None:
    """Advise the seat to act in each unfinished record, from what that seat can see."""
    if level not in LEVELS:
        fail(f"{level!r} is not a level: choose from {', '.join(LEVELS)}")
    # Each is seeded afresh, so that its hint does not depend on those before it.
    answer_each(files, lambda record: _answer(record, level, Random(seed)), _in_words, as_json)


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
    return f"{answer['move']}: {answer['reason']}"
