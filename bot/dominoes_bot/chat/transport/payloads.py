"""Turning a screen into the arguments of a discord.py call."""

import logging
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from io import BytesIO
from typing import Any, NamedTuple, TypeVar

import aiohttp
import discord
from aiohttp.connector import Connection

from dominoes_bot.chat.transport.faults import Fault, describe, fault_of
from dominoes_bot.chat.transport.progress import picture_name
from dominoes_bot.ui.language import Reader, reading
from dominoes_bot.ui.screen import (
    Button,
    Card,
    ChannelMenu,
    Checklist,
    Form,
    Menu,
    PersonMenu,
    Private,
    Public,
    RoleMenu,
    Row,
    Screen,
    Style,
    lines,
)
from dominoes_engine import Tile

logger = logging.getLogger(__name__)

T = TypeVar("T")
Emojis = Mapping[Tile, discord.PartialEmoji]

_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.MAIN: discord.ButtonStyle.primary,
    Style.GO: discord.ButtonStyle.success,
    Style.DANGER: discord.ButtonStyle.danger,
}
_CHANNEL_TYPES = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.voice,
    discord.ChannelType.forum,
]

# Discord's limits, in characters.
LONGEST_TEXT = 2000
LONGEST_ALT = 1024
_SMALL_PRINT = re.compile("^-# ", re.MULTILINE)


class _Upload(NamedTuple):
    data: bytes
    name: str
    alt: str | None = None


class Message:
    """A screen, turned into the arguments that discord.py takes to send or edit a message."""

    def __init__(self, screen: Screen, emojis: Emojis) -> None:
        self._screen = screen
        self._uploads: list[_Upload] = []
        content = screen.text
        embeds = []
        if len(screen.cards) == 1 and screen.cards[0].picture:
            content = self._as_plain_text(screen.cards[0])
        else:
            embeds = list(map(_as_embed, screen.cards))
        if isinstance(screen, Private) and screen.file:
            name, data = screen.file
            self._uploads.append(_Upload(data, name))
        self._common = {"content": content or None, "embeds": embeds, "view": _view(screen, emojis)}

    def _as_plain_text(self, card: Card) -> str:
        """Show a card without an embed, so that its picture gets the whole width."""
        assert card.picture
        alt = _fit(card.picture.alt, LONGEST_ALT)
        name = picture_name(self._screen.progress, card.picture.format)
        self._uploads.append(_Upload(card.picture.data, name, alt))
        title = f"**{card.title}**" if card.title else None
        return _fit(lines(self._screen.text, title, card.text), LONGEST_TEXT)

    @property
    def _files(self) -> list[discord.File]:
        """Make the files anew for each call, since a `discord.File` can be read only once."""
        return [
            discord.File(BytesIO(data), name, description=alt) for data, name, alt in self._uploads
        ]

    @property
    def as_new(self) -> dict[str, Any]:
        pings = self._screen.pings if isinstance(self._screen, Public) else ()
        users = [discord.Object(user_id) for user_id in pings]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users)
        return self._common | {"files": self._files, "allowed_mentions": mentions}

    @property
    def as_edit(self) -> dict[str, Any]:
        # Without `attachments`, Discord would add the new pictures to the old.
        return self._common | {"attachments": self._files}


class OneWriteConnector(aiohttp.TCPConnector):
    """Sends an upload in one write. aiohttp's usual eight writes cost a tenth of a move's CPU."""

    async def connect(self, req: aiohttp.ClientRequest, *a: Any, **k: Any) -> Connection:
        if isinstance(form := req.body, aiohttp.MultipartWriter):
            whole = aiohttp.BytesPayload(await form.as_bytes(), content_type=form.content_type)
            await req.update_body(whole)
        return await super().connect(req, *a, **k)


