"""Bring each language's catalogue up to date with the source: python -m tools.translations"""

from io import BytesIO
from pathlib import Path

import discord
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import dominoes_bot
from dominoes_bot.app import ROUTES
from dominoes_bot.chat.commands import Tree

SOURCE = Path(dominoes_bot.__file__).parent
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}


def tree() -> Tree:
    return Tree(discord.Client(intents=discord.Intents.none()), ROUTES.commands, answer=None)


def walk(part: dict) -> list[dict]:
    """List a command's payload, and every subcommand, option and choice within it."""
    children = (*part.get("options", ()), *part.get("choices", ()))
    return [part, *(each for child in children for each in walk(child))]


def messages() -> set[str | tuple[str, str]]:
    commands = tree()
    parts = [part for each in commands.get_commands() for part in walk(each.to_dict(commands))]
    texts = {part[field] for part in parts for field in ("name", "description") if field in part}
    texts.discard("dominoes")  # the command has this name in every language
    in_source = {message for _, _, message, *_ in extract_from_dir(SOURCE, keywords=KEYWORDS)}
    return in_source | texts


def update(path: Path) -> None:
    """Drop the entries that are no longer used, and add the new ones blank."""
    # The file keeps its own header, since Babel would write one that is full of placeholders.
    header = path.read_bytes().partition(b"\n\n")[0]
    catalogue = read_po(BytesIO(path.read_bytes()))
    template = Catalog()
    for message in messages():
        template.add(message)
    catalogue.update(template, no_fuzzy_matching=True)
    for entry in catalogue:
        entry.flags.clear()
    entries = BytesIO()
    write_po(entries, catalogue, 100, omit_header=True, sort_output=True, ignore_obsolete=True)
    path.write_bytes(header + b"\n\n" + entries.getvalue().rstrip() + b"\n")
    blank = [entry for entry in catalogue if not any(entry.string or ())]
    print(f"{path.name}: {len(blank)} to translate")


if __name__ == "__main__":
    for each in sorted(SOURCE.glob("locales/*.po")):
        update(each)
