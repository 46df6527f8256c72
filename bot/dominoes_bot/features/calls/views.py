"""A call, and a person's choice of what to be called for."""

from collections.abc import Collection, Sequence

from dominoes_bot.chat.views.names import escaped, seat_names, title
from dominoes_bot.chat.views.table import mention
from dominoes_bot.features.calls.actions import CallMeFor, CallMeForAll, StopCalling
from dominoes_bot.games import RANKED
from dominoes_bot.model.table import Table
from dominoes_bot.ui import actions
from dominoes_bot.ui.language import _, all_of
from dominoes_bot.ui.screen import Button, Checklist, Private, Public, Style, lines


def wishes(games: Collection[str], takes_pings: bool) -> Private:
    names = {key: _(kind.view.name) for key, kind in RANKED.items()}
    if not games:
        state = _("I don't call you in this server. Pick the games that you would come for.")
    elif len(games) == len(names):
        state = _("I call you when a host here wants players for **any game**.")
    else:
        chosen = all_of(name for key, name in names.items() if key in games)
        state = _("I call you when a host here wants players for **{games}**.", games=chosen)
    text = lines(
        state,
        _("A call is one ping, and you get at most one an hour."),
        None if takes_pings else _("Your pings are off, so you get no calls for now."),
    )
    buttons = [Button(_("Any game"), CallMeForAll(), Style.GO)] if len(games) < len(names) else []
    if games:
        buttons.append(Button(_("Stop calling me"), StopCalling()))
    return Private(text, rows=[Checklist(_("Pick games"), CallMeFor(), names, games), buttons])


def call(table: Table, user_ids: Sequence[int]) -> Public:
    text = _(
        "📣 **{host}** wants players for **{game}**: {mentions}",
        host=escaped(seat_names(table)[table.host]),
        game=title(table),
        mentions=mention(user_ids),
    )
    buttons = [
        Button(_("Join"), actions.Join(table.id), Style.GO),
        Button(_("Stop calling me"), StopCalling()),
        Button(_("Call me too"), actions.ShowCalls()),
    ]
    return Public(text, rows=[buttons], pings=user_ids)


def nobody_to_call() -> Private:
    text = _(
        "There is nobody to call for this game just now. People choose to be called under"
        " `/dominoes me`. You can also invite them by name."
    )
    return Private(text, rows=[[Button(_("Call me when a table opens"), actions.ShowCalls())]])
