"""Who may do what, and where the bot can play."""

from collections.abc import Callable
from functools import partial

import discord

from dominoes_bot.chat.reply import Reply
from dominoes_bot.store import servers
from dominoes_bot.views import notices
from dominoes_bot.views.language import N_
from dominoes_bot.views.screen import Private

NEEDED = discord.Permissions(**dict.fromkeys(notices.PERMISSIONS, True))


class Declined(Exception):
    """A request that is answered with a private notice, and nothing else."""

    def __init__(self, notice: Callable[[], Private] | str) -> None:
        self.notice = partial(notices.say, notice) if isinstance(notice, str) else notice


def missing_permissions(reply: Reply) -> list[str]:
    """What the bot lacks in the channel that a command or click came from."""
    interaction = reply.interaction
    if interaction.guild_id is None:
        return []
    in_thread = isinstance(interaction.channel, discord.Thread)
    unneeded = "send_messages" if in_thread else "send_messages_in_threads"
    granted = interaction.app_permissions
    return [name for name in notices.PERMISSIONS if name != unneeded and not getattr(granted, name)]


def check_can_post(reply: Reply) -> None:
    if missing := missing_permissions(reply):
        raise Declined(partial(notices.missing_permissions, missing))


def check_can_start(reply: Reply) -> None:
    allowed = reply.bot.store.peek(servers.settings, reply.server_id).channels
    parent_id = getattr(reply.interaction.channel, "parent_id", None)
    if allowed and reply.channel_id not in allowed and parent_id not in allowed:
        raise Declined(partial(notices.wrong_channel, allowed))
    check_can_post(reply)


def check_in_server(reply: Reply) -> None:
    if reply.interaction.guild_id is None:
        raise Declined(N_("That needs a server. Here, try `/dominoes vs-bot`."))


def check_moderator(reply: Reply) -> None:
    # Discord's own command permissions cannot tell one subcommand from another.
    check_in_server(reply)
    rights = reply.interaction.permissions
    if not (rights.manage_guild or rights.manage_messages or rights.administrator):
        raise Declined(N_("That is for moderators: it needs Manage Messages or Manage Server."))
