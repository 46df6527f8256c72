"""A message as a member saw it at one moment, read straight from the simulated Discord."""

import re
from dataclasses import dataclass

from discord import ButtonStyle, ComponentType


@dataclass(frozen=True)
class Control:
    """A button, one option of a menu, or a menu of people."""

    label: str
    custom_id: str
    option: str | None = None
    picks_person: bool = False
    is_chosen: bool = False
    is_red: bool = False

    @property
    def action(self):
        """Old messages keep their ids for ever, so these words outlast any rewording."""
        return (self.option or self.custom_id).split(":")

    @property
    def verb(self):
        return self.action[0]


@dataclass(frozen=True)
class Screen:
    id: int
    channel: int
    club: int
    viewer: object  # None if it is public
    text: str  # with what its pictures show
    controls: tuple[Control, ...]
    components: list
    files: tuple[str, ...]  # their names
    pinged: tuple[int, ...]
    step: int  # at which it came to look like this

    @property
    def is_question(self):
        return self.viewer is not None and "?" in self.text

    def control(self, label):
        return next((each for each in self.controls if each.label == label), None)

    def doing(self, *action):
        """List the controls whose action begins with these words."""
        words = list(map(str, action))
        return [each for each in self.controls if each.action[: len(words)] == words]

    def find(self, pattern):
        return re.search(pattern, self.text, re.MULTILINE)


def words_of(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.get("title"), embed.get("description")]
    parts += [each.get("description") for each in message.attachments]
    return "\n".join(filter(None, parts))


def controls_of(message):
    items = (item for row in message.components for item in row["components"])
    usable = (item for item in items if "custom_id" in item and not item.get("disabled"))
    return tuple(control for item in usable for control in _controls(item))


def _controls(item):
    custom_id = item["custom_id"]
    match ComponentType(item["type"]):
        case ComponentType.button:
            is_red = item["style"] == ButtonStyle.danger.value
            yield Control(item.get("label", ""), custom_id, is_red=is_red)
        case ComponentType.user_select:
            yield Control(item.get("placeholder", ""), custom_id, picks_person=True)
        case ComponentType.select:
            for each in item["options"]:
                is_chosen = each.get("default", False)
                yield Control(each["label"], custom_id, each["value"], is_chosen=is_chosen)
