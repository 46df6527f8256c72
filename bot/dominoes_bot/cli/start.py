"""The commands that start the bot: `run` on Discord, and `demo` in a browser."""

import logging
import signal
import sys
import threading
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

import typer

from dominoes_bot.cli.output import (
    NEEDS_A_PERSON,
    explaining_the_store,
    fail,
    failing_on,
    read_settings,
    run_async,
)

if TYPE_CHECKING:
    from dominoes_bot.settings import Settings


LONGEST_PAUSE = 120  # seconds, which keeps a crash loop under Discord's 1,000 connections a day


def run(
    stay: Annotated[
        bool, typer.Option("--stay", help="Wait out any trouble instead of exiting, as in Docker.")
    ] = False,
) -> None:
    """Connect to Discord with DISCORD_TOKEN and serve games until stopped."""
    if stay:
        _stay()
    else:
        serve_with(read_settings())


def _stay() -> None:
    """Serve, and wait out failures here instead of exiting.

    A supervisor that restarts on every exit would retry a rejected token in a loop.
    """
    pause = 2
    while True:
        try:
            serve_with(read_settings())
        except typer.Exit as ended:
            needs_a_person = ended.exit_code == NEEDS_A_PERSON
        except Exception:
            logging.getLogger(__name__).exception("The bot failed")
            needs_a_person = False
        else:
            return
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        if needs_a_person:
            typer.echo("I will try again once that is put right and I am restarted.", err=True)
            threading.Event().wait()  # until a signal ends the process
        typer.echo(f"I will try again in {pause} s.", err=True)
        threading.Event().wait(pause)
        pause = min(2 * pause, LONGEST_PAUSE)


def serve_with(settings: "Settings") -> None:
    from dominoes_bot.hosting.portal import CannotConnect, Rejected
    from dominoes_bot.hosting.serving import serve
    from dominoes_bot.store.errors import InUse

    _set_up_logging(logging.INFO)
    with (
        explaining_the_store(),
        failing_on(InUse, CannotConnect),  # which may pass, so a supervisor should try again
        failing_on(Rejected, status=NEEDS_A_PERSON),
        suppress(KeyboardInterrupt),
    ):
        run_async(serve(settings))


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="Loopback port; 0 for any.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
    language: Annotated[str, typer.Option(help="The players', such as es or pt_BR.")] = "en",
) -> None:
    """Play the real bot on a simulated Discord in your browser. Needs no token."""
    if not (find_spec("simcord") and find_spec("markdown_it") and find_spec("av")):
        fail("the demo is an extra: install dominoes-bot again as dominoes-bot[demo]")
    from dominoes_bot.demo import DemoFailed, serve
    from dominoes_bot.store import StoreError

    _set_up_logging(logging.WARNING)
    with failing_on(StoreError, DemoFailed), suppress(KeyboardInterrupt):
        run_async(serve(port, browser, language))


def _set_up_logging(level: int) -> None:
    # There is no debug level on offer: at it, discord.py logs whole messages, hands included.
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("discord").setLevel(logging.WARNING)
    logging.getLogger("discord.client").setLevel(logging.ERROR)  # it warns that there is no voice
