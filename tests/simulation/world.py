"""Two servers and their members. Each command, tap, wait or restart is a step, and is checked."""

import logging
import re
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from random import Random

import discord
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle
from simcord.results import ResponseMessage

from tests.simulation.chance import short_deal
from tests.simulation.facts import Facts
from tests.simulation.model import Model
from tests.simulation.screens import Control, Screen, controls_of, words_of

STEPS_SHOWN = 12
OFF_THE_BEAT = 0.37  # seconds, or a clock could run out while the next step is being read


@dataclass(eq=False)
class Member:
    name: str
    id: int
    actors: dict  # by club, their own DM included
    moderates: int | None = None  # a club

    def __repr__(self):
        return self.name


@dataclass(frozen=True)
class Step:
    words: str
    member: Member | None = None
    club: int | None = None
    screen: Screen | None = None  # that they pressed on
    control: Control | None = None
    is_form: bool = False
    is_second_tap: bool = False

    @property
    def verb(self):
        return self.control.verb if self.control else None

    @property
    def was_asked(self):
        """Tell whether the member was answering a question or a form."""
        return self.is_form or bool(self.screen and self.screen.is_question)


class World:
    def __init__(self, club, log, seed):
        self.club = club
        self._log = log
        self.rng = Random(seed)
        self.facts = Facts(club.database)
        self.model = Model(self.facts)
        self.features = []
        self.steps = []
        self.violations = {}  # the first account of each rule that was broken
        self.screens = {}  # by message, the most recently changed last
        self.shown = []  # in the last step
        self.channels = {}  # where each club gathers
        self.members = []
        self._written = {}  # the channel of each message that this step sent or edited
        self._backend = club.env.backend
        self._populate()
        self._watch_edits()
        club.dealer.rigged = partial(short_deal, Random(seed))

    def _populate(self):
        """Nights open threads in the first server, and may not in the second."""
        club = self.club
        other = club.env.create_guild("Other")
        self.servers = [club.server.id, other.id]
        self.channels[club.server.id] = club.channel.id
        self.channels[other.id] = other.create_text_channel("games").id
        denied = discord.Permissions(create_public_threads=True).value
        self._backend.set_overwrite(self.channels[other.id], Overwrite(other.id, 0, deny=denied))

        for name in ("Abe", "Bea", "Cal", "Dot", "Eva", "Finn"):
            self._enrol(name, club.server)
        for member in self.members[:2]:
            member.actors[other.id] = other.add_member(member.actors[-member.id])
        for name in ("Hal", "Ines", "Jo"):
            self._enrol(name, other)
        for name, server in (("Gus", club.server), ("Lia", club.server), ("Kit", other)):
            role = server.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
            self._enrol(name, server, roles=[role]).moderates = server.id
        self._names = re.compile(rf"\b({'|'.join(each.name for each in self.members)})\b")

    def _enrol(self, name, server, **details):
        user = self.club.env.create_user(name)
        actors = {server.id: server.add_member(user, **details), -user.id: user}
        self.channels[-user.id] = user.dm_channel.id
        self.members.append(Member(name, user.id, actors))
        return self.members[-1]

    def _watch_edits(self):
        edit = self._backend.edit_message

        def edit_and_note(channel, message_id, fields):
            self._written[message_id] = channel
            return edit(channel, message_id, fields)

        self._backend.edit_message = edit_and_note

    # Who is who

    def people(self, club):
        return [member for member in self.members if club in member.actors]

    def moderator(self, club):
        return self.pick(each for each in self.members if each.moderates == club)

    def member(self, player):
        """Give None for a player who has been forgotten."""
        user = self.facts.players[player].user
        return next((each for each in self.members if each.id == user), None)

    def members_of(self, players):
        return list(filter(None, map(self.member, sorted(filter(None, players)))))

    def named_in(self, text):
        names = set(self._names.findall(text))
        return [member for member in self.members if member.name in names]

    def players_named(self, club, text):
        return {self.facts.player(club, member.id) for member in self.named_in(text)}

    # Choosing

    def pick(self, choices):
        return self.rng.choice(list(choices) or [None])

    def chance(self, probability):
        return self.rng.random() < probability

    def server(self):
        """Most of the play is in one server, so that things cross there."""
        return self.servers[0] if self.chance(0.8) else self.servers[1]

    def visible(self, member):
        """Go through the messages that a member can press something on, newest first."""
        for screen in reversed(list(self.screens.values())):
            is_theirs = screen.viewer in (None, member) and screen.club in member.actors
            if is_theirs and screen.controls and self._exists(screen.channel, screen.id):
                yield screen

    # Acting. Each of these gives the answer that the member then has before them, or None.

    async def command(self, member, club, name, channel=None, /, **options):
        actor = member.actors[club]
        where = []
        if club in self.servers:
            stored = self._backend.get_channel(channel or self.channels[club])
            where.append(ChannelHandle(self.club.env, actor.guild, stored))
        given = {key: o.actors[club] if isinstance(o, Member) else o for key, o in options.items()}
        step = Step(f"/dominoes {name} {options or ''}", member, club)
        await self._take(step, actor.slash(*where, f"dominoes {name}", **given))
        return self._answer(member)

    async def press(self, member, screen, control, person=None, is_second_tap=False):
        """Press on a message as the member last saw it, and fill in any form that opens."""
        if not self._exists(screen.channel, screen.id):
            return None
        actor = member.actors[screen.club]
        stored = self._backend.get_message(screen.channel, screen.id)
        message = ResponseMessage(self.club.env, stored)
        words = f"[{control.label}] {':'.join(control.action)}, shown at step {screen.step}"
        if control.picks_person:
            person = person or self.pick(self.people(screen.club))
            words += f", picks {person}"
            pressing = actor.select(
                message, [person.actors[screen.club]], custom_id=control.custom_id
            )
        elif control.option:
            pressing = actor.select(message, [control.option], custom_id=control.custom_id)
        else:
            pressing = actor.click(message, custom_id=control.custom_id)
        step = Step(words, member, screen.club, screen, control, is_second_tap=is_second_tap)
        result = await self._take(step, _as_it_was(stored, screen, pressing))
        if result.modal:
            typed = self._fill_in(result.modal)
            step = Step(f"types {typed}", member, screen.club, screen, control, is_form=True)
            await self._take(step, actor.submit_modal(result, typed))
        return self._answer(member)

    def _fill_in(self, form):
        """A scorepad's hand gets numbers, and any other form a word."""
        is_a_hand = form["custom_id"].startswith("padtyped")
        boxes = (part["component"]["custom_id"] for part in form["components"])
        return {
            box: str(5 * self.rng.randrange(7)) if is_a_hand else f"Words{len(self.steps)}"
            for box in boxes
            if box != "ticks"
        }

    async def tap(self, member, screen, *labels):
        """Follow these labels from one answer to the next, for as long as they are on offer."""
        for label in labels:
            control = screen and screen.control(label)
            if not control:
                return None
            screen = await self.press(member, screen, control)
        return screen

    async def do(self, member, *action, person=None):
        """Press the newest control that has this action, wherever it is."""
        for screen in self.visible(member):
            if controls := screen.doing(*action):
                return await self.press(member, screen, self.pick(controls), person)
        return None

    async def confirm(self, member, screen):
        """Say yes, if this is a question."""
        red = [each for each in screen.controls if each.is_red] if screen else []
        if red and screen.is_question:
            return await self.press(member, screen, red[0])
        return screen

    async def wait(self, seconds):
        await self._take(Step(f"{seconds} seconds pass"), self.club.wait(seconds + OFF_THE_BEAT))

    async def restart(self, down_for):
        await self._take(Step(f"a restart of {down_for} seconds"), self.club.restart(down_for))

    # Checking

    def errors(self):
        logged = [each for each in self._log.records if each.levelno >= logging.ERROR]
        return [*self.club.env.errors, *map(self._log.handler.format, logged)]

    def expect(self, holds, rule, details=""):
        if not holds and rule not in self.violations:
            heading = f"BROKEN at step {len(self.steps)}: {rule}"
            self.violations[rule] = f"{heading}\n{details}\n{self.last_steps()}"

    def last_steps(self):
        return "\n".join(self.steps[-STEPS_SHOWN:])

    async def _take(self, step, acting):
        where = {self.servers[0]: "Club", self.servers[1]: "Other"}.get(step.club, "a DM")
        who = f"{step.member} in {where}: " if step.member else ""
        self.steps.append(f"{len(self.steps) + 1:5} {who}{step.words}")
        result = await acting
        if step.member:
            self.expect(result.acknowledged, "Every command and tap is answered")
        self._read_screens()
        if step.member and (answer := self._answer(step.member)):
            self.steps[-1] += f" -> {answer.text[:70]!r}"
        self.facts.refresh()
        self.model.refresh()
        for feature in self.features:
            feature.learn(step)
        for feature in self.features:
            feature.check(step)
            for screen in self.shown:
                feature.read(screen)
        return result

    def _read_screens(self):
        for channel, messages in self._backend.messages.items():
            new = takewhile(lambda each: each not in self.screens, reversed(messages))
            self._written |= dict.fromkeys(new, channel)
        self.shown = []
        for message_id, channel in sorted(self._written.items()):
            self.screens.pop(message_id, None)
            if self._exists(channel, message_id):
                screen = self._screen(self._backend.get_message(channel, message_id))
                self.screens[message_id] = screen
                self.shown.append(screen)
        self._written.clear()

    def _screen(self, message):
        club = self._backend.get_channel(message.channel_id).guild_id
        club = club or next(n for n, each in self.channels.items() if each == message.channel_id)
        viewer = None
        if message.is_ephemeral:
            viewer = next(each for each in self.members if message.visible_to(each.id))
        return Screen(
            id=message.id,
            channel=message.channel_id,
            club=club,
            viewer=viewer,
            text=words_of(message),
            controls=controls_of(message),
            components=message.components,
            files=tuple(each["filename"] for each in message.attachments),
            pinged=tuple(message.ping_user_ids),
            step=len(self.steps),
        )

    def _answer(self, member):
        own = [screen for screen in self.shown if screen.viewer is member]
        public = [
            screen
            for screen in self.shown
            if screen.viewer is None and screen.club in member.actors
        ]
        return (own or public or [None])[-1]

    def _exists(self, channel, message_id):
        return message_id in self._backend.messages.get(channel, ())


async def _as_it_was(stored, screen, pressing):
    """A phone may not have caught up with an edit yet."""
    current = stored.components
    stored.components = screen.components
    try:
        return await pressing
    finally:
        if stored.components is screen.components:
            stored.components = current
