"""Simulated people, who know the bot only by its commands and its buttons' labels."""

import itertools
import re
from random import Random

from tests.standin.server import StandIn
from tests.standin.world import Channel, Interaction, Message

TILE = re.compile(r"\d+\|\d+")
END = re.compile(r"On .*")
NEXT_HAND = "Next hand"
MOST_MOVES = 2000  # far more than any match takes

new_user = itertools.count(100_000_000_000_000_001).__next__


def tiles(hand: Message) -> list[str]:
    held = re.search(r"Your tiles: (.*?)\.", " ".join([hand.text, *hand.alts]))
    return TILE.findall(held[1]) if held else []


def moves(hand: Message) -> list[str]:
    """The labels that would take the match forward. An end comes first once it is asked for."""
    enabled = hand.enabled
    return list(filter(END.fullmatch, enabled)) or [
        label for label in enabled if TILE.fullmatch(label) or label in ("Draw", NEXT_HAND)
    ]


class Party:
    """Two people, or one against the computer, in a channel of their own."""

    def __init__(
        self,
        discord: StandIn,
        seed: int = 0,
        server: int = 0,
        level: str = "",
        channel: Channel | None = None,
    ) -> None:
        self.discord = discord
        self.channel = channel or discord.channel(server)
        self.channel.watchers.append(self._see)
        self.level = level
        self.users = [new_user() for _ in range(1 if level else 2)]
        self.rng = Random(seed)
        self.board: Message | None = None
        self.hands: dict[int, Message] = {}
        self.finished = False

    async def sit_down(self, **options: str | int) -> None:
        """Start a match, and wait until everyone has a hand."""
        self.board, self.hands, self.finished = None, {}, False
        host, guest = self.users[0], self.users[-1]
        if self.level:
            await self.discord.command(self.channel, host, "vs-bot", level=self.level, **options)
        else:
            await self.discord.command(self.channel, host, "challenge", opponent=guest, **options)
            await self.channel.until(lambda: self.board)
            await self.click(self.board, guest, "Accept")
        await self.channel.until(lambda: self.board and len(self.hands) == len(self.users))

    def on_turn(self) -> int | None:
        """Somebody whose hand offers a move."""
        return next((user for user, hand in self.hands.items() if moves(hand)), None)

    def was_told(self, words: str) -> bool:
        return any(words in message.text for message in self.channel.messages.values())

    def choose(self, user: int) -> str:
        return self.rng.choice(moves(self.hands[user]))

    async def click(self, message: Message, user: int, label: str) -> Interaction:
        """Click, and wait for the answer, or for a deferred answer's edit or follow-up."""
        before = message.components
        event = await self.discord.click(message, user, label)
        if await event.answered() and event.response == 6 and message.viewer:
            await self.channel.until(lambda: message.components is not before or event.follow_ups)
        return event

    async def move(self) -> bool:
        """Play a turn, with any choice of end. False if there was only a next hand to ask for."""
        try:
            user = await self.channel.until(lambda: self.finished or self.on_turn())
        except TimeoutError as error:
            raise AssertionError(f"Nobody has a move.\n{self._screens()}") from error
        if self.finished:
            return False
        label = self.choose(user)
        await self.click(self.hands[user], user, label)
        if any(map(END.fullmatch, self.hands[user].enabled)):
            await self.click(self.hands[user], user, self.choose(user))
        return label != NEXT_HAND

    async def finish(self) -> None:
        for _ in range(MOST_MOVES):
            if self.finished:
                return
            await self.move()
        raise AssertionError(f"The match does not end.\n{self._screens()}")

    async def come_back(self) -> None:
        """After a restart the bot cannot edit a hand until it is clicked."""
        for user, hand in list(self.hands.items()):
            if hand.id not in self.channel.messages:  # it moved down just before the kill
                own = [each for each in self.channel.messages.values() if each.viewer == user]
                hand = [each for each in own if each.enabled][-1]
                self.hands[user] = hand
            if "Refresh" in hand.enabled:
                await self.click(hand, user, "Refresh")

    def _screens(self) -> str:
        """Describe what everyone can see, to explain a match that is stuck."""
        latest = list(self.channel.messages.values())[-12:]
        lines = []
        for each in dict.fromkeys([*self.hands.values(), *latest]):
            buttons = [button["custom_id"] for button in each.buttons]
            is_gone = each.id not in self.channel.messages
            lines.append(f"{each.id} (gone: {is_gone}) for {each.viewer}: {each.text!r} {buttons}")
        return "\n".join(lines)

    def _see(self, message: Message) -> None:
        enabled = message.enabled
        if "Rematch" in enabled:
            self.finished |= bool(self.board and not message.viewer and message.id >= self.board.id)
        elif "Watch" in enabled or (enabled and (message.embeds or message.uploads)):  # no notice
            if message.viewer:
                self.hands[message.viewer] = message
            else:
                self.board = message
