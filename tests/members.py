"""What a member of the simulated server sees, and how they tap."""

import re

import discord

from dominoes_bot.games import KINDS

TILE = re.compile(r"\d+\|\d+")
ENDS = "On "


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


def asks_for_a_pace(message):
    """Most tests leave that question unanswered, as a host may."""
    return message.flags.ephemeral and any(
        each.custom_id.startswith("pace:") for each in buttons(message)
    )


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
        return next(each for each in self._newest_first() if not asks_for_a_pace(each))

    async def tap(self, message, label):
        """Press a button. Returns the answer: a new message if there is one, else this one."""
        before = self._ids()
        assert (await self.actor.click(message, label=label)).acknowledged
        return self._answer(message, before)

    async def pick(self, message, label):
        before = self._ids()
        menu, value = next(
            (item, option.value)
            for item in items(message)
            for option in getattr(item, "options", ())
            if option.label.startswith(label)
        )
        assert (await self.actor.select(message, [value], custom_id=menu.custom_id)).acknowledged
        return self._answer(message, before)

    async def choose(self, message, game):
        """Pick a game's family in the menu, and then the game."""
        view = KINDS[game].view
        return await self.tap(await self.pick(message, view.billing.group.title), view.name)

    async def practise(self, label):
        return await self.tap(await self.tap(await self.slash("play"), "Practise"), label)

    async def tick(self, message, *keys):
        before = self._ids()
        menu = next(item for item in items(message) if getattr(item, "min_values", 1) == 0)
        await self.actor.select(message, keys, custom_id=menu.custom_id)
        return self._answer(message, before)

    @property
    def dm(self):
        """The same person, in their DM with the bot."""
        user = getattr(self.actor, "user", self.actor)
        return Member(self.club, user, user.dm_channel)

    async def name(self, message, *people, menu=0):
        """Pick people in a menu of people."""
        before = self._ids()
        menus = [item for item in items(message) if item.type is discord.ComponentType.user_select]
        await self.actor.select(
            message, [each.actor for each in people], custom_id=menus[menu].custom_id
        )
        return self._answer(message, before)

    async def fill(self, message, label, words):
        """Press a button that opens a box, and type in it."""
        before = self._ids()
        box = await self.actor.click(message, label=label)
        assert (await self.actor.submit_modal(box, {"text": words})).acknowledged
        return self._answer(message, before)

    async def submit(self, message, label, *typed, ticked=()):
        """Press a button that opens a form, fill in its boxes in order, and tick by label."""
        before = self._ids()
        form = await self.actor.click(message, label=label)
        values = {f"text{number or ''}": words for number, words in enumerate(typed)}
        if ticked:
            options = form.modal["components"][-1]["component"]["options"]
            values["ticks"] = [each["value"] for each in options if each["label"] in ticked]
            assert len(values["ticks"]) == len(ticked)
        assert (await self.actor.submit_modal(form, values)).acknowledged
        return self._answer(message, before)

    def sees(self):
        return self.channel.history(viewer=self.actor)

    def private(self):
        return [each for each in self.sees() if each.flags.ephemeral and not asks_for_a_pace(each)]

    @property
    def hand(self):
        """Their newest private message that shows a game."""
        private = self._newest_first(lambda stored: stored.is_ephemeral)
        shown = (each for each in private if each.attachments or each.embeds)
        return next(each for each in shown if buttons(each) or each.attachments)

    def again(self, message):
        return next(self._newest_first(lambda stored: stored.id == message.id), None)

    async def move(self):
        """Play a whole turn, the first way on offer."""
        answer = await self.tap(self.hand, moves(self.hand)[0])
        if any(label.startswith(ENDS) for label in labels(self.hand)):
            answer = await self.tap(self.hand, moves(self.hand)[0])
        return answer

    def _ids(self):
        return set(self.club.env.backend.messages.get(self.channel.id, ()))

    def _newest_first(self, wanted=lambda stored: True):
        return self.club.newest_first(
            self.channel, lambda stored: stored.visible_to(self.id) and wanted(stored)
        )

    def _answer(self, message, before):
        since = self._newest_first(lambda stored: stored.id not in before)
        new = [each for each in since if not asks_for_a_pace(each)]
        private = [each for each in new if each.flags.ephemeral]
        return (private or new or [self.again(message)])[0]
