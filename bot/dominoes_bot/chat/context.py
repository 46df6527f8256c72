"""What a handler is given: who is asking and where, a way to answer, and the use cases."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import discord

from dominoes_bot.chat import guests
from dominoes_bot.chat.displays import Displays
from dominoes_bot.chat.transport.admission import Admission
from dominoes_bot.chat.transport.channel import Channel, only_tokens_work
from dominoes_bot.chat.transport.responder import Posted, Responder
from dominoes_bot.chat.views.guide import Links
from dominoes_bot.club.settings import Preferences, ServerSettings
from dominoes_bot.metrics import Metrics
from dominoes_bot.model.seat import Person
from dominoes_bot.model.table import Table
from dominoes_bot.model.venue import Venue, club_of_chat, club_of_own_dm
from dominoes_bot.tables.archive import Archive
from dominoes_bot.tables.clubs import Clubs
from dominoes_bot.tables.listener import Listener
from dominoes_bot.tables.members import Members
from dominoes_bot.tables.opening import Opening
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import PERMISSIONS
from dominoes_bot.tables.service import Tables
from dominoes_bot.tables.taking_part import TakingPart
from dominoes_bot.tasks import Tasks
from dominoes_bot.ui.language import Reader, _, language_for
from dominoes_bot.ui.screen import Public
from dominoes_engine import Tile

AnyListener = TypeVar("AnyListener", bound=Listener)

# A feature's chance to answer by itself when someone asks for a pastime, such as a solitaire.
# It returns True if it has answered.
Opener = Callable[["Context", Table], Awaitable[bool]]


@dataclass
class Services:
    """All that a handler may call on. It has no store: it parses, calls one of these, and shows."""

    tables: Tables
    opening: Opening
    taking_part: TakingPart
    archive: Archive
    members: Members
    clubs: Clubs
    listeners: list[Listener]
    openers: Sequence[Opener]
    displays: Displays
    open_channel: Callable[[int], Channel]
    admission: Admission
    tasks: Tasks
    metrics: Metrics
    emojis: dict[Tile, discord.PartialEmoji]
    links: Links

    def feature(self, service: type[AnyListener]) -> AnyListener:
        """Find a feature's service by its class."""
        return next(each for each in self.listeners if isinstance(each, service))


@dataclass
class Context(Services):
    """One command or click. It is also the `Caller` that use cases are given."""

    interaction: discord.Interaction
    reply: Responder
    preferences: Preferences
    barred: bool

    @property
    def click_id(self) -> int:
        return self.interaction.id

    @property
    def user_id(self) -> int:
        return self.interaction.user.id

    @property
    def person(self) -> Person:
        return guests.person_of(self.interaction.user)

    @property
    def channel_id(self) -> int:
        """The channel's id. Discord may leave it out, and then whatever needs it is refused."""
        if self.interaction.channel_id is None:
            raise Refused(_("Discord did not tell me which channel this is. Please try again."))
        return self.interaction.channel_id

    @property
    def channel_and_parent(self) -> list[int]:
        channel = self.interaction.channel
        parent = [channel.parent_id] if isinstance(channel, discord.Thread) else []
        return [self.channel_id, *parent]

    @property
    def channel(self) -> Channel | None:
        """The channel that this came from, unless the bot is not there."""
        return None if self.tokens_only else self.open_channel(self.channel_id)

    @property
    def club_id(self) -> int:
        """Whose standings count here: a server's, a private chat's, or those of one's own DM."""
        if self.interaction.context.private_channel:
            return club_of_chat(self.channel_id)
        return self.interaction.guild_id or club_of_own_dm(self.user_id)

    @property
    def in_server(self) -> bool:
        return self.interaction.guild_id is not None

    @property
    def tokens_only(self) -> bool:
        """The bot is not here, so it can post only as an answer to someone's click."""
        return only_tokens_work(self.interaction)

    @property
    def venue(self) -> Venue:
        language = language_for(self._public_locale.value)
        return Venue(self.club_id, self.channel_id, language, self.tokens_only)

    @property
    def settings(self) -> ServerSettings:
        """The club's settings, less any channel that the bot can see has been deleted."""
        stored = self.clubs.settings(self.club_id)
        server = self.interaction.guild
        if not (stored.channels and server and server.channels):
            return stored
        return replace(stored, channels=tuple(filter(server.get_channel, stored.channels)))

    @property
    def missing_permissions(self) -> list[str]:
        if not self.in_server or self.tokens_only:
            return []
        in_thread = isinstance(self.interaction.channel, discord.Thread)
        unneeded = "send_messages" if in_thread else "send_messages_in_threads"
        granted = self.interaction.app_permissions
        return [name for name in PERMISSIONS if name != unneeded and not getattr(granted, name)]

    @property
    def public_reader(self) -> Reader:
        return Reader(self.clubs.language_at(self.venue))

    @property
    def is_moderator(self) -> bool:
        rights = self.interaction.permissions
        return rights.manage_guild or rights.manage_messages or rights.administrator

    def can_see(self, channel_id: int) -> bool:
        """Who is in a private thread is not known, so only someone asking from it can see it."""
        if channel_id == self.channel_id:
            return True
        server = self.interaction.guild
        member = self.interaction.user
        channel = server.get_channel_or_thread(channel_id) if server else None
        if channel is None or not isinstance(member, discord.Member):
            return False
        if isinstance(channel, discord.Thread) and (channel.is_private() or not channel.parent):
            return False
        return channel.permissions_for(member).view_channel

    def may_give_role(self, role_id: int) -> bool:
        server = self.interaction.guild
        member = self.interaction.user
        role = server.get_role(role_id) if server else None
        if not (server and role and isinstance(member, discord.Member)):
            return False
        outranks_it = member.id == server.owner_id or role < member.top_role
        return member.guild_permissions.manage_roles and outranks_it and not role.is_default()

    def plays_privately(self, table: Table) -> bool:
        """Tell whether this person needs a hand at the table, rather than only its board."""
        return table.kind.hidden_hands or self.reply.reader.text_mode

    async def picked(self, user_id: int) -> Person:
        """Give someone who was picked in a menu, if they can play here."""
        guest = guests.picked(self.interaction, user_id)
        guest.require_can_come()
        await self.members.require_not_barred(self.club_id, guest.person)
        return guest.person

    async def post(self, render: Callable[[], Public]) -> Posted:
        """Answer in the channel and its language, and take away any private message clicked."""
        if self.reply.on_private:
            await self.reply.dismiss()
        return await self.reply.public(render, self.public_reader, self.channel)

    async def find_table(self, table_id: int) -> Table:
        return await self.tables.find_for(self, table_id)

    async def tables_here(self) -> list[Table]:
        """List the person's own open tables in this channel."""
        return await self.tables.open_for(self, only_here=True)

    @property
    def _public_locale(self) -> discord.Locale:
        """The server's language if it has chosen one, or else the person's.

        Only a Community server can choose. Discord says that all others speak American English.
        """
        locale = self.interaction.guild_locale
        server = self.interaction.guild
        is_community = server is not None and "COMMUNITY" in server.features
        if locale and (is_community or locale is not discord.Locale.american_english):
            return locale
        return self.interaction.locale
