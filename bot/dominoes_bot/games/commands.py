"""What the options of commands have in common."""

from collections.abc import Mapping

from discord.app_commands import Choice

from dominoes_bot.ui.language import N_

FRIENDS = {"friends": N_("Friends")}


def choices(names: Mapping[str, str]) -> list[Choice[str]]:
    return [Choice(name=name, value=key) for key, name in names.items()]