async def deliver(
    reader: Reader,
    emojis: Emojis,
    render: Callable[[], Screen],
    send: Callable[[Message], Awaitable[T]],
) -> T:
    """Render a screen and send it.

    If Discord takes no uploads, the screen is sent again in text mode. If Discord rejects the
    message, it is sent again as plain text, with no names or emojis.
    """
    with reading(reader):
        message = Message(render(), emojis)
    try:
        return await send(message)
    except discord.HTTPException as error:
        if fault_of(error) is Fault.NO_UPLOADS and not reader.text_mode:
            return await deliver(replace(reader, text_mode=True), emojis, render, send)
        if fault_of(error) is not Fault.REJECTED:
            raise
        logger.warning("Discord rejected a message (%s); sending it plain", describe(error))
    with reading(replace(reader, text_mode=True, nameless=True)):
        screen = render()
    words = [screen.text, *(part for card in screen.cards for part in (card.title, card.text))]
    text = _fit(lines(*words), LONGEST_TEXT)
    return await send(Message(replace(screen, text=text, cards=()), {}))


def _as_embed(card: Card) -> discord.Embed:
    assert not card.picture, "a card with a picture is alone on its screen"
    # Not every Discord client understands the mark for small print inside an embed.
    words = _SMALL_PRINT.sub("", card.text)
    return discord.Embed(title=card.title, description=words, colour=card.tone.value)


def modal(form: Form) -> discord.ui.Modal:
    whole = discord.ui.Modal(title=_fit(form.title, 45), custom_id=str(form.action))
    for number, box in enumerate(form.boxes):
        line: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=f"text{number or ''}",
            placeholder=box.example or None,
            max_length=box.longest,
            required=box.is_needed,
        )
        whole.add_item(discord.ui.Label(text=_fit(box.label, 45), component=line))
    if form.ticks:
        labels = form.ticks.labels.items()
        options = [discord.SelectOption(label=_fit(name, 100), value=key) for key, name in labels]
        menu: discord.ui.Select[Any] = discord.ui.Select(
            custom_id="ticks",
            options=options,
            min_values=0,
            max_values=len(options),
            required=False,
        )
        whole.add_item(discord.ui.Label(text=_fit(form.ticks.label, 45), component=menu))
    whole.stop()  # so that discord.py does not keep it: the router hears the answer
    return whole


def _view(screen: Screen, emojis: Emojis) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(screen.rows):
        for item in _items(row, number, emojis):
            view.add_item(item)
    view.stop()  # so that discord.py does not keep it: the router hears every click
    return view


def _items(row: Row, number: int, emojis: Emojis) -> list[discord.ui.Item[Any]]:
    if isinstance(row, Menu):
        options = [
            discord.SelectOption(
                label=_fit(each.label, 100),
                value=str(each.action),
                description=_fit(each.note, 100) or None,
                emoji=each.emoji,
                default=each.chosen,
            )
            for each in row.options
        ]
        menu = f"menu:{number}"  # the option chosen carries the action
        return [
            discord.ui.Select(custom_id=menu, placeholder=row.prompt, options=options, row=number)
        ]
    if isinstance(row, Checklist):
        ticks = [
            discord.SelectOption(label=_fit(label, 100), value=key, default=key in row.ticked)
            for key, label in row.labels.items()
        ]
        return [
            discord.ui.Select(
                custom_id=str(row.action),
                placeholder=row.prompt,
                options=ticks,
                min_values=0,
                max_values=len(ticks),
                row=number,
            )
        ]
    if isinstance(row, PersonMenu):
        return [
            discord.ui.UserSelect(
                custom_id=str(row.action), placeholder=row.prompt, max_values=row.most, row=number
            )
        ]
    if isinstance(row, RoleMenu):
        return [
            discord.ui.RoleSelect(
                custom_id=str(row.action),
                placeholder=row.prompt,
                min_values=0,
                default_values=[discord.Object(row.chosen)] if row.chosen else [],
                row=number,
            )
        ]
    if isinstance(row, ChannelMenu):
        return [
            discord.ui.ChannelSelect(
                custom_id=str(row.action),
                placeholder=row.prompt,
                channel_types=_CHANNEL_TYPES,
                min_values=0,
                max_values=25,
                default_values=[discord.Object(channel) for channel in row.chosen],
                row=number,
            )
        ]
    return [_button(button, number, emojis) for button in row]


def _button(button: Button, row: int, emojis: Emojis) -> discord.ui.Button[Any]:
    return discord.ui.Button(
        label=_fit(button.label, 80),
        custom_id=str(button.action),
        style=_STYLES[button.style],
        disabled=not button.enabled,
        emoji=emojis.get(button.tile) if button.tile else None,
        row=row,
    )


def _fit(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
