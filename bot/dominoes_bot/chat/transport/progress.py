"""Keeping a screen's `Progress` in its picture's name, and reading it back from a message.

A button's id could not hold it, since Discord refuses a click whose id has just been replaced.
"""

import re

import discord

from dominoes_bot.ui import actions
from dominoes_bot.ui.screen import Progress

_NAME = re.compile(r"dominoes-(\d+)-(\d+)\.")


def picture_name(progress: Progress | None, extension: str) -> str:
    if progress is None:
        return f"dominoes.{extension}"
    return f"dominoes-{progress.table}-{progress.turn}.{extension}"


def read(message: discord.Message) -> Progress | None:
    for attachment in message.attachments:
        if found := _NAME.match(attachment.filename):
            return Progress(table=int(found[1]), turn=int(found[2]))
    return _from_buttons(message)


def _from_buttons(message: discord.Message) -> Progress | None:
    """Do without a picture. Any of a table's buttons names it, and a move's gives the turn too."""
    rows = [each for each in message.components if isinstance(each, discord.ActionRow)]
    on_offer = [actions.parse(part.custom_id or "", []) for row in rows for part in row.children]
    shown = [
        Progress(action.table, action.turn if isinstance(action, actions.OnTurn) else 0)
        for action in on_offer
        if isinstance(action, actions.AtTable)
    ]
    return max(shown, key=lambda each: each.turn, default=None)
