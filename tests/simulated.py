"""A server with a few members, who play only by what they can see and tap."""

import asyncio
import re
import sqlite3
from contextlib import closing
from contextvars import copy_context
from itertools import count
from random import Random

import discord

from dominoes_bot.chat.bot import Bot
from dominoes_bot.club.outcome import outcome
from dominoes_bot.club.records import match_record
from dominoes_bot.settings import Settings
from dominoes_engine.line import Match
from dominoes_engine.line.events import Dealt
from tests.engine.playing import tiles
from tests.standin import audit

TILE = re.compile(r"\d+\|\d+")
ENDS = "On "


class Dealer:
    """Seeded, unless a test has rigged it with a function from the game to its deal."""

    def __init__(self):
        self.rng, self.rigged = Random(1), None

    def __call__(self, table):
        return self.rigged(table.game) if self.rigged else table.game.deal(self.rng)


def new_bot(database, dealer, tile_emojis=False):
    return Bot(Settings.model_construct(database=database, tile_emojis=tile_emojis), dealer=dealer)


def text(message):
    parts = [message.content, *(part for e in message.embeds for part in (e.title, e.description))]
    return "\n".join(filter(None, parts))


def seen(message):
    """Its words, and what its pictures show."""
    return "\n".join([text(message), *(each.description or "" for each in message.attachments)])


def items(message):
    return [item for row in message.components for item in row.children]


def buttons(message):
    return [item for item in items(message) if isinstance(item, discord.Button)]


def labels(message, enabled=True):
    return [button.label for button in buttons(message) if not (enabled and button.disabled)]


def held(hand):
    """The tiles in a hand, as its picture's description or its words list them."""
    found = re.search(r"Your tiles: (.*?)\.", seen(hand))
    return TILE.findall(found[1]) if found else []


def moves(message):
    """The labels that would play: a tile, an end or Draw."""
    return [
        label
        for label in labels(message)
        if TILE.fullmatch(label) or label == "Draw" or label.startswith(ENDS)
    ]


class Member:
    def __init__(self, club, actor, channel):
        self.club, self.actor, self.channel = club, actor, channel
        self.id = actor.id

    async def slash(self, command, **options):
        """Run a command, and return the newest message that it put up."""
        named = {name.replace("_", "-"): getattr(o, "actor", o) for name, o in options.items()}
        where = (self.channel,) if self.channel.guild else ()
        result = await self.actor.slash(*where, f"dominoes {command}", **named)
        assert result.acknowledged
        return self.sees()[-1]

    async def tap(self, message, label):
        """Press a button. Returns the answer: a new message if there is one, else this one."""
        before = {each.id for each in self.sees()}
        assert (await self.actor.click(message, label=label)).acknowledged
        return self._answer(message, before)

    async def pick(self, message, label):
        before = {each.id for each in self.sees()}
        menu, value = next(
            (item, option.value)
            for item in items(message)
            for option in getattr(item, "options", ())
            if option.label.startswith(label)
        )
        assert (await self.actor.select(message, [value], custom_id=menu.custom_id)).acknowledged
        return self._answer(message, before)

    async def name(self, message, someone, menu=0):
        """Pick a person in a menu of people."""
        before = {each.id for each in self.sees()}
        menus = [item for item in items(message) if item.type is discord.ComponentType.user_select]
        await self.actor.select(message, [someone.actor], custom_id=menus[menu].custom_id)
        return self._answer(message, before)

    async def fill(self, message, label, words):
        """Press a button that opens a box, and type in it."""
        before, box = (
            {each.id for each in self.sees()},
            await self.actor.click(message, label=label),
        )
        assert (await self.actor.submit_modal(box, {"text": words})).acknowledged
        return self._answer(message, before)

    def sees(self):
        return self.channel.history(viewer=self.actor)

    def private(self):
        return [message for message in self.sees() if message.flags.ephemeral]

    @property
    def hand(self):
        """Their newest private message that shows a game."""
        shown = (m for m in reversed(self.private()) if m.attachments or m.embeds)
        return next(m for m in shown if buttons(m) or m.attachments)

    def again(self, message):
        return next((each for each in self.sees() if each.id == message.id), None)

    async def move(self):
        """Play a whole turn, the first way on offer."""
        answer = await self.tap(self.hand, moves(self.hand)[0])
        if any(label.startswith(ENDS) for label in labels(self.hand)):
            answer = await self.tap(self.hand, moves(self.hand)[0])
        return answer

    def _answer(self, message, before):
        new = [each for each in self.sees() if each.id not in before]
        private = [each for each in new if each.flags.ephemeral]
        return (private or new or [self.again(message)])[-1]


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
        if table := self.bot.tables.live(table_id):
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
        with closing(sqlite3.connect(self.database, isolation_level=None)) as db:
            db.execute("PRAGMA foreign_keys=ON")
            return db.execute(query).fetchall()

    def dump(self, *names):
        names = names or [
            n for (n,) in self.sql("SELECT name FROM sqlite_master WHERE type='table'")
        ]
        return [self.sql(f"SELECT * FROM {name}") for name in names]

    def posts(self, table):
        return self.bot.services.displays._displays[table.id].link.posts

    @property
    def board(self):
        """The newest board, or the result that came after it."""
        return next(message for message in reversed(self.public()) if not self.is_ping(message))

    def public(self):
        """The bot's messages to the channel."""
        everyones = (each for each in self.channel.history() if not each.flags.ephemeral)
        return [each for each in everyones if each.author.bot]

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

    def quick_deals(self, winner=0):
        """Each hand is two taps by that seat, which then has 25 points or more."""

        def deal(match):
            hands = [tiles(each) for each in ("4|4 4|3 4|2 4|1", "3|3", "2|2", "1|1")]
            hands = hands[: match.players - 1]
            hands.insert(winner, tiles("6|6 6|5"))
            return (Dealt(tuple(hands), (), winner, None),)

        self.dealer.rigged = deal

    async def forget(self, member):
        return await self.bot.tables.forget(member.id, self.bot.services.nights.withdraw)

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
        while outcome(self.table).void or (rated and not self.table.game.results):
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

    async def play_out(self, *people, restart_at=None):
        for taps in range(3000):
            if taps == restart_at:
                await self.restart()
            if not await self.step(people):
                assert restart_at is None or taps > restart_at
                return
        raise AssertionError("the match did not end")
