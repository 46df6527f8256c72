"""What the pastimes have in common: named options, no partners, and shared wins."""

from typing import Any

from dominoes_engine.errors import BadRules


class BadChoice(BadRules):
    """A setting that is none of those on offer. Here `allowed` is a tuple, not a range."""

    def __init__(self, setting: str, value: Any, allowed: Any) -> None:
        offered = ", ".join(map(str, allowed))
        ValueError.__init__(self, f"{setting} must be one of {offered}, not {value!r}")
        self.setting, self.value, self.allowed = setting, value, allowed


def require_choice(
    setting: str, value: object, allowed: tuple[object, ...] = (False, True)
) -> None:
    if value not in allowed:
        raise BadChoice(setting, value, allowed)


def lone_sides(players: int) -> tuple[tuple[int, ...], ...]:
    return tuple((seat,) for seat in range(players))


def best_placed(scores: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))
