"""The buttons and menus of the leaderboard, the rules and the two settings panels."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from dominoes_bot.chat.access import Declined, check_moderator
from dominoes_bot.chat.buttons import pastimes
from dominoes_bot.chat.opening import server_settings
from dominoes_bot.chat.reply import Reply
from dominoes_bot.model.club import Ranking
from dominoes_bot.model.results import COMPUTER, PEOPLE, month_of
from dominoes_bot.store import club, players, servers
from dominoes_bot.views import choices, guide
from dominoes_bot.views import club as views
from dominoes_bot.views.games import PASTIMES
from dominoes_bot.views.language import N_


async def leaderboard(reply: Reply, page: str, *which: str) -> None:
    ranking = Ranking(*which)
    if ranking.game in PASTIMES:
        await pastimes.leaderboard(reply, ranking.game)
        return
    if ranking.by == "rating":
        ranking = replace(ranking, game=ranking.game or server_settings(reply).game, against=PEOPLE)
    read, who = reply.bot.store.read, (reply.server_id, reply.user_id)
    board = await read(club.leaderboard, *who, ranking, int(page))
    apart = None
    if ranking.against == PEOPLE and ranking.by != "rating":
        apart = await read(club.leaderboard, *who, replace(ranking, against=COMPUTER), 0)
    await reply.private(views.leaderboard, board, apart, month_of(reply.bot.now()))


async def rules(reply: Reply, game: str) -> None:
    await reply.private(guide.rules_screen, server_settings(reply).setup(game))


async def change_settings(reply: Reply, **changes: Any) -> None:
    check_moderator(reply)
    chosen = replace(server_settings(reply), **changes)
    setup = chosen.setup(chosen.game)
    setup.start(setup.kind.players[0])  # refuses house rules that could never be dealt
    await reply.bot.store.write(servers.save_settings, reply.server_id, chosen)
    await reply.private(choices.server, chosen)


async def set_one(reply: Reply, field: str, value: str) -> None:
    if field == "game":
        await change_settings(reply, game=value, house={})
    elif field == "clock":
        await change_settings(reply, clock=int(value))
    else:
        await change_settings(reply, language=value or None)


async def channels(reply: Reply, *channel_ids: str) -> None:
    await change_settings(reply, channels=tuple(map(int, channel_ids)))


async def me(reply: Reply) -> None:
    await reply.private(choices.me, reply.bot.store.peek(players.preferences, reply.user_id))


async def prefer(reply: Reply, field: str, on: str) -> None:
    store = reply.bot.store
    chosen = replace(store.peek(players.preferences, reply.user_id), **{field: on == "1"})
    await store.write(players.save_preferences, reply.user_id, chosen)
    await me(reply)


async def forget(reply: Reply) -> None:
    await reply.private(choices.confirm_forgetting)


async def erase(reply: Reply) -> None:
    if not await reply.bot.tables.forget(reply.user_id):
        raise Declined(
            N_("You still have a game going in another server. Finish or resign it first.")
        )
    await reply.say(N_("Done: I have forgotten you."))


BUTTONS: dict[str, Callable[..., Awaitable[None]]] = {
    "leaderboard": leaderboard,
    "rules": rules,
    "set": set_one,
    "channels": channels,
    "me": me,
    "prefer": prefer,
    "forget": forget,
    "erase": erase,
}
