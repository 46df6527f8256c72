import shutil
from functools import partial
from pathlib import Path

import pytest
from simcord.backend import serializers

from tests.members import Member
from tests.released.files import FOLDER, MESSAGES, SAVED_AT
from tests.simulated import new_bot
from tests.standin.stored import migrate

EPHEMERAL = 64


def row(action, values=None):
    if values is None:
        item = {"type": 2, "style": 2, "label": "Old", "custom_id": action}
    elif values:
        options = [{"label": value, "value": value} for value in values]
        item = {"type": 3, "custom_id": action, "options": options}
    else:
        item = {"type": 8, "custom_id": action, "min_values": 0}
    return [{"type": 1, "components": [item]}]


class Upgraded:
    """The club of the released database. SimCord gives the same ids in the same order."""

    def __init__(self, club):
        self.club, self._hands = club, {}
        self.people = {each.actor.name: each for each in (club.ana, club.ben, club.cy, club.di)}
        self.people["Mod"] = club.mod
        club.number_from(13)
        self.people |= {name: club.member(name) for name in ("Flo", "Gus", "Hal", "Zed")}
        for user in map(club.env.create_user, ("Eve", "Sam")):
            self.people[user.name] = Member(club, user, user.dm_channel)

    def put_up(self, channel_id, viewer, components, message_id=None):
        backend = self.club.env.backend
        owner = viewer and {"user": serializers.user_payload(backend.get_user(viewer))}
        message = backend.prepare_message(
            channel_id,
            backend.bot_user.id,
            "From before the upgrade",
            components=components,
            flags=EPHEMERAL if viewer else 0,
            interaction_metadata=owner and owner | {"id": "1", "type": 2},
        )
        message.id = message_id or message.id
        return backend.commit_message(message, broadcast=False).id

    def offer(self, name, action):
        """The newest message that had this id for this person, as their screen still shows it."""
        member = self.people[name]
        for old in reversed(MESSAGES):
            menu = next((key for key, values in old["menus"].items() if action in values), None)
            offered = menu or action in (*old["buttons"].values(), *old["menus"])
            if offered and old["viewer"] in (None, member.id):
                values = [action] if menu else old["menus"].get(action)
                components = row(menu or action, values)
                return self._seen(member, old["viewer"], components, old["id"]), menu
        raise AssertionError(f"{name} never had {action}")

    async def press(self, name, action):
        message, menu = self.offer(name, action)
        member = self.people[name]
        return await (member.pick(message, action) if menu else member.tap(message, "Old"))

    async def press_like(self, name, action):
        """An id that the release would have sent next. Returns the labels in the answer."""
        member = self.people[name]
        if name not in self._hands:
            self._hands[name] = self._seen(member, member.id, [])
        hand = self._hands[name]
        stored = partial(self.club.env.backend.get_message, hand.channel.id, hand.id)
        stored().components = row(action)
        await member.actor.click(hand, label="Old")
        return {item.get("label") for each in stored().components for item in each["components"]}

    def _seen(self, member, viewer, components, message_id=None):
        message_id = self.put_up(member.channel.id, viewer, components, message_id)
        return next(each for each in member.sees() if each.id == message_id)


@pytest.fixture(scope="session")
def upgraded_file(tmp_path_factory):
    """The released club.db, upgraded once for all the tests that take a copy."""
    path = Path(shutil.copy(FOLDER / "club.db", tmp_path_factory.mktemp("upgraded")))
    migrate(path)
    return path


@pytest.fixture
async def old(club, upgraded_file):
    upgraded = Upgraded(club)
    await club.wait(SAVED_AT)
    await club.bot.close()
    shutil.copy(upgraded_file, club.database)
    for message in MESSAGES:
        if not message["viewer"]:
            upgraded.put_up(message["channel"], None, [], message["id"])
    await club.env.restart_bot(new_bot(club.database, club.dealer))
    return upgraded
