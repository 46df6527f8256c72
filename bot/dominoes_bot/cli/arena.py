"""`dominoes-bot arena`: two computer players, match after match."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import redirect_stdout
from dataclasses import dataclass
from importlib import import_module
from json import dumps
from math import sqrt
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Annotated, Any, NamedTuple, cast

import typer

from dominoes_bot.cli.output import fail
from dominoes_engine import hub, line
from dominoes_engine.catalogue import GAMES
from dominoes_engine.computer import PLAYERS
from dominoes_engine.errors import BadRules, IllegalMove
from dominoes_engine.match import AnyMatch

NAMES = f"{', '.join(PLAYERS)}, or module:name"
MOST_MATCHES = 100_000

Player = Callable[[Any, Random], object]


class BadPlayer(Exception):
    """A player cannot be found, raised an error or broke a rule."""


class Outcome(NamedTuple):
    """How one match went for A."""

    won: bool
    choices: int  # the turns on which it had more than one move
    seconds: float  # of CPU time, over those choices


class Tally(NamedTuple):
    """How all the matches went for A. These fields are the keys of `--json`."""

    matches: int
    win_rate: float
    interval: tuple[float, float]
    ms_per_move: float

    @classmethod
    def of(cls, outcomes: Iterable[Outcome]) -> "Tally":
        played = list(outcomes)
        wins = sum(1 for outcome in played if outcome.won)
        choices = sum(outcome.choices for outcome in played)
        seconds = sum(outcome.seconds for outcome in played)
        ms_per_move = round(1000 * seconds / choices, 3) if choices else 0.0
        return cls(len(played), wins / len(played), wilson(wins, len(played)), ms_per_move)


@dataclass(frozen=True)
class Contest:
    """A takes one side and B all the others. The same deals go round until A has had each side."""

    a: str
    b: str
    start: AnyMatch
    seed: int

    def outcomes(self, matches: int) -> Iterator[Outcome]:
        """Play on every core. A match depends only on its number, so the cores change nothing."""
        matches_a_batch = 1 + matches // 500  # so that the progress bar moves in small steps
        pool = ProcessPoolExecutor(mp_context=get_context("spawn"))
        try:
            yield from pool.map(self.play, range(matches), chunksize=matches_a_batch)
        except BrokenExecutor:
            raise BadPlayer("a player ended the process it was running in") from None
        finally:
            pool.shutdown(cancel_futures=True)

    def play(self, number: int) -> Outcome:
        match = self.start
        deals_number, side_of_a = divmod(number, len(match.sides))
        deals_rng = Random(f"deals {self.seed} {deals_number}")
        moves_rng = Random(f"moves {self.seed} {number}")
        player_a = find(self.a, match.game)
        player_b = find(self.b, match.game)
        choices = 0
        seconds = 0.0
        while match.winners is None:
            if match.needs_deal:
                match = match.fold(match.deal(deals_rng))
                continue
            (seat,) = match.to_act
            moves = match.moves(seat)
            if len(moves) == 1:
                match = match.play(seat, moves[0])
            elif seat in match.sides[side_of_a]:
                began = time.process_time()
                match = _after_turn(match, seat, self.a, player_a, moves_rng)
                seconds += time.process_time() - began
                choices += 1
            else:
                match = _after_turn(match, seat, self.b, player_b, moves_rng)
        return Outcome(side_of_a in match.winners, choices, seconds)


def _after_turn(match: AnyMatch, seat: int, name: str, player: Player, rng: Random) -> AnyMatch:
    """Let a player move. It may be anyone's code, so whatever goes wrong is a `BadPlayer`."""
    try:
        with redirect_stdout(sys.stderr):  # a player's prints must not spoil --json
            move = player(match.view(seat), rng)
    except (Exception, SystemExit) as error:
        raise BadPlayer(f"{name} raised {error!r}") from None
    try:
        if isinstance(move, line.Move | hub.Move):
            return match.play(seat, move)
    except IllegalMove as foul:
        raise BadPlayer(f"{name} made an illegal move ({move}): {foul}") from None
    except (AttributeError, TypeError):  # a Play of something that only looks like a tile
        pass
    raise BadPlayer(f"{name} returned {move!r:.60}, which is not one of view.moves")


def find(name: str, game: str) -> Player:
    """Return a built-in player, or import `module:name` from the working folder or a package."""
    built_in = GAMES[game].players
    if name in built_in:
        return built_in[name]
    module, _, attribute = name.partition(":")
    if not module or not attribute:
        names = ", ".join(built_in)
        raise BadPlayer(f"{name!r} is not a player: choose from {names}, or module:name")
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    try:
        with redirect_stdout(sys.stderr):
            player = getattr(import_module(module), attribute)
    except (Exception, SystemExit) as error:
        raise BadPlayer(f"cannot load {name}: {type(error).__name__}: {error}") from None
    if not callable(player):
        raise BadPlayer(f"{name} is not a function of a view and a Random")
    return cast(Player, player)


def wilson(wins: int, matches: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share of wins, which holds even near 0 and 1."""
    z = 1.96  # the standard deviations that take in 95%
    middle = (wins + z**2 / 2) / (matches + z**2)
    reach = z * sqrt(wins * (matches - wins) / matches + z**2 / 4) / (matches + z**2)
    return round(max(0.0, middle - reach), 4), round(middle + reach, 4)


def arena(
    a: Annotated[str, typer.Argument(metavar="A", help=f"The player to measure: {NAMES}.")],
    b: Annotated[str, typer.Argument(metavar="B", help="Its opponent, on every other side.")],
    game: Annotated[str, typer.Option(help=f"One of {', '.join(GAMES)}.")] = "draw",
    matches: Annotated[int, typer.Option(help="How many matches to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same matches.")] = 0,
    players: Annotated[
        int | None, typer.Option(help="Seats at the table; by default the fewest the game allows.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play two computer players against each other, and report how often A wins."""
    if game not in GAMES:
        fail(f"{game!r} is not a game with an arena: choose from {', '.join(GAMES)}")
    if not 1 <= matches <= MOST_MATCHES:
        fail(f"matches must be 1 to {MOST_MATCHES}, not {matches}")
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    try:
        seats = GAMES[game].seats[0] if players is None else players
        start = GAMES[game].start(game, {}, seats)
        for name in (a, b):  # so that a bad name is refused before any worker starts
            find(name, game)
        outcomes = Contest(a, b, start, seed).outcomes(matches)
        quiet = not console.is_terminal
        tally = Tally.of(
            track(outcomes, "Playing", matches, console=console, transient=True, disable=quiet)
        )
    except (BadRules, BadPlayer) as error:
        fail(str(error))
    if json:
        typer.echo(dumps(tally._asdict()))
        return
    low, high = tally.interval
    typer.echo(
        f"{a} won {tally.win_rate:.1%} of {matches} {game} matches against {b} "
        f"(95% interval {low:.1%} to {high:.1%}; an even share is {1 / len(start.sides):.0%}), "
        f"taking {tally.ms_per_move:.1f} ms a move."
    )
