"""Five people who play Mexican Train over days, and look at it only when it waits for them."""

import re

from dominoes_engine import Tile
from dominoes_engine.computer.hub import chain_in_order
from dominoes_engine.tiles import DOUBLE_TWELVE
from tests.members import asks_for_a_pace, held, labels, moves, seen


async def sit_down(club, **options):
    people = [club.ana, club.ben, club.cy, club.di, club.mod]
    await club.ana.slash("table", game="mexican-train", **options)
    if asks_for_a_pace(question := club.ana.sees()[-1]):
        await club.ana.tap(question, "Over days")
    for member in people[1:]:
        await member.tap(club.board, "Join")
    await club.ana.tap(club.board, "Start")
    return people


def waited_for(club, people):
    table = club.table
    return next((each for each in people if table.seat_of(each.id) in table.awaited), None)


def best_chain(hand):
    tip = int(re.search(r"Your train ends in (\d+)", seen(hand))[1])
    tiles = tuple(Tile.parse(each, DOUBLE_TWELVE) for each in held(hand))
    return list(map(str, chain_in_order(tiles, tip)))


async def lay_out(member, chain):
    screen = await member.tap(member.hand, "Plan")
    if "Clear" in labels(screen):
        screen = await member.tap(screen, "Clear")
    for tile in chain:
        screen = await member.tap(screen, tile)
    return screen


async def take_a_turn(club, member):
    """Plan the best chain. If that leaves a decision, play a tile that the chain can spare."""
    await member.tap(club.board, "My hand")
    if "Next hand" in labels(member.hand):
        await member.tap(member.hand, "Next hand")
    if chain := best_chain(member.hand):
        await member.tap(await lay_out(member, chain), "Keep playing it for me")
    if todo := moves(member.hand):
        chain = best_chain(member.hand)
        answer = await member.tap(member.hand, min(todo, key=lambda tile: tile in chain))
        if ends := [label for label in labels(answer) if label.startswith("On ")]:
            await member.tap(answer, ends[-1])


async def play_a_hand(club, people):
    """Returns how often the table waited, which includes for someone who had only just moved."""
    waits = 0
    while club.in_use() and (member := waited_for(club, people)):
        waits += 1
        await take_a_turn(club, member)
    return waits
