"""Showing the commands in the reader's language, as Discord does and SimCord does not."""

from collections.abc import Iterator
from typing import Any

Payload = dict[str, Any]


def translate(command: Payload, locale: str) -> dict[str, str]:
    """Put a registered command's translations in place of its English.

    Returns the English name of each subcommand and option, by its translation.
    """
    english = {}
    for part in _parts(command):
        name = part["name"]
        for field in ("name", "description"):
            if translated := (part.get(f"{field}_localizations") or {}).get(locale):
                part[field] = translated
        if "type" in part:  # which a choice lacks
            english[part["name"]] = name
    return english


def translate_back(typed: Payload, english: dict[str, str]) -> None:
    """Give a command that was typed the names that Discord would send the bot."""
    for part in _parts(typed):
        part["name"] = english.get(part["name"], part["name"])


def _parts(command: Payload) -> Iterator[Payload]:
    yield command
    for child in (*(command.get("options") or ()), *(command.get("choices") or ())):
        yield from _parts(child)
