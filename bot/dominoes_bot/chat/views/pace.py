"""Live or over days, an adjourned table, and who is away."""

from collections.abc import Iterator, Sequence

from dominoes_bot.chat.views.names import Names, clock_name, escaped, label, seat_names
from dominoes_bot.model.table import Table
from dominoes_bot.tables import pace
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Button, Private, Public, Style, lines, when


def question(table: Table, live_clock: int) -> Private:
    text = lines(
        _("**Live, or over days?** I'll remember, and you can change it on the table."),
        _("Live: {clock}.", clock=clock_name(live_clock)),
        _("Over days: {clock}, with a ping when it is yours.", clock=clock_name(pace.OVER_DAYS)),
    )
    buttons = [
        Button(_("Live"), actions.SetPace(table.id, over_days=False), Style.MAIN),
        Button(_("Over days"), actions.SetPace(table.id, over_days=True), Style.MAIN),
    ]
    return Private(text, rows=[buttons])


def switch(table: Table) -> list[Button]:
    """Give the host's button for the other pace."""
    if not pace.may_be_chosen(table):
        return []
    is_slow = table.setup.is_slow
    words = _("Play live") if is_slow else _("Play over days")
    return [Button(words, actions.SetPace(table.id, over_days=not is_slow))]


def adjourned(table: Table, names: Names) -> str:
    if table.setup.is_slow:
        return _("⏸ **Adjourned**, since everyone's time ran out. Anyone playing can carry on.")
    came_back = (
        _("{name} came back {when}.", name=name, when=when(seat.back_at))
        for name, seat in zip(names, table.seats, strict=True)
        if seat.back_at
    )
    return lines(
        _("⏸ **Adjourned**, since everyone's time ran out. It resumes when you are all back."),
        *came_back,
    )


def adjourned_buttons(table: Table) -> list[Button]:
    if table.setup.is_slow:
        return [Button(_("Carry on"), actions.CarryOn(table.id), Style.GO)]
    return [
        Button(_("I'm back"), actions.ComeBack(table.id), Style.GO),
        Button(_("Carry on at a day a turn"), actions.CarryOn(table.id)),
    ]


def is_back(table: Table, seat: int, others: Sequence[int]) -> Public:
    text = _(
        "{mentions}: **{name}** is back at {game}.",
        mentions=" ".join(f"<@{user_id}>" for user_id in others),
        name=escaped(seat_names(table)[seat]),
        game=escaped(label(table)),
    )
    return Public(text, rows=[adjourned_buttons(table)], pings=others)


def holidays(table: Table, names: Names) -> Iterator[str]:
    """A screen knows only its table's times, so a holiday shows until the next turn after it."""
    for seat in table.present:
        until = table.seats[seat].away_until
        if until > max(table.times.turn_started, table.times.touched):
            yield _("🏖 {name} is away until {when}.", name=names[seat], when=when(until, "f"))
