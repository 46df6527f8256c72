"""Which servers a process looks after when several share one database."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Shards:
    ids: range = range(1)
    count: int = 1

    @property
    def is_first(self) -> bool:
        """The process with shard 0 also does whatever must be done only once."""
        return 0 in self.ids

    def serves(self, server_id: int) -> bool:
        return shard_of(server_id, self.count) in self.ids


def shard_of(server_id: int, count: int) -> int:
    """Discord's formula, under which direct messages fall to the first shard."""
    return (max(server_id, 0) >> 22) % count
