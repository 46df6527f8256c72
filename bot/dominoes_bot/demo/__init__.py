"""The real bot on SimCord's imitation of Discord, in a browser on this machine."""

import asyncio
import signal
import webbrowser
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import discord
import simcord

from dominoes_bot.app import Bot
from dominoes_bot.chat.transport.clock import now
from dominoes_bot.chat.transport.payloads import Message
from dominoes_bot.chat.views.door import welcome
from dominoes_bot.demo import commands, page, past
from dominoes_bot.demo.faces import FACES
from dominoes_bot.model.seat import Person
from dominoes_bot.model.venue import Venue
from dominoes_bot.settings import Settings
from dominoes_bot.ui.language import LANGUAGES, Reader, _, language_for, reading

MODERATOR = "Ana"
PATIENCE = 60  # seconds for which the simulator waits for an answer
AVATARS = "https://cdn.simcord.invalid/avatars"  # where the preview looks for people's pictures


class DemoFailed(Exception):
    """The demo cannot start, and this error's message says why."""


class DemoBot(Bot):
    preview: simcord.Preview | None = None
    locale = discord.Locale.american_english
    english_names: dict[str, str]  # of the commands and their options, by their translations

    async def setup_hook(self) -> None:
        # Commands reach the tree without passing through `on_interaction`.
        self.tree.interaction_check = self._prepare  # type: ignore[method-assign]
        await super().setup_hook()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._prepare(interaction)
        await super().on_interaction(interaction)

    async def create_dm(self, user: discord.abc.Snowflake) -> discord.DMChannel:
        """The page shows one channel, so whoever searches online is told why they see no DM."""
        assert self.preview
        text = _("Online games are played in DMs, which this demo cannot show.")
        await self.get_partial_messageable(self.preview.channel.id).send(text)
        return await super().create_dm(user)

    async def _prepare(self, interaction: discord.Interaction) -> bool:
        if self.preview:
            # The preview works out times such as "5 minutes ago" from this clock.
            self.preview.capture_time = datetime.now(UTC)
        interaction.locale = self.locale  # SimCord's people all read English
        if interaction.type is discord.InteractionType.application_command:
            typed = cast(commands.Payload, interaction.data)
            commands.translate_back(typed, self.english_names)
            typed["id"] = "0"  # so that help names the commands: a mention would show in English
        return True


async def serve(port: int, browser: bool, language: str) -> None:
    if language not in LANGUAGES:
        raise DemoFailed(f"--language is one of {', '.join(LANGUAGES)}, not {language!r}")
    with TemporaryDirectory(prefix="dominoes-demo-") as folder, reading(Reader(language)):
        # Validating would read the operator's own settings, so these are not validated.
        settings = Settings.model_construct(database=Path(folder) / "demo.db", tile_emojis=False)
        # A timer that fires between clicks can freeze the preview, so there are no clocks.
        bot = DemoBot(settings, clocks=False)
        bot.locale = next(each for each in discord.Locale if language_for(each.value) == language)
        page.amend(Path(folder))
        try:
            async with simcord.run(bot, shard_count=1, settle_timeout=PATIENCE) as env:
                await _show(env, bot, port, browser)
        finally:
            await bot.close()


async def _show(env: simcord.Env, bot: DemoBot, port: int, browser: bool) -> None:
    # The simulator's date follows the real one, for stopwatches and the like. No timer runs.
    env.backend.clock.now = lambda: datetime.now(UTC)  # type: ignore[method-assign]
    # SimCord holds timers back during a search, so a slow answer cannot be deferred in time.
    iso_after = env.backend.iso_after
    env.backend.iso_after = lambda seconds: iso_after(max(seconds, PATIENCE))  # type: ignore[method-assign]

    assert bot.user
    await bot.user.edit(username=_("Dominoes"))
    server = env.create_guild(_("Domino Club"))
    # The preview shows one channel, so a night's tables must stay in it.
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    channel = server.create_text_channel(
        _("Dominoes").lower(),
        topic=_("A simulated Discord, with the clocks off. Ana moderates."),
        overwrites={server.default_role: no_threads},
    )
    moderators = server.create_role("Moderator", permissions=discord.Permissions(manage_guild=True))
    members = [
        server.add_member(env.create_user(name), roles=[moderators] if name == MODERATOR else [])
        for name in FACES
    ]
    pictures = {member.id: FACES[member.name].png() for member in members}
    assets = _avatars(env, pictures | {bot.user.id: page.ICON})
    await env.settle()

    bot.english_names = {}
    for command in env.backend.commands[None].values():
        bot.english_names |= commands.translate(command, bot.locale.value)

    language = language_for(bot.locale.value)
    people = [Person(member.id, member.name, member.name) for member in members]
    await past.make(bot.store, Venue(server.id, channel.id, language), people, now())
    _ana, ben, carla, _dev = members
    await ben.send(channel, _("Good game last night, Ana."))
    await carla.send(channel, _("Who's playing tonight?"))
    await bot.get_partial_messageable(channel.id).send(**Message(welcome(None), {}).as_new)
    preview = env.preview(
        channel,
        viewers=members,
        layout="channel",
        locale=bot.locale.value,
        assets=assets,
        port=port or None,
    )
    bot.preview = preview
    try:
        async with preview:
            print(f"The demo is at {preview.url}\nPress Ctrl-C to stop.", flush=True)
            if browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            closed = asyncio.create_task(preview.wait_closed())
            with suppress(NotImplementedError):  # Windows has no SIGTERM to handle
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
            with suppress(asyncio.CancelledError):
                await closed
    except (OSError, simcord.SetupError) as error:
        raise DemoFailed(f"The demo cannot start: {error}") from None


def _avatars(env: simcord.Env, pictures: dict[int, bytes]) -> dict[str, tuple[str, bytes]]:
    """Give each of these users a picture. Returns the files, as the preview takes them."""
    for user_id in pictures:
        env.backend.get_user(user_id).avatar = "face"
    return {f"{AVATARS}/{user_id}/face.png": ("face.png", png) for user_id, png in pictures.items()}
