"""The computers as opponents: who they are, what they say, and how far a person has climbed."""

from dominoes_bot.chat.views.names import COMPUTERS, computer_name
from dominoes_bot.club import ladder
from dominoes_bot.club.ladder import RATINGS, Climb
from dominoes_bot.club.outcome import outcome
from dominoes_bot.model.seat import RatingChange
from dominoes_bot.model.table import Table
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import Button, lines

CHARACTERS = {
    "easy": N_("Plays whatever comes to hand"),
    "medium": N_("Has good habits, and never looks ahead"),
    "hard": N_("Remembers every pass"),
    "expert": N_("Counts every tile, and knows when to block"),
}
_BEATEN = {
    "easy": N_("Oh, is it over? That was fun!"),
    "medium": N_("And I did everything by the book."),
    "hard": N_("Hm. I'll remember that."),
    "expert": N_("Well played. I have nothing to teach you today."),
}
_WINNING = {
    "easy": N_("I won? I just liked the dots."),
    "medium": N_("Heavy tiles first, dear. It never fails."),
    "hard": N_("Every time you got stuck, I was listening."),
    "expert": N_("Tap Review, and I'll show you where it turned."),
}


def last_word(table: Table) -> str | None:
    """Give what the computer says at the end of a match, and how the ladder has moved."""
    level = ladder.opponent(table)
    if level is None or outcome(table).void:
        return None
    said = _(_BEATEN[level] if _won(table) else _WINNING[level])
    moved = table.afterword.ladder
    return lines(
        None if table.gave_up is not None else f"{COMPUTERS[level]}: *{said}*",
        _("Ladder rating: {rating}", rating=_moved(moved)) if moved else None,
    )


def step_up(table: Table) -> Button | None:
    level = ladder.opponent(table)
    above = ladder.above(level) if level else None
    if above is None or table.assisted or not _won(table):
        return None
    label = _("Next: {name}", name=computer_name(above))
    return Button(label, actions.StepUp(table.id))


def progress(climb: Climb) -> str | None:
    if not climb.latest:
        return None
    rungs = (
        f"{'✅' if level in climb.beaten else '▫️'} {COMPUTERS[level]} {rating}"
        for level, rating in RATINGS.items()
    )
    now = climb.latest.shown
    return lines(
        _("Ladder: **{rating}**, at best {best}", rating=now, best=max(climb.curve)),
        *rungs,
    )


def _won(table: Table) -> bool:
    return table.people[0] in outcome(table).winners


def _moved(rated: RatingChange) -> str:
    return f"**{rated.shown}** ({rated.change:+})".replace("-", "−")
