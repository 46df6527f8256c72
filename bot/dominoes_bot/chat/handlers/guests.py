"""People whom someone has named, in a command or a menu."""

from typing import Any, NamedTuple, cast

import discord

from dominoes_bot.model.table import Person
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import _


class Guest(NamedTuple):
    person: Person
    is_bot: bool
    can_see: bool  # this channel

    def check_can_come(self, in_server: bool = True) -> None:
        """Discord does not say who is in a private chat."""
        if self.is_bot:
            raise Refused(_("Pick a person, not a bot."))
        if in_server and not self.can_see:
            raise Refused(_("They can't see this channel, so they could not accept."))


def person_of(user: discord.User | discord.Member) -> Person:
    return Person(user.id, user.display_name, user.name)


def guest(user: discord.User | discord.Member) -> Guest:
    in_server = isinstance(user, discord.Member)
    rights = user.resolved_permissions if isinstance(user, discord.Member) else None
    return Guest(person_of(user), user.bot, in_server and (rights is None or rights.view_channel))


def picked(interaction: discord.Interaction, user_id: int) -> Guest:
    """discord.py resolves a menu's people only for a view that it has kept."""
    resolved = cast(dict[str, Any], interaction.data)["resolved"]
    user, member = resolved["users"][str(user_id)], resolved.get("members", {}).get(str(user_id))
    name = (member and member.get("nick")) or user.get("global_name") or user["username"]
    rights = discord.Permissions(int(member.get("permissions", -1)) if member else 0)
    return Guest(
        Person(user_id, name, user["username"]), user.get("bot", False), rights.view_channel
    )
