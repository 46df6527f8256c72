"""People: who they are, what they prefer, what they have under way, and erasing them."""

from dataclasses import dataclass

from dominoes_bot.model.choices import Preferences
from dominoes_bot.model.table import DIRECT_MESSAGES, Person
from dominoes_bot.store.database import Db

# The seats that a person has taken or accepted, and has not resigned.
_SEATED = """
    FROM players JOIN seats ON seats.player_id = players.id
    JOIN tables ON tables.id = seats.table_id
    WHERE user_id=? AND absence IS NOT 'resignation'
    AND (ready OR stage = 'playing') AND stage IN ('inviting', 'lobby', 'playing')
"""


@dataclass(frozen=True, slots=True)
class Commitments:
    tables: int
    waiting: int  # of those, the challenges and lobbies that have yet to start


def enrol(db: Db, server_id: int, person: Person) -> int:
    """The person's player in this server, under their latest name."""
    row = db.execute(
        """INSERT INTO players (server_id, user_id, name) VALUES (?, ?, ?)
           ON CONFLICT (server_id, user_id) DO UPDATE SET name=excluded.name RETURNING id""",
        (server_id, person.user_id, person.name),
    ).fetchone()
    return int(row["id"])


def preferences(db: Db, user_id: int) -> Preferences:
    row = db.execute("SELECT * FROM preferences WHERE user_id=?", (user_id,)).fetchone()
    return Preferences(bool(row["text_mode"]), bool(row["pings"])) if row else Preferences()


def save_preferences(db: Db, user_id: int, chosen: Preferences) -> None:
    db.execute(
        "REPLACE INTO preferences VALUES (?, ?, ?)", (user_id, chosen.text_mode, chosen.pings)
    )


def commitments(db: Db, user_id: int) -> Commitments:
    query = f"SELECT count(*), count(*) FILTER (WHERE stage != 'playing') {_SEATED}"
    return Commitments(*db.execute(query, (user_id,)).fetchone())


def unanswered(db: Db, server_id: int, host_id: int, guest_id: int, since: float) -> int:
    """How many of the host's recent challenges this guest has not accepted."""
    row = db.execute(
        """SELECT count(*) FROM players guest
           JOIN seats invited ON invited.player_id = guest.id
           JOIN tables ON tables.id = invited.table_id
           JOIN seats hosting ON hosting.table_id = tables.id AND hosting.seat = tables.host
           JOIN players host ON host.id = hosting.player_id
           WHERE guest.server_id=? AND guest.user_id=? AND host.user_id=? AND opened>?
           AND turn = 0 AND board_id IS NOT NULL""",
        (server_id, guest_id, host_id, since),
    ).fetchone()
    return int(row[0])


def playing_in(db: Db, user_id: int) -> list[int]:
    """The servers where an open table has a seat for the person."""
    rows = db.execute(
        """SELECT DISTINCT players.server_id FROM players JOIN seats ON seats.player_id = players.id
           JOIN tables ON tables.id = seats.table_id
           WHERE user_id=? AND stage NOT IN ('finished', 'closed')""",
        (user_id,),
    )
    return [server_id for (server_id,) in rows]


def erase(db: Db, user_id: int) -> None:
    """Leave an anonymous player in the person's matches."""
    # A direct-message channel points to its person, and nobody else played there.
    db.execute(
        """DELETE FROM tables WHERE id IN (
               SELECT table_id FROM seats JOIN players ON players.id = player_id
               WHERE server_id=? AND user_id=?)""",
        (DIRECT_MESSAGES, user_id),
    )
    db.execute("DELETE FROM players WHERE server_id=? AND user_id=?", (DIRECT_MESSAGES, user_id))
    db.execute("UPDATE players SET user_id=NULL, name=NULL WHERE user_id=?", (user_id,))
    db.execute("DELETE FROM preferences WHERE user_id=?", (user_id,))
