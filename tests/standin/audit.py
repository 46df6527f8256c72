"""Holding the database to what the players saw and did."""

from collections.abc import Iterable
from pathlib import Path

from dominoes_bot.store import database, history, tables
from dominoes_engine.line.events import Drew, Passed, Played
from tests.standin.party import TILE, Party, tiles
from tests.standin.world import Interaction, Message

Held = frozenset[str]


class Witness(Party):
    """A party that remembers, match by match, every hand it was shown and tile it clicked."""

    def __init__(self, *args: object, **options: object) -> None:
        super().__init__(*args, **options)
        self.shown: dict[int, list[Held]] = {user: [] for user in self.users}
        self.clicked: dict[int, list[str]] = {user: [] for user in self.users}
        self._since_restart: set[tuple[int, Held]] = set()
        self.channel.watchers.append(self._remember)

    async def come_back(self) -> None:
        self._since_restart.clear()
        await super().come_back()

    async def click(self, message: Message, user: int, label: str) -> Interaction:
        if TILE.fullmatch(label):
            self.clicked[user].append(label)
        return await super().click(message, user, label)

    def _remember(self, message: Message) -> None:
        if message.viewer and (held := frozenset(tiles(message))):
            shown = self.shown[message.viewer]
            # An edit that an answer overtook shows an older hand for a moment. Going back across
            # a restart, as a lost move would, is still recorded.
            if shown[-1:] != [held] and (message.viewer, held) not in self._since_restart:
                shown.append(held)
            self._since_restart.add((message.viewer, held))


def discrepancies(path: Path, witness: Witness) -> list[str]:
    """Where the stored matches of a witness's channel differ from what happened there."""
    held: dict[int, list[Held]] = {user: [] for user in witness.users}
    chosen: dict[int, list[str]] = {user: [] for user in witness.users}
    found = []
    with database.existing(path) as db:
        query = "SELECT id FROM tables WHERE channel_id=? ORDER BY id"
        for (table_id,) in db.execute(query, (witness.channel.id,)).fetchall():
            table = tables.load(db, table_id)
            results = db.execute("SELECT count(*) FROM results WHERE table_id=?", (table_id,))
            if table.game.winners is None or results.fetchone()[0] != len(witness.users):
                found.append(f"table {table_id} was not played out to one result each")
            users = {seat: table.seats[seat].user_id for seat in table.people}
            match, events = history.match_log(db, table)
            for event in events:
                if isinstance(event, Played) and event.seat in users and not match.forced:
                    chosen[users[event.seat]].append(str(event.tile))
                match = match.apply(event)
                for seat, user in users.items():
                    held[user].append(frozenset(map(str, match.hand.held[seat])))
    for user in witness.users:
        # A lost move would put a tile back in a hand; a doubled one would play a tile unasked.
        if not _in_order(witness.shown[user], held[user]):
            found.append(f"{user} was shown a move that is not in the log")
        if not _in_order(chosen[user], witness.clicked[user]):
            found.append(f"the log has a move that {user} did not make")
    return found


def out_of_turn(path: Path) -> list[int]:
    """The tables whose log has a move by a seat that was not on turn, as a repeated move would."""
    found = []
    with database.existing(path) as db:
        for (table_id,) in db.execute("SELECT id FROM tables").fetchall():
            match, events = history.match_log(db, tables.load(db, table_id))
            for event in events:
                if isinstance(event, Played | Drew | Passed) and event.seat not in match.to_act:
                    found.append(table_id)
                match = match.apply(event)
    return found


def standings(path: Path) -> list[tuple]:
    with database.existing(path) as db:
        return [
            tuple(row)
            for name in ("standings", "ratings", "results")
            for row in db.execute(f"SELECT * FROM {name} ORDER BY 1, 2, 3, 4")
        ]


def _in_order(some: Iterable[object], among: Iterable[object]) -> bool:
    rest = iter(among)
    return all(each in rest for each in some)
