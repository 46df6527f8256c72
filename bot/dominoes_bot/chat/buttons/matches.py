"""The buttons that open or close a table, or look back at a finished one."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import accumulate, pairwise
from random import Random

from dominoes_bot.chat import opening
from dominoes_bot.chat.access import Declined, check_can_start, check_moderator
from dominoes_bot.chat.buttons.table import accept
from dominoes_bot.chat.reply import Reply
from dominoes_bot.chat.visit import Visit, find_table
from dominoes_bot.model.table import Ending, Stage, Table
from dominoes_bot.store import history as stored
from dominoes_bot.tables.refusals import Refused, Why, seated
from dominoes_bot.views import advice
from dominoes_bot.views import history as views
from dominoes_bot.views.language import N_
from dominoes_engine import computer
from dominoes_engine.line.events import HandEnded


async def announce(reply: Reply, table_id: str) -> None:
    """Start a new game after all, beside the one that could have been resumed."""
    draft = await find_table(reply, table_id)
    seated(draft, reply.user_id)
    check_can_start(reply)
    await opening.present(reply, await reply.bot.tables.announce(draft))


async def rematch(reply: Reply, table_id: str) -> None:
    offered = await opening.rematch(reply, await _finished(reply, table_id))
    if offered is None:
        return
    visit = Visit(reply, offered)
    if offered.stage is Stage.INVITING:
        await visit.run(_accept_rematch)
    else:
        await visit.run(Visit.show_hand)


async def _accept_rematch(visit: Visit) -> None:
    await accept(visit)
    if visit.table.state is None:
        raise Refused(Why.ALREADY_ACCEPTED)


async def close(reply: Reply, table_id: str) -> None:
    check_moderator(reply)
    table = await find_table(reply, table_id)
    await reply.bot.tables.change(table.id, lambda table, _: table.closed(Ending.MODERATOR))
    await reply.say(N_("The table is closed."))


async def history(reply: Reply, page: str = "0") -> None:
    found, more = await reply.bot.store.read(stored.page, reply.server_id, reply.user_id, int(page))
    await reply.private(views.matches, found, reply.user_id, int(page), more)


async def step(reply: Reply, table_id: str, number: str, _button: str = "") -> None:
    table = await _finished(reply, table_id)
    start, log = await reply.bot.store.read(stored.match_log, table)
    states = list(accumulate(log, lambda match, event: match.apply(event), initial=start))[1:]
    # The move that ends a hand is shown together with its result.
    positions = [
        state
        for state, (_, following) in zip(states, pairwise((*log, None)), strict=True)
        if not isinstance(following, HandEnded)
    ]
    await reply.private(views.position, table, positions, int(number))


async def download(reply: Reply, table_id: str) -> None:
    table = await _finished(reply, table_id)
    await reply.aside(views.download, table, await reply.bot.store.read(stored.match_record, table))


async def review(reply: Reply, table_id: str) -> None:
    table = await _finished(reply, table_id)
    seat = seated(table, reply.user_id)
    start, log = await reply.bot.store.read(stored.match_log, table)
    await reply.think()
    mistakes = await reply.bot.workers.study(partial(computer.review, start, log, seat, Random()))
    if mistakes is None:
        raise Declined(N_("I'm too busy to review that now. Try again in a minute."))
    await reply.aside(advice.review, table, mistakes)


async def _finished(reply: Reply, table_id: str) -> Table:
    """A finished table at which the person had a seat."""
    table = await find_table(reply, table_id)
    seated(table, reply.user_id)
    if table.stage is not Stage.FINISHED:
        raise Refused(Why.TOO_LATE)
    return table


BUTTONS: dict[str, Callable[..., Awaitable[None]]] = {
    "announce": announce,
    "rematch": rematch,
    "close": close,
    "history": history,
    "step": step,
    "download": download,
    "review": review,
}
