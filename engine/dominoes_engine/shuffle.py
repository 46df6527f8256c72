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
        """The secret's hash. It is shown before play, and proves later which secret was used."""
        return _digest(self.secret)

    def order(self, tiles: Tiles, hand: int) -> Tiles:
        """Return the tiles in the order in which that hand deals them. Hands count from 1."""
        prefix = f"{self.secret}:{hand}:{self.salts[hand - 1]}"
        return tuple(sorted(tiles, key=lambda tile: _digest(f"{prefix}:{tile}")))


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()
