"""Who may do what. Every command and button names the right that it needs, and is checked here."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Protocol

from dominoes_bot.club.settings import ServerSettings
from dominoes_bot.model.seat import Person
from dominoes_bot.model.table import Table
from dominoes_bot.model.venue import Venue, club_of_own_dm
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import N_, _, all_of

# What the bot itself needs in a channel, under discord.py's names.
PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
}


class Right(Enum):
    ANYONE = auto()  # to look, to finish a game or to leave one, which even the barred may
    TAKE_PART = auto()  # in anything new
    START_HERE = auto()  # a game or a post, in this channel
    MODERATE = auto()


class Caller(Protocol):
    """Whoever has typed a command or pressed a button, and where."""

    barred: bool

    @property
    def click_id(self) -> int: ...
    @property
    def user_id(self) -> int: ...
    @property
    def person(self) -> Person: ...
    @property
    def club_id(self) -> int: ...
    @property
    def venue(self) -> Venue: ...
    @property
    def settings(self) -> ServerSettings: ...
    @property
    def in_server(self) -> bool: ...
    @property
    def is_moderator(self) -> bool: ...

    @property
    def channel_and_parent(self) -> Sequence[int]:
        """A thread counts as part of the channel that it is in."""

    def can_see(self, channel_id: int) -> bool:
        """Tell whether a channel of this server is known to be open to them."""

    def may_give_role(self, role_id: int) -> bool:
        """Tell whether Discord would let them give that role to someone."""

    @property
    def missing_permissions(self) -> Sequence[str]:
        """These are the `PERMISSIONS` that the bot lacks in this channel."""


def require(caller: Caller, right: Right) -> None:
    """Raise `Refused`, with the reason, unless the caller has the right."""
    if right is Right.ANYONE:
        return
    if caller.barred:
        raise Refused(_("A moderator has barred you from dominoes in this server."))
    if right is Right.START_HERE:
        _require_allowed_channel(caller)
        require_bot_can_post(caller)
    if right is Right.MODERATE:
        # Discord's own command permissions cannot tell one subcommand from another.
        require_server(caller)
        if not caller.is_moderator:
            raise Refused(_("That is for moderators: it needs Manage Messages or Manage Server."))


def may_see(caller: Caller, table: Table) -> bool:
    """A table is its own club's to see. An online one is only its players'."""
    if table.venue.is_online:
        return table.includes(caller.user_id) and caller.club_id == club_of_own_dm(caller.user_id)
    return table.venue.club_id == caller.club_id


def require_server(caller: Caller) -> None:
    if not caller.in_server:
        raise Refused(_("That needs a server. Here, try `/dominoes vs-bot`."))


def require_bot_can_post(caller: Caller) -> None:
    if missing := caller.missing_permissions:
        raise Refused(ask_for_permissions(missing))


def ask_for_permissions(missing: Sequence[str]) -> str:
    names = all_of(f"**{_(PERMISSIONS[name])}**" for name in missing)
    return _("I need {permissions} in this channel. A moderator can grant that.", permissions=names)


def _require_allowed_channel(caller: Caller) -> None:
    allowed = caller.settings.channels
    if allowed and set(allowed).isdisjoint(caller.channel_and_parent):
        where = all_of(f"<#{channel}>" for channel in allowed)
        raise Refused(_("In this server, games start in {channels}.", channels=where))
