"""Who goes first, and what a budget lets through."""

import asyncio

from dominoes_bot.chat.transport.budget import Budget, Urgency
from dominoes_bot.chat.transport.gate import Gate


async def test_the_lowest_rank_goes_first_and_whoever_gives_up_keeps_no_place():
    gate, order = Gate(1), []

    async def visit(name, rank):
        async with gate.place(rank):
            order.append(name)

    await gate.enter()
    ranks = {"late": 2, "quitter": 0, "unlucky": 0, "first": 1, "second": 1}
    tasks = {name: asyncio.create_task(visit(name, rank)) for name, rank in ranks.items()}
    await asyncio.sleep(0)
    tasks["quitter"].cancel()
    gate.leave()
    tasks["unlucky"].cancel()  # just as it was let in
    await asyncio.gather(*tasks.values(), return_exceptions=True)
    await visit("afterwards", 9)
    assert order == ["first", "second", "late", "afterwards"]


async def test_a_ping_does_not_wait_behind_boards():
    budget, order = Budget(50, share=0.1), []

    async def call(urgency):
        async with budget.slot(urgency):
            order.append(urgency)
            await asyncio.sleep(0)

    boards = [asyncio.create_task(call(Urgency.NEWS)) for _ in range(100)]
    await call(Urgency.AWAITED)
    await call(Urgency.AWAITED)
    for each in boards:
        each.cancel()
    assert len(order) < 12
