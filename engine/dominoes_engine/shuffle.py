"""A shuffle that anyone can check, once its secret is revealed."""

from dataclasses import dataclass
from hashlib import sha256

from dominoes_engine.tiles import Tiles


@dataclass(frozen=True, slots=True, repr=False)  # no repr, so the secret reaches no log line
class Shuffle:
    secret: str
    salts: tuple[str, ...] = ()  # one for each hand dealt

    @property
    def seal(self) -> str:
        """Shown before play. It gives nothing away, and no other secret has it."""
        return _digest(self.secret)

    def order(self, tiles: Tiles, hand: int) -> Tiles:
        """As they are dealt in that hand, counting from 1."""
        start = f"{self.secret}:{hand}:{self.salts[hand - 1]}"
        return tuple(sorted(tiles, key=lambda tile: _digest(f"{start}:{tile}")))


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()
