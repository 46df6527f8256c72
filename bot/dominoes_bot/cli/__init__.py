"""The `dominoes-bot` command. Search workers import this too, so heavy imports wait until used."""

from importlib.metadata import version as installed
from typing import Annotated

import typer

from dominoes_bot.cli.arena import arena
from dominoes_bot.cli.hint import hint
from dominoes_bot.cli.output import load_settings
from dominoes_bot.cli.records import export, replay
from dominoes_bot.cli.start import demo, run
from dominoes_bot.cli.upkeep import backup, doctor, recount

# Without locals, because a traceback would print the token.
app = typer.Typer(add_completion=False, pretty_exceptions_show_locals=False)
for command in (run, demo, export, replay, hint, arena, backup, doctor, recount):
    app.command()(command)


@app.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Dominoes for Discord. With no command: run if DISCORD_TOKEN is set, otherwise demo."""
    if version:
        typer.echo(installed("dominoes-bot"))
        raise typer.Exit
    if context.invoked_subcommand:
        return
    if load_settings().token:
        run()
    else:
        typer.echo("DISCORD_TOKEN is not set, so this is the demo. The README says how to go live.")
        demo()
