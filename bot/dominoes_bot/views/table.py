"""A table's public messages: the board, the result and the pings."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dominoes_bot.club.outcome import outcome
from dominoes_bot.model.table import Ending, Stage, Table
from dominoes_bot.pictures.plates import initials
from dominoes_bot.pictures.result import Runner, draw_result
from dominoes_bot.tables import clocks
from dominoes_bot.tables.clocks import Notice
from dominoes_bot.ui import actions
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import N_, _, all_of, ngettext
from dominoes_bot.ui.screen import (
    Button,
    Public,
    Style,
    dotted,
    illustrated,
    lines,
    when,
    with_buttons,
)
from dominoes_bot.views import ladder, status, waiting
from dominoes_bot.views.names import escaped, seat_names
from dominoes_bot.views.status import table_info, title

_PINGS = {
    None: N_("{mentions}, it's your turn in {game}"),
    Notice.TIME_IS_SHORT: N_("{mentions}, your time is running out in {game}"),
    Notice.MAY_BE_CLAIMED: N_("{mentions}, move within a day in {game}, or the win can be claimed"),
    Notice.YOURS_TO_CLAIM: N_(
        "{mentions}, nobody has moved for a week in {game}: you may claim it"
    ),
    Notice.CLOSING: N_("{mentions}, move within a day in {game}, or it closes and you forfeit"),
}


def is_one_line(table: Table) -> bool:
    """The channel is not made to watch one person play computers."""
    return table.kind.hidden_hands and table.state is not None and len(table.people) == 1


def board(table: Table, result_posted: bool = False) -> Public:
    if table.state is None:
        return waiting.board(table)
    info, buttons = table_info(table), [] if result_posted else common_buttons(table)
    if is_one_line(table):
        return _one_line(table, info, buttons)
    screen = table.kind.view.board(table.game.public(), info)
    if not table.over:
        buttons += [take_back(table)] * any(seat.absence is Ending.FORFEIT for seat in table.seats)
        if table.kind.hidden_hands:
            buttons.append(_my_hand(table, Style.PLAIN if buttons else Style.MAIN))
        buttons += waiting.got_next(table)
    return Public(cards=screen.cards, rows=with_buttons(screen.rows, buttons))


def _one_line(table: Table, info: TableInfo, buttons: list[Button]) -> Public:
    facts = {"name": info.names[table.people[0]], "game": info.title}
    if table.over:
        said = None if status.has_result_message(table) else info.status
        return Public(
            lines(_("**{name}** played {game}.", **facts), said), rows=with_buttons((), buttons)
        )
    watch = Button(_("Watch"), actions.Watch(table.id))
    return Public(
        lines(_("**{name}** plays {game}.", **facts), status.seal(table)),
        rows=[[_my_hand(table, Style.PLAIN), watch]],
    )


def result(table: Table) -> Public:
    """A message of its own, with a card worth sharing."""
    info, ended = table_info(table), outcome(table)
    runners = tuple(_runner(table, info, side) for side in range(len(ended.places)))
    ranked = tuple(sorted(runners, key=lambda runner: ended.places[runner.side]))
    names = all_of(info.labels[seat] for seat in ended.winners)
    headline = ngettext("{names} wins!", "{names} win!", len(ended.winners), names=names)
    draw = partial(draw_result, headline if names else _("No winner"), info.title, ranked)
    alt = lines(*(_run(table, info, runner) for runner in ranked))
    card = illustrated(status.result(table, info.names), draw, alt)
    return Public(cards=[card], rows=with_buttons((), common_buttons(table)))


def _run(table: Table, info: TableInfo, runner: Runner) -> str:
    """A line of the result's picture, in words."""
    names = all_of(info.names[seat] for seat in table.game.sides[runner.side])
    scored = [str(points) for points in runner.hands if points]
    working = f"{' + '.join(scored)} = " if len(scored) > 1 else ""
    return dotted([f"{names}: {working}{runner.score}", runner.note])


def _runner(table: Table, info: TableInfo, side: int) -> Runner:
    ended, seats = outcome(table), table.game.sides[side]
    hands = [points[side] for points in table.game.points]
    while hands and sum(hands) > ended.scores[side]:  # they left, or the score was wiped
        hands.pop(-1 if side in table.sides_left else 0)
    hands.append(ended.scores[side] - sum(hands))
    ratings = [
        f"{rated.shown} ({rated.change:+})".replace("-", "−")
        for seat in seats
        if (rated := table.seats[seat].rating)
    ]
    note = ", ".join(ratings) or ", ".join(
        dict.fromkeys(filter(None, (info.notes[n] for n in seats)))
    )
    name, initial = all_of(info.labels[seat] for seat in seats), initials(info.labels)[seats[0]]
    return Runner(
        side, name, initial, ended.scores[side], tuple(hands), note, side in ended.winning_sides
    )


def shared(table: Table) -> Public:
    """A solitaire's result, for the channel."""
    info = table_info(table)
    cards = table.kind.view.board(table.game.public(), info).cards
    return Public(_("**{name}** shared a result.", name=info.names[0]), cards)


def ping(table: Table, user_ids: Sequence[int], notice: Notice | None) -> Public:
    mentions, deadline = mention(user_ids), clocks.deadline(table)
    game = f"**{escaped(label(table))}**"
    text = dotted(
        [
            _(_PINGS[notice], mentions=mentions, game=game),
            _("time runs out {when}", when=when(deadline)) if deadline else None,
        ]
    )
    claim = Button(_("Claim the win"), actions.Claim(table.id), Style.GO)
    button = claim if notice is Notice.YOURS_TO_CLAIM else _my_hand(table, Style.MAIN)
    return Public(text, rows=[[button]], pings=user_ids)


def mention(user_ids: Sequence[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def label(table: Table) -> str:
    """A table in a few words, for a menu."""
    names = [name for name in seat_names(table) if name]
    return f"{title(table)}: {', '.join(names if len(names) <= 4 else [*names[:3], '…'])}"


def common_buttons(table: Table) -> list[Button]:
    """Those that the board and a hand both have."""
    if table.stage is Stage.FINISHED:
        again = _("Play again") if table.solitaire else _("Rematch")
        share = Button(_("Share"), actions.Share(table.id))
        free = not (table.queue or table.ticket)
        buttons = [Button(again, actions.Rematch(table.id), Style.GO)] if free else []
        if step_up := ladder.step_up(table):
            buttons = [step_up, *(replace(each, style=Style.PLAIN) for each in buttons)]
        if table.day and table.venue.has_company and not table.practice:
            practise = [replace(each, style=Style.PLAIN) for each in buttons]
            buttons = [replace(share, style=Style.GO), *practise]
        if table.kind.coach and not outcome(table).void:
            buttons.append(Button(_("Review"), actions.Review(table.id)))
        if table.solitaire and table.venue.has_company and not table.day:
            buttons.append(share)
        return buttons
    if table.claimable:
        return [Button(_("Claim the win"), actions.Claim(table.id))]
    return [next_hand(table)] if not table.over and table.game.needs_deal else []


def next_hand(table: Table) -> Button:
    return Button(_("Next hand"), actions.NextHand(table.id, table.turn), Style.GO)


def take_back(table: Table) -> Button:
    return Button(_("Take my seat back"), actions.TakeSeatBack(table.id), Style.GO)


def _my_hand(table: Table, style: Style) -> Button:
    return Button(_("My hand"), actions.ShowHand(table.id), style)
