"""A night in the real process, killed at its most awkward moments."""

import asyncio
import json
import sqlite3
from contextlib import closing

from tests.standin.night import Knockout
from tests.standin.world import PATIENCE

MOMENTS = [
    lambda call: "Forfeit" in str(call.body),  # a table is stored, and not yet posted
    lambda call: "declined" in str(call.body),  # a match is over, and the night has yet to hear
    lambda call: "1 match to finish" in str(call.body),  # the night has heard, and not yet shown it
    lambda call: "champion" in str(call.body),
]


async def test_no_table_is_opened_twice_and_no_result_is_lost(discord, bot):
    night = Knockout(discord)
    await bot.start()
    traps = list(map(discord.hold, MOMENTS))
    await night.start(entrants=6)
    playing = asyncio.create_task(night.play())
    for trap in traps:
        await trap.sprung()
        await bot.kill()
        trap.fail()
        await bot.start()
    await asyncio.wait_for(playing, PATIENCE)

    with closing(sqlite3.connect(bot.database)) as db:
        losers = db.execute(
            "SELECT player_id FROM tables JOIN seats ON table_id = id AND seat = gave_up"
        )
        assert len(set(losers)) == db.execute("SELECT count(*) FROM tables").fetchone()[0] == 5
        rounds = json.loads(db.execute("SELECT state FROM nights").fetchone()[0])["rounds"]
    assert [each["how"] for fixtures in rounds for each in fixtures].count("forfeit") == 5
    (card,) = night.cards
    assert len(night.lost) == 5 and not any(name in card for name in night.lost)
