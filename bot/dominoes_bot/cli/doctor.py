"""`doctor`: whatever would keep the bot from working, found before it matters."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Any

import typer

from dominoes_bot.cli.output import existing_store, load_settings, run_async

if TYPE_CHECKING:
    from dominoes_bot.settings import Settings
    from dominoes_bot.store import Store
    from dominoes_bot.store.db import Database

Finding = tuple[str, str]  # the verdict (ok, warn or FAIL), and what it is about

BACKUP_OVERDUE = timedelta(days=3)

# Discord's keys for the two ways in which an app is installed.
_GUILD_INSTALL = "0"
_USER_INSTALL = "1"


def doctor() -> None:
    """Check the settings, the database, the token and the application's install settings."""
    verdicts = set()
    for verdict, about in _findings(load_settings()):
        typer.echo(f"{verdict:6}{about}")
        verdicts.add(verdict)
    raise typer.Exit(1 if "FAIL" in verdicts else 0)


def _findings(settings: "Settings") -> Iterator[Finding]:
    from dominoes_bot.hosting import portal
    from dominoes_bot.store import StoreError, sqlite

    yield "ok", "settings"
    try:
        yield run_async(_check_database(settings))
    except StoreError as error:
        yield "FAIL", f"database: {error}"
    try:
        application = run_async(portal.application(settings))
    except portal.CannotConnect as error:
        yield "FAIL", f"token: {error}"
    else:
        yield "ok", f"token: accepted, for {application['name']}"
        problems = list(_install_problems(application))
        for verdict, problem in problems or [("ok", "as they should be")]:
            yield verdict, f"install settings: {problem}"
    yield from _backup_problems(settings)
    if not settings.database_url and sqlite.risks_corruption():
        yield "warn", f"SQLite {sqlite.version()} takes one process; for several it needs 3.51.3"
    if not (settings.privacy_url and settings.support_url):
        yield "warn", "Discord's terms ask for DOMINOES_PRIVACY_URL and DOMINOES_SUPPORT_URL"


def _install_problems(application: dict[str, Any]) -> Iterator[Finding]:
    from discord import Permissions

    from dominoes_bot.tables.rights import PERMISSIONS

    if application.get("interactions_endpoint_url"):
        yield "FAIL", "clear the Interactions Endpoint URL, or no click will reach the bot"
    if application.get("bot_require_code_grant"):
        yield "FAIL", "turn off Requires OAuth2 Code Grant, or no invite link will work"
    installs = application.get("integration_types_config") or {}
    if _USER_INSTALL not in installs:
        yield "warn", "turn on User Install, or friends cannot play in their own DMs"
    install_params = (installs.get(_GUILD_INSTALL) or {}).get("oauth2_install_params") or {}
    rights = Permissions(int(install_params.get("permissions", 0)))
    if _GUILD_INSTALL not in installs:
        yield "FAIL", "turn on Guild Install, or no server can add the bot"
    elif "bot" not in install_params.get("scopes", ()):
        yield "warn", "add the bot scope to Guild Install, or Add App leaves the bot out"
    elif missing := [name for key, name in PERMISSIONS.items() if not getattr(rights, key)]:
        yield "warn", f"Guild Install should also ask for {', '.join(missing)}"


def _backup_problems(settings: "Settings") -> Iterator[Finding]:
    from dominoes_bot.hosting import backups, copies
    from dominoes_bot.store import StoreError, files

    if settings.backups:
        try:
            # A folder that is not there yet is judged by the one that it will be made in.
            files.check_can_write_beside(copies.automatic_folder(settings.home) / "backup")
        except StoreError:
            yield (
                "FAIL",
                f"backups: none can be written in {copies.automatic_folder(settings.home)}",
            )
        automatic = copies.automatic(settings.home)
        if automatic and (age := copies.age(automatic[-1])) > BACKUP_OVERDUE:
            yield "warn", f"backups: the bot has made none for {age.days} days; its log says why"
    if latest := copies.latest(settings.home):
        try:
            run_async(backups.check(latest))
        except StoreError:
            yield "warn", f"backups: {latest} would not restore; make another with `backup`"
        else:
            yield "ok", f"backups: {latest} would restore"
    for copy in copies.by_hand(settings.home):
        if copies.age(copy) > copies.KEPT_FOR:
            yield "warn", f"backups: {copy} may name people who have used Forget me; delete it"


async def _check_database(settings: "Settings") -> Finding:
    from dominoes_bot.hosting import one_database, portal
    from dominoes_bot.store import database_at

    database = database_at(settings.place)
    try:
        await one_database.require_right_one(database, partial(portal.has_served, settings))
        await database.check_can_write()
        return "ok", f"database: {database.name} {await _examine(database, settings)}"
    except portal.CannotConnect:
        await database.check_can_write()
        return "warn", f"database: {database.name} has never served, so only a first run takes it"
    finally:
        await database.close()


async def _examine(database: "Database", settings: "Settings") -> str:
    """Check the database thoroughly, and describe it. Raise `StoreError` for any fault."""
    from dominoes_bot.hosting import backups
    from dominoes_bot.store import files
    from dominoes_bot.store.errors import Damaged

    version = await database.version()
    if not version:
        return "will be set up on the first run"
    needs_upgrade = version < len(files.migrations())
    if needs_upgrade:
        await backups.rehearse(database, settings.home)
        return f"is sound, and will be upgraded from version {version} on the next run"
    await database.check()
    async with existing_store(settings.place) as store:
        if fault := await store.upkeep.unreadable(store.tables):
            raise Damaged(database.name, fault)
        await _try_writing(store)
    return f"is sound, at version {version}"


async def _try_writing(store: "Store") -> None:
    """Make a trial write, unless a running bot must be the file's only writer."""
    from dominoes_bot.store.errors import NotAlone

    with suppress(NotAlone), store.database.as_writer():
        await store.upkeep.try_writing()
