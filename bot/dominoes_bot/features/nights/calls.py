"""The messages that ping a night's entrants. An edit would notify nobody."""

from collections.abc import Sequence

from dominoes_bot.chat.views.names import escaped, written_name
from dominoes_bot.chat.views.table import mention
from dominoes_bot.features.nights import actions, matches, names, planning, play_by
from dominoes_bot.features.nights.model import Fixture, Night, Phase, Reason
from dominoes_bot.model.seat import Person
from dominoes_bot.ui.language import N_, _
from dominoes_bot.ui.screen import Button, Public, Style, in_rows, lines, when

MOST_AT_ONCE = 50  # people, which keeps a message within Discord's limits
_WORDS = {
    Reason.TOMORROW: N_("**{name}** starts {when}. I'll ask you to confirm shortly before."),
    Reason.CONFIRM: N_("**{name}** starts {when}, with those who tap **Ready**."),
    Reason.NEW_ROUND: N_("**{name}** has a new round. Play your match by {when}."),
    Reason.LAST_DAY: N_("**{name}**: offer to play your match, or you lose it {when}."),
}


def whom_to_call(night: Night) -> list[Sequence[int]]:
    """List the users that the latest call is for, a message at a time, while it is still true."""
    assert night.call
    if night.call.reason in (Reason.TOMORROW, Reason.CONFIRM):
        entered = night.user_ids if night.phase is Phase.ENTRIES else []
        return in_rows([each for each in entered if each not in night.confirmed], MOST_AT_ONCE)
    silent = [
        member.user_id
        for fixture in _matches_called(night)
        for seat, member in enumerate(night.seated(fixture))
        if member and member.user_id and not play_by.offer_of(fixture, seat)
    ]
    return in_rows(list(dict.fromkeys(silent)), MOST_AT_ONCE)


def call(night: Night, user_ids: Sequence[int], to_ping: Sequence[int]) -> Public:
    assert night.call
    reason = night.call.reason
    if reason is Reason.TOMORROW:
        time = when(night.start or 0)
        buttons = [Button(_("Leave"), actions.LeaveNight(night.id))]
    elif reason is Reason.CONFIRM:
        time = when(planning.alarm(night) or 0)
        buttons = [Button(_("Ready"), actions.Confirm(night.id), Style.GO)]
    else:
        soonest = min(fixture.play_by for fixture in _matches_called(night))
        time = when(soonest, "F" if reason is Reason.NEW_ROUND else "R")
        buttons = [matches.my_match_button(night)]
    text = _(_WORDS[reason], name=escaped(names.own(night)), when=time)
    return Public(lines(text, mention(user_ids)), rows=[buttons], pings=to_ping)


def offered(
    night: Night,
    fixture: Fixture,
    by: Person,
    how: play_by.How,
    others: Sequence[int],
    to_ping: Sequence[int],
) -> Public:
    """Tell the rest of a match's players of an offer, which one tap takes up."""
    facts = {"mentions": mention(others), "name": written_name(by)}
    if fixture.clock:
        text = _("{mentions}: **{name}** has agreed, so your league match has begun.", **facts)
        return Public(text, rows=[[matches.my_match_button(night, fixture.ticket)]], pings=to_ping)
    if how == "live":
        text = _("{mentions}: **{name}** is ready to play your league match now.", **facts)
    else:
        text = _("{mentions}: **{name}** offers to play your league match over days.", **facts)
    return Public(text, rows=[matches.offer_buttons(night, fixture)], pings=to_ping)


def _matches_called(night: Night) -> list[Fixture]:
    assert night.call
    waiting = play_by.to_arrange(night)
    if night.call.reason is Reason.NEW_ROUND:
        return [fixture for fixture in waiting if fixture in night.round]
    return [fixture for fixture in waiting if fixture.warned_at == night.call.at]
