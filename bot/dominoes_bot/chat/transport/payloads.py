"""Turning a screen into the arguments of a discord.py call."""

import logging
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from io import BytesIO
from typing import Any, TypeVar

import discord

from dominoes_bot.chat.transport.faults import Fault, describe, fault_of
from dominoes_bot.ui.language import Reader, reading
from dominoes_bot.ui.screen import (
    Button,
    ChannelMenu,
    Form,
    Menu,
    PersonMenu,
    Private,
    Public,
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

_SMALL_PRINT = re.compile("^-# ", re.MULTILINE)


class Message:
    """A screen ready to go."""

    def __init__(self, screen: Screen, emojis: Emojis) -> None:
        self._screen = screen
        self._uploads: list[tuple[bytes, str, str | None]] = []
        content, cards, embeds = screen.text, screen.cards, []
        if len(cards) == 1 and (picture := cards[0].picture):
            title = cards[0].title and f"**{cards[0].title}**"
            content, cards = _fit(lines(content, title, cards[0].text), 2000), ()
            self._uploads.append((picture.png, "dominoes.png", _fit(picture.alt, 1024)))
        for number, card in enumerate(cards):
            words = _SMALL_PRINT.sub("", card.text)  # which not every client reads in an embed
            embed = discord.Embed(title=card.title, description=words, colour=card.tone.value)
            if card.picture:
                name, alt = f"picture{number}.png", _fit(card.picture.alt, 1024)
                self._uploads.append((card.picture.png, name, alt))
                # The alt text goes where the picture is shown, and set_image() takes none.
                image = {"url": f"attachment://{name}", "description": alt}
                embed = discord.Embed.from_dict({**embed.to_dict(), "image": image})
            embeds.append(embed)
        if isinstance(screen, Private) and screen.file:
            self._uploads.append((screen.file[1], screen.file[0], None))
        self._common = {
            "content": content or None,
            "embeds": embeds,
            "view": _view(screen, emojis),
        }

    @property
    def _files(self) -> list[discord.File]:
        """New each time, since a file can be read only once."""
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


async def deliver(
    reader: Reader,
    emojis: Emojis,
    render: Callable[[], Screen],
    send: Callable[[Message], Awaitable[T]],
) -> T:
    """Send a screen: in words if Discord takes no uploads, and plain if it rejects the rest."""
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
    text = _fit("\n".join(filter(None, words)), 2000)
    return await send(Message(replace(screen, text=text, cards=()), {}))


def modal(form: Form) -> discord.ui.Modal:
    box = discord.ui.Modal(title=_fit(form.title, 45), custom_id=str(form.action))
    box.add_item(
        discord.ui.TextInput(
            label=_fit(form.label, 45),
            custom_id="text",
            placeholder=form.example or None,
            max_length=form.longest,
        )
    )
    box.stop()  # as with a view
    return box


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
    if isinstance(row, PersonMenu):
        return [
            discord.ui.UserSelect(custom_id=str(row.action), placeholder=row.prompt, row=number)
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
