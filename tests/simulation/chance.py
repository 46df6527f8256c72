"""Everything that is left to chance or to a scheduler, put under the seed."""

import asyncio
import random
import time
from contextlib import nullcontext

from dominoes_bot.chat.transport.budget import Budget
from dominoes_bot.tables.workers import Workers
from dominoes_engine import Tile, line
from dominoes_engine.computer import daily
from dominoes_engine.line.events import Dealt

_CHAIN = [Tile.parse(each) for each in ("6|0", "6|5", "5|4")]
_SPARE = [Tile.parse(f"{high}|{low}") for high in range(6, 0, -1) for low in range(high, 0, -1)]
_WINNING = Tile.parse("0|0"), Tile.parse("1|0")


def put_under_seed(patch, seed):
    """Secrets and draws come from the seed, and nothing runs in another thread or process."""
    patch.setattr(random, "_urandom", random.Random(seed).randbytes)
    patch.setattr(asyncio, "to_thread", _in_this_thread)
    patch.setattr(Workers, "think", _without_searching)
    # Members tap in no time at all, which would leave the bot waiting for its next second's slots.
    patch.setattr(Budget, "slot", lambda budget, urgency: nullcontext())


async def _in_this_thread(function, *args, **options):
    await asyncio.sleep(0)
    return None if function is time.sleep else function(*args, **options)


async def _without_searching(workers, search, fallback):
    """The bot answers as it does when its workers are busy, and any deal will do for the daily."""
    if getattr(search, "func", None) is daily.find_skilful_deal:
        [seeds] = search.args
        return seeds[0], 10
    return fallback()


def has_short_deals(game):
    """Cuban is left as it is, for whatever needs a long hand."""
    return game in line.GAMES and game != "cuban"


def short_deal(rng, game):
    """In a line game one seat goes out at its second turn, for anything from 2 to 130 points."""
    if type(game) is not line.Match or not has_short_deals(game.rules.game):
        return game.deal(rng)
    winner = rng.randrange(game.players)
    losers = [(winner + n) % game.players for n in range(1, game.players)]
    hands = {seat: [] for seat in losers}
    if rng.random() < 0.6:  # or else they can only pass
        for seat, tile in zip(losers, _CHAIN, strict=False):
            hands[seat].append(tile)
    spare = [tile for tile in _SPARE if tile not in _CHAIN]
    spare = spare[:15] if rng.random() < 0.6 else rng.sample(spare, len(losers))
    for number, tile in enumerate(spare):
        hands[losers[number % len(losers)]].append(tile)
    hands[winner] = _WINNING
    held = tuple(tuple(hands[seat]) for seat in range(game.players))
    return (Dealt(held, (), winner, _WINNING[0]),)
