"""A person's finished matches, and stepping through one with all hands open."""

import json
from collections.abc import Sequence

from dominoes_bot.club.outcome import How, Verdict
from dominoes_bot.club.standings import PAGE
from dominoes_bot.model.kind import AnyGame, Json
from dominoes_bot.model.table import Table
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
    when,
)
from dominoes_bot.views.names import escaped
from dominoes_bot.views.status import info_looking_back
from dominoes_bot.views.table import label

_VERDICTS = {
    How.VOID: N_("Not counted"),
    How.GAVE_UP: N_("Gave up at {score}"),
    How.CLOSED: N_("Closed at {score}"),
    How.LOST: N_("Lost {score}"),
    How.WON_WITH_HELP: N_("Won {score} with help"),
    How.WON_AS_THEY_LEFT: N_("Won at {score}, as they gave up"),
    How.WON: N_("Won {score}"),
}


def matches(played: Sequence[tuple[Table, Verdict]], page: int, more: bool) -> Private:
    if not played:
        return Private(_("You have not finished a match here yet. Try `/dominoes vs-bot`."))
    entries, options = [], []
    for number, (table, verdict) in enumerate(played, page * PAGE + 1):
        result = _("Voided") if table.voided else worded(verdict)
        numbered = _("result {number}", number=table.id) if table.venue.club_id > 0 else None
        heading = dotted([f"`{number}` **{result}**", when(table.touched, "d"), numbered])
        entries.append(lines(heading, escaped(label(table))))
        options.append(Option(f"{number} · {result} · {label(table)}", actions.Step(table.id, 0)))
    rows: list[Row] = [Menu(_("Step through a match"), options)]
    if page or more:
        rows.append(
            [
                Button(_("Newer"), actions.History(page - 1), enabled=page > 0),
                Button(_("Older"), actions.History(page + 1), enabled=more),
            ]
        )
    return Private(cards=[Card(lines(*entries), _("Your matches"))], rows=rows)


def position(table: Table, positions: Sequence[AnyGame], deals: list[int], number: int) -> Private:
    assert table.kind.archive
    last = len(positions) - 1
    number = min(max(number, 0), last)
    views = [positions[number].view(seat) for seat in range(len(table.seats))]
    card = table.kind.archive.show(views, info_looking_back(table))
    steps = {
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
    others = [
        *([Button(_("Review"), actions.Review(table.id))] if table.kind.coach else []),
        Button(_("Download"), actions.Download(table.id)),
        *([Button(_("Shuffle"), actions.ShowShuffle(table.id))] if table.sealed else []),
        Button(_("All matches"), actions.History(0)),
    ]
    return Private(cards=[card], rows=[buttons[:2], buttons[2:], others])


def download(table: Table, record: Json) -> Private:
    contents = json.dumps(record, ensure_ascii=False) + "\n"
    text = _("Here is the record of the match.")
    return Private(text, file=(f"dominoes-{table.id}.json", contents.encode()))


def worded(verdict: Verdict) -> str:
    return _(_VERDICTS[verdict.how], score="–".join(map(str, verdict.scores)))
