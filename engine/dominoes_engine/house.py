"""Checking house rules against those that a game takes."""

from collections.abc import Collection, Mapping, Sequence

from dominoes_engine.errors import BadRules, require

YES_OR_NO = (False, True)


def checked(
    given: Mapping[str, object],
    takes: Collection[str],
    allowed: Mapping[str, Sequence[object]],
    now: object,
) -> dict[str, object]:
    """The rules given, less any that is None or that only repeats what the game does anyway."""
    kept = {}
    for name, value in given.items():
        if value is not None and name in takes:
            require(name, value, allowed[name])
            kept[name] = value
        elif value is not None and value != getattr(now, name, None):
            raise BadRules(name, value, ())
    return kept
