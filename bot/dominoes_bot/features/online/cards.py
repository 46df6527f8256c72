"""A search's card, which is the first message in the person's DM and proves that it is open."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from dominoes_bot.chat.feature import Parts
from dominoes_bot.chat.transport.budget import Urgency
from dominoes_bot.chat.transport.faults import FAILURES
from dominoes_bot.chat.transport.payloads import deliver
from dominoes_bot.features.online import views
from dominoes_bot.features.online.model import End, Search
from dominoes_bot.features.online.store import Searches
from dominoes_bot.store.inboxes import Inbox
from dominoes_bot.ui.language import Reader
from dominoes_bot.ui.screen import Public


class Cards:
    def __init__(self, parts: Parts, searches: Searches) -> None:
        self._parts = parts
        self._inboxes = parts.store.inboxes
        self._searches = searches

    async def send(self, search: Search, language: str | None) -> int:
        """Post the card and give its channel, or raise one of `FAILURES`."""
        known = await self._inboxes.of(search.user_id)
        channel_id = known.channel_id if known else await self._parts.open_inbox(search.user_id)
        inbox = Inbox(channel_id, language or (known.language if known else "en"))
        channel = self._parts.open_channel(channel_id)
        async with channel.budget.slot(Urgency.NEWS):
            render = partial(views.card, search, await self._searches.waiting())
            card_id = await deliver(Reader(inbox.language), {}, render, channel.send)
        await self._searches.note_card(search.user_id, inbox, card_id)
        return channel_id

    async def update(self, search: Search) -> None:
        await self._edit(search, partial(views.card, search, await self._searches.waiting()))

    async def close(self, search: Search) -> None:
        """Say why the search ended, or take the card away if a table's message has said so."""
        if search.ending in (End.NOBODY_CAME, End.SHUT_OUT):
            await self._edit(search, partial(views.ended, search))
        else:
            await self.remove(search)

    async def remove(self, search: Search) -> None:
        if search.card_id and (inbox := await self._inboxes.of(search.user_id)):
            await self._parts.open_channel(inbox.channel_id).tidy_away(search.card_id)

    async def _edit(self, search: Search, render: Callable[[], Public]) -> None:
        """A card that is left behind does no harm, since its buttons look again."""
        if search.card_id and (inbox := await self._inboxes.of(search.user_id)):
            channel = self._parts.open_channel(inbox.channel_id)
            with suppress(*FAILURES):
                async with channel.budget.slot(Urgency.NEWS):
                    edit = partial(channel.edit, search.card_id)
                    await deliver(Reader(inbox.language), {}, render, edit)
