"""Playing the pastimes well, by peeking at the table."""

from dominoes_engine.pastimes.castle_rock import Remove, hint
from dominoes_engine.pastimes.concentration import is_pair
from tests.members import labels


def shown(member):
    return member.hand if member.club.table.solitaire else member.club.board


async def in_text_mode(member):
    await member.club.bot.store.players.prefer(member.id, text_mode=True)


async def press(member, label):
    """A button, or the same words in a menu."""
    message = shown(member)
    return await (member.tap if label in labels(message) else member.pick)(message, label)


async def solve_row(member):
    while True:
        move, label = hint(member.club.table.game), "Add a tile"
        if isinstance(move, Remove):
            one, three = f"#{move.index + 1}", f"#{move.index}–{move.index + 2}"
            label = f"Remove {one if move.count == 1 else three}"
        if "Play again" in labels(message := await press(member, label)):
            return message


async def clear_grid(member):
    while True:
        game = member.club.table.game
        first, picks = game.public().first, [pick.index for pick in game.public().picks]
        if first is not None:
            picks = [i for i in picks if is_pair(game.pairing, game.grid[first], game.grid[i])]
        message = await press(member, f"{picks[0] + 1:02}")
        if {"Play again", "Rematch"} & set(labels(message)):
            return message


async def answer(member, right=True):
    card = member.club.table.game.deck[0]
    return await press(member, str(next(n for n in card.choices if (n == card.answer) == right)))


async def write(member, words):
    message = shown(member)
    typing = next(label for label in labels(message) if label.startswith(("Type", "Write")))
    box = await member.actor.click(message, label=typing)
    assert (await member.actor.submit_modal(box, {"text": words})).acknowledged
    return member.sees()[-1]


async def tap_twice(member, message, label):
    await member.tap(message, label)
    await member.club.click_as_it_was(member, message, label)
