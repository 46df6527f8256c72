"""`dominoes-bot review`: how well each seat played, and where it went wrong."""

from typing import Any

from dominoes_bot.cli.records import AsJson, Files, answer_each
from dominoes_engine.catalogue import replay


def review(files: Files, as_json: AsJson = False) -> None:
    """Judge every choice in each record, from what its seat could see."""
    answer_each(files, _review, _in_words, as_json)


def _review(record: object) -> dict[str, Any]:
    from dominoes_bot.games import KINDS  # which is slow to import

    played = replay(record)
    coach = KINDS[played.start.game].coach
    assert coach
    seats = range(played.start.players)
    reports = [coach.tutor.report(played.start, played.log, seat) for seat in seats]
    slips = [(slip, seat) for seat in seats for slip in reports[seat].slips]
    slips.sort(key=lambda pair: pair[0].event)
    return {
        "accuracy": [
            None if each.accuracy is None else round(100 * each.accuracy) for each in reports
        ],
        "mistakes": [
            {
                "seat": seat,
                "hand": slip.hand,
                "move": slip.moves_before,
                "better": f"{seat} {slip.tip.move}",
            }
            for slip, seat in slips
        ],
    }


def _in_words(found: dict[str, Any]) -> str:
    figures = ("too few choices" if each is None else f"{each}%" for each in found["accuracy"])
    mistakes = (
        f"  hand {each['hand']}, move {each['move'] + 1}: better was {each['better']}"
        for each in found["mistakes"]
    )
    return "\n".join([f"accuracy by seat: {', '.join(figures)}", *mistakes])
