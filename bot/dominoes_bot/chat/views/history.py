"""A person's finished matches: stepping through one, downloading it and checking its shuffle."""

import json
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from dominoes_bot.chat.views.door import nothing_yet
from dominoes_bot.chat.views.names import escaped, label
from dominoes_bot.chat.views.status import info_looking_back
from dominoes_bot.club.outcome import How, Verdict
from dominoes_bot.model.kind import Json
from dominoes_bot.model.table import Table
from dominoes_bot.store.history import Replay
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import (
    Button,
    Card,
    Menu,
    Option,
    Private,
    Row,
    Style,
    dotted,
    lines,
    paragraphs,
    when,
)
from dominoes_engine.shuffle import Shuffle

PAGE = 10  # matches listed at a time

_VERDICTS = {
    How.VOID: N_("Not counted"),
    How.GAVE_UP: N_("Gave up at {score}"),
    How.CLOSED: N_("Closed at {score}"),
    How.LOST: N_("Lost {score}"),
    How.WON_WITH_HELP: N_("Won {score} with help"),
    How.WON_AS_THEY_LEFT: N_("Won at {score}, as they gave up"),
    How.WON: N_("Won {score}"),
}


def matches(
    played: Sequence[tuple[Table, Verdict]], page: int, more: bool, is_moderator: bool = False
) -> Private:
    everyone = [[Button(_("Everyone's results"), actions.AllResults())]] if is_moderator else []
    if not played:
        empty = nothing_yet(_("You have not finished a match here yet."))
        return replace(empty, rows=[*empty.rows, *everyone])
    entries = []
    options = []
    for number, (table, verdict) in enumerate(played, page * PAGE + 1):
        result = _("Voided") if table.voided else worded(verdict)
        numbered = _("result {number}", number=table.id) if table.venue.in_server else None
        heading = dotted([f"`{number}` **{result}**", when(table.times.touched, "d"), numbered])
        entries.append(lines(heading, escaped(label(table))))
        if not table.setup.real_table:
            step = actions.Step(table.id, 0)
            options.append(Option(f"{number} · {result} · {label(table)}", step))
    rows: list[Row] = [Menu(_("Step through a match"), options)] if options else []
    if page or more:
        rows.append(
            [
                Button(_("Newer"), actions.History(page - 1), enabled=page > 0),
                Button(_("Older"), actions.History(page + 1), enabled=more),
            ]
        )
    return Private(cards=[Card(lines(*entries), _("Your matches"))], rows=[*rows, *everyone])


def position(table: Table, replay: Replay, number: int) -> Private:
    """Show one position of a finished match, with buttons that step through the others."""
    assert table.kind.archive
    positions = replay.positions
    deals = replay.deals
    last = len(positions) - 1
    number = min(max(number, 0), last)
    views = [positions[number].view(seat) for seat in range(len(table.seats))]
    card = table.kind.archive.show(views, info_looking_back(table))
    steps = {  # the position that each button leads to; one that is out of range disables it
        _("Previous"): number - 1,
        _("Next"): number + 1,
        _("Hand before"): max((n for n in deals if n < number), default=-1),
        _("Hand after"): min((n for n in (*deals, last) if n > number), default=last + 1),
    }
    buttons = [
        Button(
            name,
            actions.Step(table.id, to, index),
            Style.MAIN if index == 1 else Style.PLAIN,
            enabled=0 <= to <= last,
        )
        for index, (name, to) in enumerate(steps.items())
    ]
    hand = bisect_right(deals, number)
    animate = Button(_("This hand as a GIF"), actions.Animate(table.id, hand))
    all_matches = Button(_("All matches"), actions.History(0))
    rows = [buttons[:2], buttons[2:], _about_the_match(table), [animate, all_matches]]
    return Private(cards=[card], rows=rows)


def _about_the_match(table: Table) -> list[Button]:
    buttons = []
    if table.kind.coach:
        buttons.append(Button(_("Review"), actions.Review(table.id)))
    buttons.append(Button(_("Download"), actions.Download(table.id)))
    if table.sealed:
        buttons.append(Button(_("Shuffle"), actions.ShowShuffle(table.id)))
    return buttons


def download(table: Table, record: Json) -> Private:
    contents = json.dumps(record, ensure_ascii=False) + "\n"
    text = _("Here is the record of the match.")
    return Private(text, file=(f"dominoes-{table.id}.json", contents.encode()))


def shuffle(table: Table, next_shuffle: Shuffle) -> Private:
    """Give what a person needs to check this match's shuffle, and the seal of their next.

    A seal is a hash of the shuffle's secret, shown before the deal so that it cannot be changed.
    """
    assert table.sealed
    revealed = _("Secret: `{secret}`", secret=table.sealed.secret) if table.over else None
    text = paragraphs(
        _(
            "**Nobody picks the tiles.** I chose a secret before the first deal, and this seal"
            " holds me to it. Each deal follows from the secret and the last tap before it."
        ),
        lines(_("Seal: `{seal}`", seal=table.sealed.seal), revealed),
        _(
            "The secret is shown here once the match is over. Download the match from"
            " `/dominoes history`, and `dominoes-bot replay` checks every deal."
        ),
        _("-# The next match that you start will have the seal `{seal}`", seal=next_shuffle.seal),
    )
    return Private(text)


def worded(verdict: Verdict) -> str:
    return _(_VERDICTS[verdict.how], score="–".join(map(str, verdict.scores)))
