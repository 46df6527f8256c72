"""Opening a table from a command or a click, and putting up its first messages."""

from collections.abc import Sequence
from dataclasses import replace

from dominoes_bot.chat.access import check_can_start
from dominoes_bot.chat.reply import Reply
from dominoes_bot.model.choices import ServerSettings
from dominoes_bot.model.table import Seat, Setup, Table
from dominoes_bot.store import servers
from dominoes_bot.tables import seating
from dominoes_bot.views import table as views


def server_settings(reply: Reply) -> ServerSettings:
    return reply.bot.store.peek(servers.settings, reply.server_id)


async def start(reply: Reply, setup: Setup, others: Sequence[Seat]) -> None:
    """Open a table for the asker and `others`, unless they have that very game here already."""
    check_can_start(reply)
    tables = reply.bot.tables
    draft = seating.draft(reply.place, setup, reply.person, others, reply.bot.now())
    async with tables.one_at_a_time("start", reply.user_id):
        own = tables.in_channel(reply.channel_id, reply.user_id)
        existing = next((table for table in own if seating.same_game(table, draft)), None)
        table = await (tables.hold(draft) if existing else tables.open(draft))
    if existing:
        await reply.private(views.resume_or_start, existing, table)
    else:
        await present(reply, table)


async def rematch(reply: Reply, finished: Table) -> Table | None:
    """Offer a rematch; or return the one that someone has already offered."""
    tables = reply.bot.tables
    draft = seating.rematch(finished, reply.bot.now(), reply.person)
    async with tables.one_at_a_time("rematch", finished.id):
        for table in tables:
            if table.rematch_of == finished.id and not table.over:
                return table
        check_can_start(reply)
        table = await tables.open(replace(draft, place=reply.place))
    await present(reply, table)
    return None


async def present(reply: Reply, table: Table) -> None:
    """Answer with the table's board, and open the asker's hand now or at the deal."""
    display = reply.bot.displays.of(table)
    hand = display.hand(reply.user_id)
    try:
        with hand.held():
            if table.solitaire:
                await hand.answer(reply, views.hand)
                return
            with display.board.held():
                if reply.on_private:
                    await reply.dismiss()
                await display.board.post(reply)
            if reply.plays_privately(table):
                hand.open_when_dealt(reply)
    finally:
        display.show()
