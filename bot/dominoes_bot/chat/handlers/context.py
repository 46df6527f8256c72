"""What a handler is given: who is asking and where, a way to answer, and the services."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import discord

from dominoes_bot.chat.displays import Displays
from dominoes_bot.chat.displays.night import NightBoards
from dominoes_bot.chat.handlers import guests
from dominoes_bot.chat.transport.admission import Admission
from dominoes_bot.chat.transport.channel import Channel
from dominoes_bot.chat.transport.installs import only_tokens_work
from dominoes_bot.chat.transport.responder import Responder
from dominoes_bot.club.settings import Preferences, ServerSettings
from dominoes_bot.club.standings import Sanction
from dominoes_bot.metrics import Metrics
from dominoes_bot.model.table import Person, Table, Venue
from dominoes_bot.nights.service import Nights
from dominoes_bot.store import Store, if_possible
from dominoes_bot.store.moderation import Member
from dominoes_bot.store.players import Known
from dominoes_bot.tables.refusals import Refused, seated, too_late
from dominoes_bot.tables.rights import PERMISSIONS
from dominoes_bot.tables.service import Tables
from dominoes_bot.tables.workers import Workers
from dominoes_bot.tasks import Tasks
from dominoes_bot.ui.language import Reader, _, language_for
from dominoes_bot.ui.screen import Public
from dominoes_bot.views.guide import Links
from dominoes_engine import Tile


@dataclass
class Services:
    store: Store
    tables: Tables
    displays: Displays
    nights: Nights
    night_boards: NightBoards
    workers: Workers
    tasks: Tasks
    metrics: Metrics
    admission: Admission
    emojis: dict[Tile, discord.PartialEmoji]
    links: Links
    open_channel: Callable[[int], Channel]


@dataclass
class Context(Services):
    interaction: discord.Interaction
    reply: Responder
    preferences: Preferences
    barred: bool

    @property
    def click_id(self) -> int:
        return self.interaction.id

    @property
    def in_server(self) -> bool:
        return self.interaction.guild_id is not None

    @property
    def channel_and_parent(self) -> list[int]:
        channel = self.interaction.channel
        parent = [channel.parent_id] if isinstance(channel, discord.Thread) else []
        return [self.channel_id, *parent]

    @property
    def user_id(self) -> int:
        return self.interaction.user.id

    @property
    def person(self) -> Person:
        return guests.person_of(self.interaction.user)

    @property
    def channel_id(self) -> int:
        """Discord may leave the channel out, and then only what needs none can be done."""
        if self.interaction.channel_id is None:
            raise Refused(_("Discord did not tell me which channel this is. Please try again."))
        return self.interaction.channel_id

    @property
    def club_id(self) -> int:
        if self.interaction.context.private_channel:
            return -self.channel_id
        return self.interaction.guild_id or -self.user_id

    @property
    def tokens_only(self) -> bool:
        return only_tokens_work(self.interaction)

    @property
    def channel(self) -> Channel | None:
        """The channel that this came from, unless the bot is not there."""
        return None if self.tokens_only else self.open_channel(self.channel_id)

    @property
    def venue(self) -> Venue:
        locale, server = self.interaction.guild_locale, self.interaction.guild
        # Only a Community can choose its language. Discord says that the rest speak English.
        chosen = locale is not discord.Locale.american_english or (
            server and "COMMUNITY" in server.features
        )
        locale = locale if locale and chosen else self.interaction.locale
        return Venue(self.club_id, self.channel_id, language_for(locale.value), self.tokens_only)

    @property
    def settings(self) -> ServerSettings:
        """Less any channel that has been deleted, if the bot is in the server to see that."""
        stored, server = self.store.servers.settings(self.club_id), self.interaction.guild
        if not (stored.channels and server and server.channels):
            return stored
        return replace(stored, channels=tuple(filter(server.get_channel, stored.channels)))

    @property
    def missing_permissions(self) -> list[str]:
        """What the bot lacks in this channel."""
        if self.interaction.guild_id is None or self.tokens_only:
            return []
        in_thread = isinstance(self.interaction.channel, discord.Thread)
        unneeded = "send_messages" if in_thread else "send_messages_in_threads"
        granted = self.interaction.app_permissions
        return [n for n in PERMISSIONS if n != unneeded and not getattr(granted, n)]

    @property
    def public_reader(self) -> Reader:
        return Reader(self.store.servers.language_at(self.venue))

    @property
    def is_moderator(self) -> bool:
        rights = self.interaction.permissions
        return rights.manage_guild or rights.manage_messages or rights.administrator

    def plays_privately(self, table: Table) -> bool:
        """Whether this person needs a hand at the table, rather than only its board."""
        return table.kind.hidden_hands or self.reply.reader.text_mode

    async def recognise(self, person: Person) -> Known:
        """Whenever Discord shows the bot someone, their stored name is brought up to date."""
        known = await self.store.players.recognise(self.club_id, person)
        if known.renamed and person.user_id:
            with if_possible():
                await self.tables.rename(self.club_id, person.user_id, person)
        return known

    async def member(self, user_id: int) -> Member:
        if found := await self.store.moderation.member(self.club_id, user_id):
            return found
        raise Refused(_("I have no record of them in this server."))

    async def picked(self, user_id: int) -> Person:
        """Someone named in a menu, to play here."""
        guest = guests.picked(self.interaction, user_id)
        guest.check_can_come()
        if (await self.recognise(guest.person)).sanction is Sanction.BARRED:
            raise Refused(_("They are barred from dominoes in this server."))
        return guest.person

    async def post(self, render: Callable[[], Public]) -> None:
        """Answer in the channel and its language, and take away any private message clicked."""
        if self.reply.on_private:
            await self.reply.dismiss()
        await self.reply.public(render, self.public_reader, self.channel)

    async def find_table(self, table_id: int) -> Table:
        return self._in_this_club(await self.tables.find(table_id))

    async def find_finished(self, table_id: int) -> Table:
        return self.own_finished(await self.tables.find(table_id))

    def own_finished(self, found: Table | None) -> Table:
        """A table that was dealt and is over, at which the person had a seat."""
        table = self._in_this_club(found)
        seated(table, self.user_id)
        if not (table.over and table.turn):
            raise too_late()
        return table

    async def as_if_here(self, table: Table) -> Table:
        """The person's try at a daily deal, beside this club's people and under their name here."""
        moved = replace(table, venue=self.venue).with_seat(0, person=self.person)
        return await self.store.tables.in_context(moved)

    def _in_this_club(self, table: Table | None) -> Table:
        if table is None or table.venue.club_id != self.club_id:
            raise Refused(_("I have no record of that game any more."))
        return table

    async def tables_here(self) -> list[Table]:
        """The person's own in this channel."""
        return await self.tables.of(self.club_id, self.user_id, self.venue.channel_id)
