"""Whether the bot itself is where an interaction comes from."""

import discord

BY_A_PERSON = 1  # Discord's number for an app that a person added to their own account


def only_tokens_work(interaction: discord.Interaction) -> bool:
    """Tell whether the app's commands are here without the bot, so that no channel call works."""
    if interaction.guild_id is None:
        return interaction.context.private_channel
    # is_user_integration() would be false for everyone but the person who installed the app.
    only_by_a_person = interaction._integration_owners.keys() == {BY_A_PERSON}
    # A server can also install the commands alone, as the portal's Add App link does by default.
    return only_by_a_person or interaction.client.get_guild(interaction.guild_id) is None
