"""A person's finished matches, and stepping through one with all hands open."""

import json
from collections.abc import Sequence
from functools import partial
from typing import Any

from dominoes_bot.model.club import PAGE
from dominoes_bot.model.table import Table
from dominoes_bot.pictures.table import draw_open_table
from dominoes_bot.views.games.line import board, story
from dominoes_bot.views.language import _
from dominoes_bot.views.names import escaped
from dominoes_bot.views.scene import scene
from dominoes_bot.views.screen import (
    Button,
    Card,
    Menu,
    Option,
    Private,
    Row,
    Style,
    action,
    dotted,
    illustrated,
    lines,
    paragraphs,
    when,
)
from dominoes_bot.views.table import label
from dominoes_engine.line import Match


def matches(tables: Sequence[Table], user_id: int, page: int, more: bool) -> Private:
    if not tables:
        return Private(_("You have not finished a match here yet. Try `/dominoes vs-bot`."))
    entries, options = [], []
    for number, table in enumerate(tables, page * PAGE + 1):
        outcome = _outcome(table, table.seat_of(user_id) or 0)
        heading = dotted([f"`{number}` **{outcome}**", when(table.touched, "d")])
        entries.append(lines(heading, escaped(label(table))))
        options.append(
            Option(f"{number} · {outcome} · {label(table)}", action("step", table.id, 0))
        )
    rows: list[Row] = [Menu(_("Step through a match"), options)]
    if page or more:
        rows.append(
            [
                Button(_("Newer"), action("history", page - 1), enabled=page > 0),
                Button(_("Older"), action("history", page + 1), enabled=more),
            ]
        )
    return Private(cards=[Card(lines(*entries), _("Your matches"))], rows=rows)


def position(table: Table, positions: Sequence[Match], number: int) -> Private:
    """One of a match's positions: there is one after each deal and each move."""
    last = len(positions) - 1
    number = min(max(number, 0), last)
    match, around = positions[number], scene(table)
    public = match.public()
    hands = tuple(match.view(seat).hand for seat in range(match.players))
    held = [
        f"{name}: {story.tiles_text(hand)}." for name, hand in zip(around.names, hands, strict=True)
    ]
    text = paragraphs(dotted(board.scores(public, around)), board.happenings(public, around))
    title = dotted(
        [
            around.title,
            _("Hand {number}", number=public.hand_number),
            _("Move {number}", number=len(public.turns)),
        ]
    )
    draw = partial(draw_open_table, public, around.labels, hands)
    card = illustrated(text, draw, lines(story.described(public), *held), title)

    deals = [n for n, each in enumerate(positions) if each.hand and not each.hand.turns]
    steps = {
        _("Previous"): number - 1,
        _("Next"): number + 1,
        _("Hand before"): max((n for n in deals if n < number), default=-1),
        _("Hand after"): min((n for n in (*deals, last) if n > number), default=last + 1),
    }
    # The last part of each action only keeps two buttons for one position distinct.
    buttons = [
        Button(
            name,
            action("step", table.id, to, index),
            Style.MAIN if index == 1 else Style.PLAIN,
            enabled=0 <= to <= last,
        )
        for index, (name, to) in enumerate(steps.items())
    ]
    others = [
        Button(_("Review"), action("review", table.id)),
        Button(_("Download"), action("download", table.id)),
        Button(_("All matches"), action("history", 0)),
    ]
    return Private(cards=[card], rows=[buttons[:2], buttons[2:], others])


def download(table: Table, record: dict[str, Any]) -> Private:
    contents = json.dumps(record, ensure_ascii=False) + "\n"
    text = _("Here is the record of the match.")
    return Private(text, file=(f"dominoes-{table.id}.json", contents.encode()))


def _outcome(table: Table, seat: int) -> str:
    game = table.game
    own = game.side_of(seat)
    others = (score for side, score in enumerate(game.scores) if side != own)
    score = "–".join(map(str, (game.scores[own], *others)))
    if not table.counts:
        return _("Not counted")
    won = seat in table.winners
    if table.seats[seat].absence:
        return _("Gave up at {score}", score=score)
    if won and table.gave_up is not None:
        return _("Won at {score}, as they gave up", score=score)
    return _("Won {score}", score=score) if won else _("Lost {score}", score=score)
