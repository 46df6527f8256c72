"""What the games' own slash commands have in common. It is apart because it needs discord.py."""

from collections.abc import Mapping

from discord.app_commands import Choice

from dominoes_bot.ui.language import N_

FRIENDS = {"friends": N_("Friends")}


def choices(names: Mapping[str, str]) -> list[Choice[str]]:
    """Return the choices of an option, given the name to show for each value."""
    return [Choice(name=name, value=key) for key, name in names.items()]
