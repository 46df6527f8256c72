"""A server with a few members, who play only by what they can see and tap."""

import asyncio
import re
from contextvars import copy_context
from functools import partial
from itertools import count
from random import Random

import discord
import simcord
from pydantic import SecretStr

from dominoes_bot.app import Bot
from dominoes_bot.club.outcome import outcome
from dominoes_bot.club.records import match_record
from dominoes_bot.settings import Settings
from dominoes_engine.line import Match
from dominoes_engine.line.events import Dealt
from tests.engine.playing import tiles
from tests.games.late import all_but_the_end, through_a_hand
from tests.members import Member, labels, moves, text
from tests.standin import audit


class Dealer:
    """Seeded, unless a test has rigged it with a function from the game to its deal."""

    def __init__(self):
        self.rng, self.rigged = Random(1), None

    def __call__(self, table):
        return self.rigged(table.game) if self.rigged else table.game.deal(self.rng)


def new_bot(database, dealer, tile_emojis=False):
    url = SecretStr(database) if isinstance(database, str) else None
    settings = Settings.model_construct(
        database=database, database_url=url, tile_emojis=tile_emojis
    )
    return Bot(settings, dealer=dealer)


class Club:
    def __init__(self, env, database, dealer):
        self.env, self.database, self.dealer = env, database, dealer
        self.expects_errors = False
        self.number_from(3)
        self.server = env.create_guild("Club")
        self.channel = self.server.create_text_channel("dominoes")
        self.ana, self.ben, self.cy, self.di = map(self.member, ("Ana", "Ben", "Cy", "Di"))
        role = self.server.create_role("Mod", permissions=discord.Permissions(manage_guild=True))
        self.mod = self.member("Mod", roles=[role])

    @property
    def bot(self):
        return self.env.bot

    @property
    def table(self):
        """The newest table in use, for what a test must know and a player cannot."""
        return self.live(self.in_use()[-1])

    def in_use(self):
        return [n for (n,) in self.sql("SELECT id FROM tables WHERE NOT put_away ORDER BY id")]

    def number_from(self, number):
        """Give out the ids that the released databases hold, whatever the bot has used up."""
        backend = self.env.backend
        first = backend.application_id
        backend._reserved_ids -= set(range(first + number, first + 100))
        backend._sequences[first >> 22] = number

    def live(self, table_id):
        """In memory or asleep."""
        if table := self.bot.tables.in_memory(table_id):
            return table
        found = audit.matches(self.database, f"id = {table_id} AND NOT put_away")
        return next((table for table, _, _ in found), None)

    async def stored(self, table_id):
        return await self.bot.store.tables.load(table_id)

    async def records(self):
        tables = self.bot.store.tables
        finished = [await tables.load(each) async for each in self.bot.store.history.finished()]
        return [match_record(table, await tables.log(table)) for table in finished]

    def sql(self, query):
        return list(map(tuple, audit.ask(self.database, query)))

    def dump(self, *names):
        every = "SELECT name FROM sqlite_master WHERE type='table'"
        if isinstance(self.database, str):
            every = "SELECT relname FROM pg_stat_user_tables"
        names = names or [name for (name,) in self.sql(every)]
        return [sorted(self.sql(f"SELECT * FROM {name}"), key=repr) for name in names]

    def posts(self, table):
        [display] = self.bot.tables.live_for(table.id).watchers
        return display.state.posts

    @property
    def board(self):
        """The newest board, or the result that came after it."""
        return next(each for each in self._public_newest_first() if not self.is_ping(each))

    def public(self):
        """The bot's messages to the channel."""
        return list(self._public_newest_first())[::-1]

    def _public_newest_first(self):
        everyones = self.newest_first(self.channel, lambda stored: not stored.is_ephemeral)
        return (each for each in everyones if each.author.bot)

    def newest_first(self, channel, wanted):
        """Parse a channel's messages one at a time, since most tests need only the newest."""
        messages = self.env.backend.messages.get(channel.id, {})
        for _, stored in sorted(messages.items(), reverse=True):
            if wanted(stored):
                yield simcord.builders.to_discord_message(self.env, stored)

    @staticmethod
    def is_ping(message):
        return bool(re.match(r"(<@\d+>[ ,]+)+[a-z]", message.content)) and not message.embeds

    def reminders(self):
        return [message for message in self.public() if self.is_ping(message)]

    def pinged(self, message):
        return list(self.env.backend.get_message(message.channel.id, message.id).ping_user_ids)

    def member(self, name, **details):
        return Member(
            self, self.server.add_member(self.env.create_user(name), **details), self.channel
        )

    async def let_the_bot(self, **permissions):
        """Give it a role above all others with these permissions, and take them from everyone."""
        backend = self.env.backend
        server = backend.get_guild(self.server.id)
        named = discord.Permissions(**dict.fromkeys(permissions, True)).value
        for role in list(server.roles.values()):
            backend.edit_role(server.id, role.id, {"permissions": role.permissions & ~named})
        top = self.server.create_role(
            "Bot", permissions=discord.Permissions(**permissions), position=99
        )
        backend.add_member_role(server.id, backend.bot_user.id, top.id)
        await self.env.settle()

    def forget_messages(self, keep):
        """Every look at the channel reads all of it, which makes a long test slow."""
        messages = self.env.backend.messages[self.channel.id]
        for message_id in list(messages)[:-keep]:
            del messages[message_id]

    def quick_deals(self, winner=0):
        """Each hand is two taps by that seat, which then has 25 points or more."""

        def deal(match):
            hands = [tiles(each) for each in ("4|4 4|3 4|2 4|1", "3|3", "2|2", "1|1")]
            hands = hands[: match.players - 1]
            hands.insert(winner, tiles("6|6 6|5"))
            return (Dealt(tuple(hands), (), winner, None),)

        self.dealer.rigged = deal

    async def forget(self, member):
        return await self.bot.services.members.forget(member.id)

    def seed(self, seed):
        self.dealer.rng = Random(seed)

    def seed_until(self, setup, players, wanted):
        """Seed the next deal to be the first whose match, after the forced moves, is `wanted`."""
        for seed in count():
            match = Match(setup, players)
            match = match.fold(match.deal(Random(seed)))
            while match.forced:
                match = match.play(*match.forced)
            if wanted(match):
                break
        self.seed(seed)

    async def shuffle_for_real(self):
        self.dealer = None
        await self.restart()

    async def restart(self, down_for=0, **settings):
        await self.run(self.bot.close())  # as its own work, or it would read the real clock
        if down_for:
            await self.wait(down_for)
        await self.env.restart_bot(new_bot(self.database, self.dealer, **settings))

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def run(self, work):
        """Await something as the bot's own work, and then all that it leads to."""
        context = self.env._context_for_scope(copy_context(), (self.env, self.env._generation))
        result = await context.run(asyncio.create_task, work)
        await self.env.settle()
        return result

    async def hear(self, event, *args):
        """Dispatch a connection event, which SimCord has no call for."""

        async def dispatch():
            self.bot.dispatch(event, *args)

        await self.run(dispatch())

    async def duel(self, **options):
        """Ana challenges Ben, who accepts. Returns the one on turn, then the other."""
        await self.ana.slash("challenge", opponent=self.ben, **options)
        await self.ben.tap(self.board, "Accept")
        return (self.ana, self.ben) if moves(self.ana.hand) else (self.ben, self.ana)

    async def concede(self, loser, people, rated=False):
        """Play until every side has chosen a move, or to be rated a whole hand, and then resign."""
        table = self.table
        if rated:
            await self.run(self.bot.tables.change(table.id, through_a_hand))
        while outcome(self.live(table.id)).void:
            await self.step(people)
        await loser.tap(await loser.slash("resign"), "Resign")

    async def until_choice(self, member):
        while len(self.table.game.moves(0)) < 2:
            await self.step([member])

    async def ask_for(self, member, help):
        if help not in labels(member.hand):
            await member.tap(member.hand, "More")
        answer = await member.tap(member.hand, help)
        return await member.tap(answer, help) if "A loss still counts" in text(answer) else answer

    async def finish(self, winner, loser, rated=False, **options):
        await winner.slash("challenge", opponent=loser, **options)
        await loser.tap(self.board, "Accept")
        await self.concede(loser, [winner, loser], rated)

    async def click_as_it_was(self, member, message, label):
        """Press a button on a copy of a message that the member's screen has yet to update."""
        current = self.env.backend.get_message(message.channel.id, message.id)
        shown, stale = current.components, [row.to_dict() for row in message.components]
        current.components = stale
        try:
            return await member.tap(message, label)
        finally:
            if current.components is stale:
                current.components = shown

    async def seat_four(self, **options):
        await self.ana.slash("table", **options)
        people = [self.ana, self.ben, self.cy, self.di]
        for seat, member in enumerate(people[1:], 1):
            joins = [label for label in labels(self.board) if label.startswith("Join")]
            await member.tap(self.board, joins[seat % len(joins)])
        await self.ana.tap(self.board, "Start")
        return people

    async def step(self, people):
        """One tap by whoever has something to do. False once the match is over."""
        for member in people:
            hand = member.hand
            if "Rematch" in labels(hand):
                return False
            if todo := moves(hand) or [label for label in labels(hand) if label == "Next hand"]:
                await member.tap(hand, todo[0])
                return True
        for member in people:  # after a restart, a hand waits for its Refresh
            if "Refresh" in labels(member.hand):
                await member.tap(member.hand, "Refresh")
        return True

    async def skip_ahead(self, table_id=None):
        """Play a table through its own steps, unshown, until one more tap would end it."""
        step = partial(all_but_the_end, dealer=self.dealer)
        await self.run(self.bot.tables.change(table_id or self.table.id, step))

    async def finish_off(self, *people):
        """Where only the end of a match matters, tap only that."""
        await self.skip_ahead()
        await self.play_out(*people)

    async def play_out(self, *people, restart_at=None):
        for taps in range(3000):
            if taps == restart_at:
                await self.restart()
            if not await self.step(people):
                assert restart_at is None or taps > restart_at
                return
        raise AssertionError("the match did not end")
