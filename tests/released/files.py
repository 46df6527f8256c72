"""What release 1.0.0 left behind, as its own code wrote it. None of these files may change.

club.db      finished, live, waiting and direct-message tables of every game, with bests
tables.jsonl each of those tables: its seats, scores and the moves on offer, in order
messages     the buttons and menus that Discord would still be showing for them
small.db     a few tables and a server's settings
NAME.jsonl   what `export` gave for NAME.db, and NAME.replayed.jsonl what `replay` made of that
"""

import json
from pathlib import Path

FOLDER = Path(__file__).with_name("1.0.0")
SAVED_AT = 7 * 86400 + 3725  # seconds into SimCord's first day


def lines(name):
    return list(map(json.loads, (FOLDER / f"{name}.jsonl").read_text("utf-8").splitlines()))


TABLES = {table["id"]: table for table in lines("tables")}
MESSAGES = lines("messages")
