"""Giving a new table what its deals will follow from."""

from functools import partial
from secrets import token_hex

from dominoes_bot.model.kind import Daily, Options
from dominoes_bot.model.table import Stage, Table
from dominoes_bot.tables.live import Shared
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.ui.language import _
from dominoes_engine.shuffle import Shuffle

SEEDS = 2000  # to choose a daily deal from; about one in ten will do


def new_secret() -> str:
    return token_hex(16)


async def shuffle_for(shared: Shared, table: Table) -> Shuffle | None:
    if table.kind.daily and table.day:
        return Shuffle(await _seed(shared, table.kind.key, table.day, table.kind.daily))
    if shared.dealer or not table.kind.archive or table.stage is Stage.DRAFT:
        return None
    host_id = None if table.called else table.seats[table.host].user_id
    pledged = await shared.store.players.redeem_pledge(host_id) if host_id else None
    return Shuffle(pledged or new_secret())


async def _seed(shared: Shared, game: str, day: str, daily: Daily[Options]) -> str:
    if seed := await shared.store.dailies.seed(game, day):
        return seed
    if not daily.choose:
        return await shared.store.dailies.keep(game, day, new_secret(), None)
    seeds = [new_secret() for _each in range(SEEDS)]
    if not (chosen := await shared.workers.study(partial(daily.choose, seeds))):
        raise Refused(_("I'm too busy to find today's deal just now. Try again in a minute."))
    return await shared.store.dailies.keep(game, day, *chosen)
