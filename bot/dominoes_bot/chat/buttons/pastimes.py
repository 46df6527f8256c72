"""Typed answers, sharing a solitaire result, and the leaderboard of bests."""

from collections.abc import Awaitable, Callable
from functools import partial

from dominoes_bot.chat.access import Declined, check_can_start
from dominoes_bot.chat.reply import Reply
from dominoes_bot.chat.visit import Visit, find_table
from dominoes_bot.model.club import PAGE
from dominoes_bot.model.scores import Variant
from dominoes_bot.model.table import Posts
from dominoes_bot.store import bests, tables
from dominoes_bot.tables import play
from dominoes_bot.tables.refusals import seated
from dominoes_bot.views import bests as views
from dominoes_bot.views.games import flash_cards
from dominoes_bot.views.language import N_
from dominoes_bot.views.scene import scene
from dominoes_bot.views.table import shared
from dominoes_engine import IllegalMove, Malformed

_MENU = 25


async def type_answer(visit: Visit, turn: str) -> None:
    table = visit.table
    seat = play.on_turn(table, visit.user_id, int(turn))
    await visit.reply.ask(lambda: flash_cards.form(table.game.view(seat), scene(table, seat)))


async def write(visit: Visit, turn: str, text: str) -> None:
    """What cannot be read as an answer is not a wrong one, and costs nothing."""
    try:
        await visit.change(play.write, visit.user_id, int(turn), text)
        return
    except Malformed:
        note = N_("I couldn't read that. Try again with digits, like `7` or `3 + 4 = 7`.")
    except IllegalMove:
        note = N_("Nearly! This game wants the whole equation, like `3 + 4 = 7`.")
    if not visit.reply.on_private:
        raise Declined(note)
    await visit.show_hand(note)


async def share(reply: Reply, table_id: str) -> None:
    """Post the result, once: it becomes the board that a solitaire otherwise lacks."""
    table, bot = await find_table(reply, table_id), reply.bot
    seated(table, reply.user_id)
    check_can_start(reply)
    async with bot.tables.one_at_a_time("share", table.id):
        stored = await bot.store.read(tables.load, table.id)
        if stored and stored.posts.board_id:
            raise Declined(N_("You have already shared that result."))
        board_id, _ = await reply.public(partial(shared, table), bot.displays.of(table).reader)
        await bot.store.write(tables.save_posts, table.id, Posts(board_id))


async def leaderboard(reply: Reply, game: str, variant: Variant | None = None) -> None:
    """By default, of the variant with the newest best."""
    read = reply.bot.store.read
    variants = await read(bests.variants, reply.server_id, game, _MENU)
    shown = variant or next(iter(variants.values()), None)
    ranking = (
        await read(bests.ranking, reply.server_id, shown, PAGE, [reply.user_id]) if shown else ()
    )
    await reply.private(views.leaderboard, game, variants, shown, ranking)


async def bests_like(reply: Reply, table_id: str) -> None:
    table = await find_table(reply, table_id)
    await leaderboard(reply, table.setup.game, Variant.of(table))


TABLE_BUTTONS: dict[str, Callable[..., Awaitable[None]]] = {"type": type_answer, "write": write}
BUTTONS: dict[str, Callable[..., Awaitable[None]]] = {"share": share, "bests": bests_like}
