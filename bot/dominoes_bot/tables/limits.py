"""How much one person may have under way."""

from dominoes_bot.model.table import Stage, Table
from dominoes_bot.store import Store
from dominoes_bot.store.players import Players
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import _

LIVE_TABLES = 20
WAITING_TABLES = 5  # challenges and lobbies
UNANSWERED = 3  # challenges to one person within the window
WINDOW = 10 * 60


async def check_room(players: Players, user_id: int, waiting: bool = False) -> None:
    """Refuse a person one more seat than they may have, or one more table that is `waiting`."""
    stages = await players.commitments(user_id)
    if len(stages) >= LIVE_TABLES:
        raise Refused(
            _(
                "You are at {tables} tables, which is the limit. Finish one, or use"
                " `/dominoes resign`.",
                tables=LIVE_TABLES,
            )
        )
    if waiting and len(stages) - stages.count(Stage.PLAYING) >= WAITING_TABLES:
        raise Refused(
            _(
                "You have {waiting} games waiting to start, which is the limit. Withdraw one"
                " first.",
                waiting=WAITING_TABLES,
            )
        )


async def check_opening(store: Store, table: Table) -> None:
    players, host_id, since = store.players, table.seats[table.host].user_id, table.opened - WINDOW
    assert host_id
    first = await store.dailies.first_try(host_id, table.setup) if table.day else None
    if first and not first.over:  # or practice would show them the tiles
        where = f"<#{first.channel_id}>"
        raise Refused(_("Finish your try at this deal first, in {channel}.", channel=where))
    await check_room(players, host_id, waiting=table.stage is not Stage.PLAYING)
    for guest_id in table.guests:
        if await players.unanswered(table.venue.club_id, host_id, guest_id, since) >= UNANSWERED:
            raise Refused(
                _("They haven't accepted your last few challenges. Give them ten minutes.")
            )
