"""How much one person may have under way."""

from dominoes_bot.model.table import Stage, Table
from dominoes_bot.store import players
from dominoes_bot.store.database import Db
from dominoes_bot.tables.refusals import Refused, Why

LIVE_TABLES = 20
WAITING_TABLES = 5  # challenges and lobbies
UNANSWERED = 3  # challenges to one person within the window
WINDOW = 10 * 60


def check_room(db: Db, user_id: int) -> None:
    """Refuse a person one more seat than they may have."""
    if players.commitments(db, user_id).tables >= LIVE_TABLES:
        raise Refused(Why.TOO_MANY_TABLES)


def check_opening(db: Db, table: Table) -> None:
    """Refuse a table that its host may not open."""
    host_id = table.seats[table.host].user_id
    assert host_id
    check_room(db, host_id)
    if table.stage is Stage.PLAYING:
        return
    if players.commitments(db, host_id).waiting >= WAITING_TABLES:
        raise Refused(Why.TOO_MANY_WAITING)
    since = table.opened - WINDOW
    for guest_id in {seat.user_id for seat in table.seats if seat.user_id} - {host_id}:
        if players.unanswered(db, table.place.server_id, host_id, guest_id, since) >= UNANSWERED:
            raise Refused(Why.TOO_MANY_CHALLENGES)
