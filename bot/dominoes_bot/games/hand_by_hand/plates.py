"""What the pictures of a line or hub game say about each seat."""

from collections.abc import Iterable, Sequence
from typing import Any

from dominoes_bot.pictures.plates import Plate, initials
from dominoes_bot.ui.game_view import TableInfo
from dominoes_bot.ui.language import _
from dominoes_engine.views import PublicView


def is_in_play(public: PublicView[Any], info: TableInfo) -> bool:
    """Say whether a hand is being played: it has not ended, and nobody has given the match up."""
    return public.turn is not None and not info.over


def seat_plates(public: PublicView[Any], info: TableInfo, notes: Sequence[str]) -> list[Plate]:
    """Return each seat's plate. Its note gives way to a warning when it is down to one tile."""
    in_play = is_in_play(public, info)
    plates = []
    for seat, initial in enumerate(initials(info.labels)):
        side = public.side_of(seat)
        on_last_tile = in_play and public.tile_counts[seat] == 1
        plate = Plate(
            name=info.labels[seat],
            initial=initial,
            side=side,
            score=public.scores[side],
            tiles=public.tile_counts[seat],
            note=_("last tile") if on_last_tile else notes[seat],
            alarm=on_last_tile,
            on_turn=in_play and seat == public.turn,
            won=seat in info.winners,
        )
        plates.append(plate)
    return plates


def for_reveal(plates: Iterable[Plate]) -> tuple[Plate, ...]:
    """Drop what a reveal does not show, so that the board and every hand share one drawing."""
    return tuple(plate._replace(note="", tiles=None) for plate in plates)
