"""Reading whom someone has named, in a command or a menu."""

from typing import Any, cast

import discord

from dominoes_bot.model.seat import Person
from dominoes_bot.tables.guests import Guest


def person_of(user: discord.User | discord.Member) -> Person:
    return Person(user.id, user.display_name, user.name)


def guest(user: discord.User | discord.Member) -> Guest:
    """Read someone from a command's option. A mere `User` is not in this server."""
    can_see = False
    if isinstance(user, discord.Member):
        rights = user.resolved_permissions
        can_see = rights is None or rights.view_channel
    return Guest(person_of(user), user.bot, can_see)


def picked(interaction: discord.Interaction, user_id: int) -> Guest:
    """Read someone from a menu's raw data. discord.py parses that only for views that it keeps."""
    resolved = cast(dict[str, Any], interaction.data)["resolved"]
    user = resolved["users"][str(user_id)]
    member = resolved.get("members", {}).get(str(user_id), {})
    name = member.get("nick") or user.get("global_name") or user["username"]
    can_see = bool(member)  # Discord sends no member for someone who is not in the server
    if "permissions" in member:
        can_see = discord.Permissions(int(member["permissions"])).view_channel
    return Guest(Person(user_id, name, user["username"]), user.get("bot", False), can_see)
