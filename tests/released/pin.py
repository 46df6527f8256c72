"""Keep what this version stores and offers, for later ones to be held to.

pytest tests/released/pin.py
"""

import json
import shutil
from importlib.metadata import version
from pathlib import Path

from dominoes_bot.games import KINDS, RANKED
from dominoes_bot.hosting import backups
from dominoes_engine import catalogue
from tests.features.online import strangers
from tests.members import moves
from tests.released.files import standing
from tests.released.surface import surface


async def test_pin(club):
    await club.shuffle_for_real()
    for game in RANKED:
        await club.ana.slash("vs-bot", game=game, level="easy", hands=1)
        await club.play_out(club.ana)
        await club.cy.slash("vs-bot", game=game)
        await club.step([club.cy])
    await club.ana.practise("Puzzles")
    await club.finish(club.ana, club.ben, rated=True)
    await club.di.slash("vs-bot", level="easy")
    await club.concede(club.di, [club.di])
    hand = await club.ben.slash("daily")
    while moves(hand):
        hand = await club.ben.tap(hand, moves(hand)[0])
    for game in KINDS.keys() - RANKED.keys():
        await club.di.slash(game)
    await club.seat_four(game="partners")
    await club.mod.tap(club.board, "We got next")
    await club.ben.slash("table")
    await club.mod.slash("night")
    await club.mod.slash("score")
    people = strangers.strangers(club, 2)
    await strangers.seat(club, people)

    folder = Path(__file__).with_name(version("dominoes-bot"))
    folder.mkdir()
    shutil.copy(Path(__file__).parents[2] / "docs" / "library.md", folder / "library.txt")
    await backups.take(club.bot.store.database, club.database, folder / "club.db")
    records, ids = await club.records(), club.sql("SELECT id FROM tables ORDER BY id")
    for name, lines in {
        "club": records,
        "winners": [catalogue.replay(record).winners for record in records],
        "tables": [standing(await club.stored(table_id)) for (table_id,) in ids],
        "surface": surface().items(),
    }.items():
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(each) + "\n" for each in lines))
