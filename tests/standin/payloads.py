"""The JSON that Discord sends, with the fields that discord.py reads."""

from datetime import UTC, datetime

from tests.standin.world import DM, EPHEMERAL, GROUP_DM, THREAD, Channel, Interaction, Json, Message

APPLICATION_ID = 900_000_000_000_000_001
BOT_PERMISSIONS = "309237697536"  # as the invite link asks, less events
CHAT_PERMISSIONS = str(1 << 14 | 1 << 15)  # Embed Links and Attach Files
_LONG_AGO = "2024-01-01T00:00:00+00:00"


def user(user_id: int) -> Json:
    return {
        "id": str(user_id),
        "username": f"player{user_id % 100_000}",
        "global_name": None,
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == APPLICATION_ID,
    }


def member(user_id: int) -> Json:
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": _LONG_AGO,
        "flags": 0,
        "permissions": BOT_PERMISSIONS,
    }


def application(installs: str) -> Json:
    return {
        "id": str(APPLICATION_ID),
        "name": "Dominoes",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": 0,
        "integration_types_config": {each: {} for each in installs},
    }


def channel(place: Channel) -> Json:
    about = {"id": str(place.id), "type": place.type, "name": "dominoes", "position": 0}
    if place.type in (DM, GROUP_DM):
        return about | {
            "recipients": [user(place.recipient)] if place.recipient else [],
            "owner_id": "1",
        }
    if place.type == THREAD:
        state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _LONG_AGO}
        counts = {"message_count": 0, "member_count": 1}
        parents = {"guild_id": str(place.server_id), "parent_id": str(place.parent_id)}
        return about | counts | parents | {"owner_id": "1", "thread_metadata": state}
    return about


def server(server_id: int, channels: list[Channel]) -> Json:
    return {
        "id": str(server_id),
        "name": "Club",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 50,
        "preferred_locale": "en-US",
        "roles": [{"id": str(server_id), "name": "@everyone", "permissions": BOT_PERMISSIONS}],
        "members": [member(APPLICATION_ID)],
        "channels": list(map(channel, channels)),
    }


def _attachment(sent: Json) -> Json:
    url = f"http://127.0.0.1/{sent['filename']}"
    return sent | {"size": 15_000, "url": url, "proxy_url": url}


def message(sent: Message) -> Json:
    return {
        "id": str(sent.id),
        "channel_id": str(sent.channel.id),
        "type": 0,
        "author": user(APPLICATION_ID),
        "timestamp": _LONG_AGO,
        "edited_timestamp": datetime.fromtimestamp(sent.written, UTC).isoformat(),
        "flags": EPHEMERAL if sent.viewer else 0,
        "content": sent.content,
        "embeds": sent.embeds,
        "components": sent.components,
        "mentions": [],
        "mention_roles": [],
        # Discord leaves out the files that an embed shows.
        "attachments": [] if sent.embeds else list(map(_attachment, sent.attachments)),
    }


def interaction(event: Interaction, data: Json) -> Json:
    payload = {
        "id": str(event.id),
        "application_id": str(APPLICATION_ID),
        "type": 5 if "components" in data else 3 if event.clicked else 2,
        "token": event.token,
        "version": 1,
        "data": data,
        "guild_id": str(event.channel.server_id),
        "channel_id": str(event.channel.id),
        "channel": channel(event.channel),
        "member": member(event.user),
        "app_permissions": BOT_PERMISSIONS,
        "locale": "en-US",
        "guild_locale": "en-US",
        "context": 0,
        "authorizing_integration_owners": {"0": str(event.channel.server_id)},
        "attachment_size_limit": 10 << 20,
    }
    if event.channel.tokens_only and not event.channel.commands_only:
        payload["authorizing_integration_owners"] = {"1": str(event.installer)}
        payload["app_permissions"] = CHAT_PERMISSIONS
    if event.channel.unnamed:
        del payload["channel"]
    if event.channel.type in (DM, GROUP_DM):
        del payload["guild_id"], payload["guild_locale"]
        context = 1 if event.channel.recipient else 2
        payload |= {"context": context, "user": payload.pop("member")["user"]}
        data.get("resolved", {}).pop("members", None)
    return payload | {"message": message(event.clicked)} if event.clicked else payload


def command(name: str, opponent: int | None = None, **options: str | int) -> Json:
    """The data of `/dominoes name`."""
    given = [
        {"name": key, "type": {str: 3, int: 4, bool: 5}[type(value)], "value": value}
        for key, value in options.items()
    ]
    resolved = {}
    if opponent:
        given.append({"name": "opponent", "type": 6, "value": str(opponent)})
        resolved = {"users": {opponent: user(opponent)}, "members": {opponent: member(opponent)}}
    return {
        "id": "1",
        "type": 1,
        "name": "dominoes",
        "options": [{"type": 1, "name": name, "options": given}],
        "resolved": resolved,
    }


def callback(event: Interaction) -> Json:
    about: Json = {"id": str(event.id), "type": 3 if event.clicked else 2}
    resource: Json = {"type": event.response}
    if original := event.original:
        about["response_message_id"] = str(original.id)
        about["response_message_loading"] = original.loading
        about["response_message_ephemeral"] = bool(original.viewer)
        if event.response in (4, 7):
            resource["message"] = message(original)
    return {"interaction": about, "resource": resource}
