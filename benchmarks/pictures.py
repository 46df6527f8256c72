"""What a picture costs in CPU time and bytes, over hands played at random.

Run with `python -m benchmarks.pictures`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from statistics import mean, quantiles
from time import process_time

import psutil

from dominoes_bot.games import KINDS
from dominoes_bot.games.line.picture.table import draw_board, draw_hand
from dominoes_bot.ui.game_view import TableInfo
from dominoes_engine.line import GAMES, Match, SeatView

HANDS = 100


def views(game: str, players: int, rng: Random) -> Iterator[SeatView]:
    """Give what the mover sees after each move of a first hand."""
    match = Match(GAMES[game], players)
    match = match.fold(match.deal(rng))
    while match.to_act:
        [seat] = match.to_act
        match = match.play(seat, rng.choice(match.moves(seat)))
        yield match.view(seat)


def name(rng: Random) -> str:
    return "".join(rng.choices("abcdefghijklmnopqrstuvwxyzéñжλ", k=rng.randint(3, 14))).title()


def report(label: str, drawings: Sequence[Callable[[], bytes]]) -> None:
    times = []
    sizes = []
    for draw in drawings:
        start = process_time()
        sizes.append(len(draw()) / 1000)
        times.append((process_time() - start) * 1000)
    slow = quantiles(times, n=100)[-1]
    print(f"{label:24} mean {mean(times):.2f} ms   p99 {slow:.2f} ms   {mean(sizes):4.1f} KB")


def drawings(view: SeatView, info: TableInfo) -> list[Callable[[], bytes]]:
    if view.public.reveal:
        board = KINDS[view.public.rules.game].view.board
        return [lambda: board(view.public, info).cards[0].picture.data]
    playable = list(filter(view.public.line.fits, view.hand))
    return [partial(draw_board, view.public, info), partial(draw_hand, view, info, playable)]


def main() -> None:
    rng = Random(1)
    work = {}
    for game, players in (("draw", 2), ("partners", 4), ("all-fives", 4)):
        tables = [
            (tuple(name(rng) for _ in range(players)), list(views(game, players, rng)))
            for _ in range(HANDS)
        ]
        # Each move is drawn for the board and then for a hand, which share its layout.
        work[f"{game}, {players}"] = [
            draw
            for names, played in tables
            for view in played
            for draw in drawings(view, replace(TableInfo.example(players), labels=names))
        ]
    before = psutil.Process().memory_info().rss
    for label, each in work.items():
        report(label, each)
    print(f"memory grew by {(psutil.Process().memory_info().rss - before) / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
