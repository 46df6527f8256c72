"""`doctor`: whatever would keep the bot from working, found before it matters."""

import asyncio
import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import typer

from dominoes_bot.cli.output import existing_store, load_settings

if TYPE_CHECKING:
    from dominoes_bot.settings import Settings


def doctor() -> None:
    """Check the settings, the database, the token and the application's install settings."""
    from dominoes_bot.serving import CannotConnect, ask_portal
    from dominoes_bot.store import StoreError, sqlite

    settings, verdicts = load_settings(), []

    def say(verdict: str, about: str) -> None:
        verdicts.append(verdict)
        typer.echo(f"{verdict:6}{about}")

    say("ok", "settings")
    try:
        check = _check_server if settings.database_url else _check_file
        say("ok", f"database: {asyncio.run(check(settings))}")
    except StoreError as error:
        say("FAIL", f"database: {error}")
    try:
        application = asyncio.run(ask_portal(settings))
    except CannotConnect as error:
        say("FAIL", f"token: {error}")
    else:
        say("ok", f"token: accepted, for {application['name']}")
        for verdict, problem in [*_install_problems(application)] or [("ok", "as they should be")]:
            say(verdict, f"install settings: {problem}")
    if not settings.database_url and sqlite.risks_corruption():
        say(
            "warn", f"SQLite {sqlite.VERSION} is safe for one process, but for several needs 3.51.3"
        )
    if not (settings.privacy_url and settings.support_url):
        say("warn", "Discord's terms ask for DOMINOES_PRIVACY_URL and DOMINOES_SUPPORT_URL")
    raise typer.Exit(int("FAIL" in verdicts))


def _install_problems(application: dict[str, Any]) -> Iterator[tuple[str, str]]:
    from discord import Permissions

    from dominoes_bot.views.notices import PERMISSIONS

    if application.get("interactions_endpoint_url"):
        yield "FAIL", "clear the Interactions Endpoint URL, or no click will reach the bot"
    if application.get("bot_require_code_grant"):
        yield "FAIL", "turn off Requires OAuth2 Code Grant, or no invite link will work"
    installs = application.get("integration_types_config") or {}
    if "1" not in installs:
        yield "warn", "turn on User Install, or friends cannot play in their own DMs"
    asked = (installs.get("0") or {}).get("oauth2_install_params") or {}
    rights = Permissions(int(asked.get("permissions", 0)))
    if "0" not in installs:
        yield "FAIL", "turn on Guild Install, or no server can add the bot"
    elif "bot" not in asked.get("scopes", ()):
        yield "warn", "add the bot scope to Guild Install, or Add App leaves the bot out"
    elif missing := [name for key, name in PERMISSIONS.items() if not getattr(rights, key)]:
        yield "warn", f"Guild Install should also ask for {', '.join(missing)}"


async def _check_server(settings: "Settings") -> str:
    from dominoes_bot.games import KINDS
    from dominoes_bot.store import Store, files

    database = Store(settings.place, KINDS).database
    try:
        version = await database.version()
    finally:
        await database.close()
    if version < len(files.migrations()):
        return f"{database.name} will be {'upgraded' if version else 'set up'} on the next run"
    return await _check_tables(settings.place, database.name, version)


async def _check_file(settings: "Settings") -> str:
    from dominoes_bot.store import StoreError, files

    path = settings.database.absolute()
    nearest = next(place for place in (path, *path.parents) if place.exists())
    if not os.access(nearest, os.W_OK) or (nearest != path and not nearest.is_dir()):
        raise StoreError(f"{path} cannot be written")
    if nearest != path:
        return f"{path} will be created on the first run"
    async with files.existing(path) as db:
        if faults := await files.damage(db):
            raise StoreError(f"{path} is damaged ({faults[0]}); restore a backup")
        version = await files.version(db)
        if version < len(files.migrations()):  # the file itself is left as it is
            with TemporaryDirectory() as folder:
                await files.back_up(db, copy := Path(folder) / "copy.db")
                return await _check_tables(copy, str(path), version)
    return await _check_tables(path, str(path), version)


async def _check_tables(place: Path | str, name: str, version: int) -> str:
    from dominoes_bot.store import StoreError

    async with existing_store(place) as store:
        if damaged := await store.tables.damaged():
            raise StoreError(f"{name} has damaged tables: {', '.join(map(str, damaged))}")
    return f"{name} is sound, at version {version}"
