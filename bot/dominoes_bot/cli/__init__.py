"""The `dominoes-bot` command. Search workers import this too, so heavy imports wait until used."""

import sys
from importlib.metadata import version as installed
from io import TextIOWrapper
from typing import Annotated

import typer

from dominoes_bot.cli.arena import arena
from dominoes_bot.cli.doctor import doctor
from dominoes_bot.cli.hint import hint
from dominoes_bot.cli.output import read_settings
from dominoes_bot.cli.records import export, replay
from dominoes_bot.cli.review import review
from dominoes_bot.cli.start import demo, run, serve_with
from dominoes_bot.cli.upkeep import backup, copy, init, recount, restore, shut_out, status

# Without locals, because a traceback would print the token.
app = typer.Typer(add_completion=False, pretty_exceptions_show_locals=False)
for panel, commands in {
    "Hosting": (run, status, doctor, backup, restore, init, copy, recount, shut_out),
    "Trying it": (demo,),
    "Match records and the computer": (export, replay, hint, review, arena),
}.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)


@app.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Dominoes for Discord.

    To host it, put DISCORD_TOKEN=your-token in a file named .env.
    Then run `dominoes-bot`, and open the link that it prints.
    With no token, it opens a demo.
    """
    if isinstance(sys.stdout, TextIOWrapper):  # a name may be in letters that the console lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    if version:
        typer.echo(installed("dominoes-bot"))
        raise typer.Exit
    if context.invoked_subcommand:
        return
    from dominoes_bot.settings import no_token

    if (settings := read_settings()).token:
        serve_with(settings)
    else:
        typer.echo(f"{no_token()} So this is the demo; `dominoes-bot --help` says how to go live.")
        demo()
