"""The records of line matches. `dominoes_engine.catalogue` also reads those of hub matches."""

from dominoes_engine import record as _format
from dominoes_engine.line.match import Match
from dominoes_engine.line.rules import GAMES
from dominoes_engine.record import ENDINGS, FORMAT, BadRecord, Replay, T, write

__all__ = ["ENDINGS", "FORMAT", "BadRecord", "Replay", "T", "replay", "write"]


def replay(record: object) -> Replay[Match]:
    """Play a record under the rules, or raise `BadRecord`."""
    return _format.replay(record, dict.fromkeys(GAMES, Match.start))
