"""How long a hint and the expert's reply take, beside six busy programs a core."""

import asyncio
import os
import subprocess
import sys
import time
from contextlib import ExitStack

import typer

from benchmarks.measure import LATENCY, scratch, spread
from tests.standin.bot import Bot
from tests.standin.party import NEXT_HAND, Party, moves
from tests.standin.server import StandIn

PROGRAMS_A_CORE = 6


async def measure(game: str, turns: int) -> None:
    hints = []
    replies = []
    with scratch() as folder, ExitStack() as programs:
        async with StandIn(LATENCY) as discord, Bot(discord, folder) as bot:
            party = Party(discord, level="expert")
            (user,) = party.users
            await bot.start()
            await party.sit_down(game=game, target=500)
            for _ in range(PROGRAMS_A_CORE * os.cpu_count()):
                program = subprocess.Popen([sys.executable, "-c", "while True: pass"])
                programs.callback(program.kill)

            while len(replies) < turns:
                await party.channel.until(party.on_turn)
                hand = party.hands[user]
                for _question_and_answer in range(2):
                    if "Hint" in hand.enabled:
                        began = time.monotonic()
                        await party.click(hand, user, "Hint")
                        if "Hint" not in hand.enabled:
                            hints.append(time.monotonic() - began)
                if "Back" in hand.enabled:
                    await party.click(hand, user, "Back")
                began = time.monotonic()
                if await party.move():
                    await party.channel.until(party.on_turn)
                    if NEXT_HAND not in moves(hand):
                        replies.append(time.monotonic() - began)
    print(f"Hints: {spread(hints)}\nFrom a move to the next turn: {spread(replies)}")


def main(game: str = "all-fives", turns: int = 20) -> None:
    asyncio.run(measure(game, turns))


if __name__ == "__main__":
    typer.run(main)
