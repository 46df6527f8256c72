"""The screens of online play. Others appear only as numbers, or under their aliases."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from dominoes_bot.chat.views.door import play_the_computer
from dominoes_bot.chat.views.names import escaped, provisional_legend, seat_names
from dominoes_bot.features.online import actions
from dominoes_bot.features.online.model import End, Search
from dominoes_bot.features.online.store import Profile, Ranked
from dominoes_bot.games import RANKED
from dominoes_bot.model.table import Table
from dominoes_bot.ui.actions import NeverAgain, ShowOnline
from dominoes_bot.ui.language import _, any_of, ngettext
from dominoes_bot.ui.screen import (
    Button,
    Card,
    Checklist,
    Private,
    Public,
    Row,
    Style,
    Tone,
    dotted,
    lines,
    paragraphs,
    when,
)

Waiting = Counter[tuple[str, bool]]  # people, by game and by whether they want it live


class Lounge(NamedTuple):
    """What someone is shown before they search."""

    profile: Profile | None
    search: Search | None
    waiting: Waiting
    avoided: int  # people whom they will not play again


def lounge(shown: Lounge, ticked: Collection[str]) -> Private:
    if shown.profile:
        rating = shown.profile.rating
        about = lines(
            _("You play as **{alias}**.", alias=shown.profile.alias),
            _("Rating: {rating}", rating=_rating(shown.profile)) if rating.matches else None,
            provisional_legend() if rating.matches and rating.provisional else None,
        )
    else:
        about = _(
            "Play someone from another server, in your DMs with me. They see only an alias and a"
            " few set phrases."
        )
    searching = _searching_for(shown.search) if shown.search else None
    text = paragraphs(about, searching, _who_is_waiting(shown.waiting))
    games = actions.packed(ticked)
    ways = [
        Button(_("Play live"), actions.Seek(True, games), Style.GO, enabled=bool(ticked)),
        Button(_("Play over days"), actions.Seek(False, games), enabled=bool(ticked)),
    ]
    others = [Button(_("Leaderboard"), actions.OnlineLeaderboard())]
    if shown.search:
        others.insert(0, Button(_("Stop searching"), actions.StopSearching()))
    names = {key: _(kind.view.name) for key, kind in RANKED.items()}
    rows: list[Row] = [Checklist(_("Pick games"), actions.TickGames(), names, ticked), ways, others]
    if shown.avoided:
        undo = ngettext("Undo {n} Never again", "Undo all {n} Never agains", shown.avoided)
        rows.append([Button(undo, actions.AllowEveryone())])
    return Private(cards=[Card(text, _("Play online"))], rows=rows)


def card(search: Search, waiting: Waiting) -> Public:
    """The card is in the person's DM, where nobody else sees it."""
    text = paragraphs(
        lines(
            _searching_for(search),
            _("You play as **{alias}**.", alias=search.alias),
            _("I will message you here. The search ends {when}.", when=when(search.lapses_at)),
        ),
        _who_is_waiting(waiting),
        _("Computers can take the empty seats, for an unrated game.") if search.computers else None,
    )
    meanwhile = Button(_("Play the computer meanwhile"), play_the_computer().action)
    rows = [
        [
            Button(_("Refresh"), actions.RefreshCard()),
            Button(_("Change games"), ShowOnline()),
            Button(_("Stop"), actions.StopSearching()),
        ],
        [meanwhile],
    ]
    if search.computers:
        rows.insert(0, [Button(_("Fill with computers"), actions.FillSeats(), Style.GO)])
    return Public(cards=[Card(text, _("Play online"))], rows=rows)


def ended(search: Search | None) -> Public:
    again = Button(_("Search again"), ShowOnline(), Style.GO)
    if search and search.ending is End.SHUT_OUT:
        return Public(_("This bot's host has shut you out of online play."))
    if search and search.ending is End.NOBODY_CAME:
        text = _("Nobody came for that game, so I have stopped looking.")
    else:
        text = _("You are not searching for a game.")
    return Public(cards=[Card(text, _("Play online"), tone=Tone.QUIET)], rows=[[again]])


def card_is_coming(search: Search, channel_id: int | None = None) -> Private:
    where = _("The game will be in your DMs with me.")
    if channel_id:
        link = f"<https://discord.com/channels/@me/{channel_id}>"
        where = _("The game will be in [your DMs with me]({link}).", link=link)
    return Private(lines(_searching_for(search), where))


def no_dm(search: Search, is_outage: bool) -> Private:
    again = actions.Seek(search.is_live, actions.packed(search.games))
    if is_outage:
        text = _("Discord did not take my message to you, so I am not searching.")
    else:
        text = _(
            "I can't send you a DM, and online games are played there. Open this server's menu,"
            " then **Privacy Settings**, and turn on **Direct Messages**. If you have blocked me,"
            " unblock me."
        )
    return Private(text, rows=[[Button(_("Try again"), again, Style.GO)]])


def leaderboard(ranking: Sequence[Ranked]) -> Private:
    rows = []
    for place, profile, is_own in ranking:
        who = _("**{name}** (you)", name=profile.alias) if is_own else f"**{profile.alias}**"
        matches = ngettext("{n} match", "{n} matches", profile.rating.matches)
        rows.append(dotted([f"`{place}` {who}", _rating(profile), matches]))
    is_provisional = any(each.profile.rating.provisional for each in ranking)
    text = lines(*rows, provisional_legend() if is_provisional else None)
    card = Card(text or _("No results yet of this kind."), _("Online leaderboard"))
    return Private(cards=[card], rows=[[Button(_("Back"), ShowOnline())]])


def whom_to_avoid(table: Table, own_seat: int) -> Private:
    names = seat_names(table)
    buttons = [
        Button(names[seat], NeverAgain(table.id, seat), Style.DANGER)
        for seat in table.people
        if seat != own_seat
    ]
    return Private(
        _("Whom do you never want to be paired with again? They are not told."), rows=[buttons]
    )


def avoiding(table: Table, seat: int) -> Private:
    name = escaped(seat_names(table)[seat])
    return Private(_("I will never seat you with **{name}** again.", name=name))


def _searching_for(search: Search) -> str:
    games = any_of(_(RANKED[game].view.name) for game in search.games)
    if search.is_live:
        return _("🔎 Looking for a live game of **{games}**.", games=games)
    return _("🔎 Looking for a game of **{games}**, at a day a turn.", games=games)


def _who_is_waiting(waiting: Waiting) -> str:
    rows = []
    for key, kind in RANKED.items():
        live = waiting[key, True]
        slow = waiting[key, False]
        if live or slow:
            counts = [
                _("{count} live", count=live) if live else None,
                _("{count} over days", count=slow) if slow else None,
            ]
            rows.append(f"{_(kind.view.name)}: {dotted(counts)}")
    return lines(_("**Waiting now**"), *rows) if rows else _("Nobody is waiting just now.")


def _rating(profile: Profile) -> str:
    return f"{profile.rating.shown}?" if profile.rating.provisional else str(profile.rating.shown)
