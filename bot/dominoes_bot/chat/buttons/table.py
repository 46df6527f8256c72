"""The buttons on a board or a hand. Each id goes on with the table's number."""

from collections.abc import Awaitable, Callable
from functools import partial
from random import Random

from dominoes_bot.chat import opening
from dominoes_bot.chat.access import check_can_post
from dominoes_bot.chat.visit import Visit
from dominoes_bot.model.table import DEFAULT_LEVEL
from dominoes_bot.tables import limits, play, seating
from dominoes_bot.tables.refusals import Refused, Why, seated
from dominoes_bot.views import advice, guide
from dominoes_bot.views.language import N_
from dominoes_engine import computer


async def hand(visit: Visit, _turn: str = "") -> None:
    await visit.show_hand()


async def move(visit: Visit, turn: str, choice: str) -> None:
    await visit.change(play.pick, visit.user_id, int(turn), int(choice))


async def focus(visit: Visit, turn: str, on: str) -> None:
    play.on_turn(visit.table, visit.user_id, int(turn))
    await visit.show_hand(focus=int(on))


async def next_hand(visit: Visit, turn: str) -> None:
    await visit.change(play.next_hand, visit.user_id, int(turn))
    await visit.keep_in_touch()


async def hint(visit: Visit, turn: str) -> None:
    await visit.change(play.take_hint, visit.user_id, int(turn))
    view = visit.table.game.view(play.on_turn(visit.table, visit.user_id, int(turn)))
    ask = partial(computer.hint, view, Random())
    found = await visit.reply.bot.workers.think(ask, partial(ask, DEFAULT_LEVEL))
    play.on_turn(visit.table, visit.user_id, int(turn))  # they may have moved meanwhile
    await visit.display.hand(visit.user_id).answer(visit.reply, advice.hinted_hand, found)


async def resign(visit: Visit) -> None:
    await visit.change(play.resign, visit.user_id)
    await visit.reply.say(N_("You resigned."))


async def take_back(visit: Visit) -> None:
    await visit.change(play.take_back, visit.user_id)
    await visit.show_hand()


async def accept(visit: Visit) -> None:
    await _check_room(visit)
    await visit.change(seating.accept, visit.reply.person)
    await visit.keep_in_touch()


async def decline(visit: Visit) -> None:
    await visit.change(seating.decline, visit.user_id)


async def withdraw(visit: Visit) -> None:
    await visit.change(seating.withdraw, visit.user_id)


async def terms(visit: Visit) -> None:
    await visit.settle()
    await visit.reply.private(guide.rules_screen, visit.table.setup)


async def join(visit: Visit, side: str = "") -> None:
    await _check_room(visit)
    await visit.change(seating.join, visit.reply.person, int(side) if side else None)
    await visit.keep_in_touch()


async def leave(visit: Visit) -> None:
    await visit.change(seating.leave, visit.user_id)


async def seat_computer(visit: Visit, seat: str, level: str = "") -> None:
    await visit.change(seating.seat_computer, visit.user_id, int(seat), level or None)
    await visit.keep_in_touch()


async def start(visit: Visit) -> None:
    await visit.change(seating.start, visit.user_id)
    await visit.keep_in_touch()


async def resume(visit: Visit) -> None:
    """Bring an existing table down to where the conversation is."""
    table, reply = visit.table, visit.reply
    seated(table, visit.user_id)
    if table.over:
        raise Refused(Why.OVER)
    if not table.solitaire:
        check_can_post(reply)
    await opening.present(reply, table)


async def _check_room(visit: Visit) -> None:
    seat = visit.table.seat_of(visit.user_id)
    if seat is None or not visit.table.seats[seat].ready:
        await visit.reply.bot.store.read(limits.check_room, visit.user_id)


BUTTONS: dict[str, Callable[..., Awaitable[None]]] = {
    "hand": hand,
    "move": move,
    "focus": focus,
    "next": next_hand,
    "hint": hint,
    "resign": resign,
    "return": take_back,
    "accept": accept,
    "decline": decline,
    "withdraw": withdraw,
    "terms": terms,
    "join": join,
    "leave": leave,
    "computer": seat_computer,
    "start": start,
    "resume": resume,
}
