"""Commands that start War, Castle Rock, Concentration or the math games."""

from datetime import UTC, datetime

from discord import app_commands
from discord.app_commands import Range

from dominoes_bot.chat import opening
from dominoes_bot.chat.commands import options
from dominoes_bot.chat.reply import Reply
from dominoes_bot.model.table import DEFAULT_LEVEL, Seat, Setup
from dominoes_bot.tables import seating
from dominoes_bot.views.games.concentration import PAIRING_NAMES
from dominoes_bot.views.games.flash_cards import OPERATION_NAMES
from dominoes_bot.views.language import N_

_FRIENDS = {"friends": N_("Friends")}
_COMPUTERS = {
    "easy": N_("An easy computer"),
    "medium": N_("A medium computer"),
    "hard": N_("A hard computer"),
    "expert": N_("An expert computer"),
}
_DEALS = {"winnable": N_("Winnable"), "daily": N_("Daily"), "random": N_("Random")}
_MODES = {"practice": N_("Practice"), "stopwatch": N_("Stopwatch"), "race": N_("Race friends")}


@options.command(description="Turn up tiles and take tricks: all luck, for two to eight")
@app_commands.describe(
    against="Who to play (default: the computer)",
    players="Seats at the table",
    sets="How many sets of tiles (default: one)",
    short="Stop after 30 tricks",
)
@app_commands.choices(against=options.choices({"computer": N_("The computer")} | _FRIENDS))
async def war(
    reply: Reply,
    against: str = "computer",
    players: Range[int, 2, 8] | None = None,
    sets: Range[int, 1, 3] = 1,
    short: bool = False,
) -> None:
    # No clock: anyone seated can turn the tiles, so nobody can hold the others up.
    setup = Setup("war", {"sets": sets, "short": short})
    if against in _FRIENDS:
        others = [Seat()] * (players - 1) if players else seating.free_seats(setup)
    else:
        others = [Seat(level=DEFAULT_LEVEL)] * ((players or 2) - 1)
    await opening.start(reply, setup, others)


@options.command(name="castle-rock", description="Solitaire: clear a row of all 28 tiles")
@app_commands.describe(deal="Which deal (default: one that can be won)")
@app_commands.choices(deal=options.choices(_DEALS))
async def castle_rock(reply: Reply, deal: str = "winnable") -> None:
    today = datetime.fromtimestamp(reply.bot.now(), UTC).date().isoformat()
    asked = {"daily": today} if deal == "daily" else {"winnable": deal == "winnable"}
    await opening.start(reply, Setup("castle-rock", asked), [])


@options.command(description="Find the pairs among face-down tiles, alone or in turns")
@app_commands.describe(
    against="Who to play (default: nobody)", pairing="What makes a pair (default: equal totals)"
)
@app_commands.choices(
    against=options.choices(_FRIENDS | _COMPUTERS), pairing=options.choices(PAIRING_NAMES)
)
async def concentration(reply: Reply, against: str | None = None, pairing: str = "equal") -> None:
    setup = opening.server_settings(reply).setup("concentration", pairing=pairing)
    computers = [Seat(level=against)] if against in _COMPUTERS else []
    await opening.start(
        reply, setup, seating.free_seats(setup) if against in _FRIENDS else computers
    )


@options.command(description="Tiles as flash cards: add, subtract or multiply")
@app_commands.describe(
    operation="What to practise (default: addition)",
    mode="At your own pace, against the stopwatch, or as a race",
    tiles="Tiles on each card (default: one)",
    cards="Cards in the set (default: ten)",
    equations="Write the whole equation",
)
@app_commands.choices(operation=options.choices(OPERATION_NAMES), mode=options.choices(_MODES))
async def math(
    reply: Reply,
    operation: str = "add",
    mode: str = "practice",
    tiles: Range[int, 1, 3] = 1,
    cards: Range[int, 3, 28] = 10,
    equations: bool = False,
) -> None:
    setup = opening.server_settings(reply).setup(
        "math",
        operation=operation,
        tiles=min(tiles, 2) if operation == "multiply" else tiles,  # three are never multiplied
        cards=cards,
        whole_equation=equations,
        stopwatch=mode == "stopwatch",
    )
    await opening.start(reply, setup, seating.free_seats(setup) if mode == "race" else [])


COMMANDS: options.Commands = (war, castle_rock, concentration, math)
