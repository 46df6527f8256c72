"""Joining a match under way, in place of a computer."""

from dominoes_bot.chat.views.names import Names, escaped, plain_name, seat_names, written_name
from dominoes_bot.model.table import Table
from dominoes_bot.tables import newcomers
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _, all_of
from dominoes_bot.ui.screen import Button, Private, Style, dotted, in_rows, lines


def board_buttons(table: Table) -> list[Button]:
    if newcomers.undecided(table):
        return answers(table)
    is_on_offer = newcomers.seats_on_offer(table) and not newcomers.asking(table)
    return [Button(_("Join in"), actions.AskForSeat(table.id))] if is_on_offer else []


def answers(table: Table) -> list[Button]:
    newcomer = newcomers.asking(table)
    assert newcomer and newcomer.person.user_id
    user_id = newcomer.person.user_id
    let_in = _("Let {name} in", name=plain_name(newcomer.person))
    return [
        Button(let_in, actions.LetIn(table.id, user_id, agrees=True), Style.GO),
        Button(_("Not now"), actions.LetIn(table.id, user_id, agrees=False)),
    ]


def request(table: Table, names: Names) -> str | None:
    """Say who has asked for a seat, and what that waits for."""
    newcomer = newcomers.asking(table)
    if newcomer is None or newcomer.asks_for is None:
        return None
    who = {"name": written_name(newcomer.person), "computer": names[newcomer.asks_for]}
    if undecided := newcomers.undecided(table):
        return _(
            "🙋 **{name}** asks for {computer}'s seat from the next hand, unrated. Waiting for"
            " {names} to agree.",
            names=all_of(names[seat] for seat in undecided),
            **who,
        )
    return _("🙋 **{name}** takes {computer}'s seat from the next hand.", **who)


def which_seat(table: Table) -> Private:
    names = seat_names(table)
    buttons = []
    for seat in newcomers.seats_on_offer(table):
        side = table.game.side_of(seat)
        partners = [names[each] for each in table.game.sides[side] if each != seat]
        label = [
            names[seat],
            _("with {name}", name=partners[0]) if partners else None,
            _("score {points}", points=table.game.scores[side]),
        ]
        buttons.append(Button(dotted(label), actions.AskForSeat(table.id, seat), Style.MAIN))
    text = lines(
        _("Take a computer's seat from the next hand, if those playing agree."),
        _("You get its score, and the win or the loss. No rating changes."),
    )
    return Private(text, rows=in_rows(buttons, 2))


def asked(table: Table) -> Private:
    text = lines(
        request(table, tuple(map(escaped, seat_names(table)))),
        _("Your tiles will appear here. If they don't, tap **My hand** on the table."),
    )
    return Private(text, rows=[[Button(_("Never mind"), actions.LeaveQueue(table.id))]])
