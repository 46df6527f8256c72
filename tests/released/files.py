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


LATER = sorted(set(FOLDER.parent.glob("*.*.*/")) - {FOLDER})  # as `pin.py` wrote them


def lines(name, folder=FOLDER):
    return list(map(json.loads, (folder / f"{name}.jsonl").read_text("utf-8").splitlines()))


def standing(table):
    """With the moves on offer, whose order the buttons rely on."""
    seats = [[seat.user_id, seat.level] for seat in table.seats]
    about = {"id": table.id, "game": table.kind.key, "stage": table.stage, "seats": seats}
    if not table.state:
        return about
    moves = [list(map(str, table.game.moves(seat))) for seat in table.game.to_act]
    return about | {"scores": list(table.game.scores), "moves": moves}


TABLES = {table["id"]: table for table in lines("tables")}
MESSAGES = lines("messages")


def as_exported_now(record):
    """Jamaican now lets the lead be given away, so an old match says that it did not."""
    if record["game"] != "jamaican":
        return record
    return record | {"rules": {"partner_lead": False} | record["rules"]}
