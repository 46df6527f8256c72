"""Small instruments that the benchmarks share."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.standin.bot import Bot

LATENCY = 0.06  # the round trip to Discord, where a benchmark has one


@contextmanager
def scratch() -> Iterator[Path]:
    """Give a folder for a database. Point TMPDIR at a real disk, or commits will cost nothing."""
    with TemporaryDirectory(prefix="dominoes-") as folder:
        yield Path(folder)


def cpu_seconds(bot: Bot) -> float:
    times = psutil.Process(bot.process.pid).cpu_times()
    return times.user + times.system


def memory(bot: Bot) -> str:
    """Describe the bot's memory.

    The system may page out libraries at any time, so only the private part shows a leak.
    """
    used = psutil.Process(bot.process.pid).memory_info()
    return f"{used.rss / 1e6:.0f} MB resident, {(used.rss - used.shared) / 1e6:.1f} MB private"


def workers_megabytes(bot: Bot) -> float:
    return sum(each.memory_info().rss for each in psutil.Process(bot.process.pid).children()) / 1e6


def spread(seconds: Sequence[float]) -> str:
    ordered = sorted(seconds)
    p50, p99, most = (ordered[math.ceil(share * len(ordered)) - 1] for share in (0.5, 0.99, 1))
    return (
        f"p50 {p50 * 1000:,.0f} ms, p99 {p99 * 1000:,.0f} ms, worst {most * 1000:,.0f} ms"
        f" (of {len(ordered):,})"
    )


def peak_megabytes(bot: Bot) -> float:
    status = Path(f"/proc/{bot.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def loop_seconds(bot: Bot) -> float:
    """Give the CPU time of the main thread alone."""
    pid = bot.process.pid
    return int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e9
