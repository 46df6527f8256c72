"""Where a table is: its channel, and the club whose standings it counts in."""

from dataclasses import dataclass
from enum import Enum, auto


class ClubKind(Enum):
    SERVER = auto()
    CHAT = auto()  # a friend's DM or a group DM
    OWN_DM = auto()  # a person's DM with the bot


def club_of_chat(channel_id: int) -> int:
    """A server's club has the server's id, so the other kinds have negative ones."""
    return -channel_id


def club_of_own_dm(user_id: int) -> int:
    return -user_id


def is_server(club_id: int) -> bool:
    return club_id > 0


@dataclass(frozen=True, slots=True)
class Venue:
    club_id: int
    channel_id: int
    language: str = "en"  # of public messages, unless the server has chosen one
    tokens_only: bool = False  # the bot is not there, and can only answer clicks

    @property
    def kind(self) -> ClubKind:
        if is_server(self.club_id):
            return ClubKind.SERVER
        return ClubKind.CHAT if self.tokens_only else ClubKind.OWN_DM

    @property
    def in_server(self) -> bool:
        return self.kind is ClubKind.SERVER

    @property
    def has_company(self) -> bool:
        """Other people can see this channel."""
        return self.kind is not ClubKind.OWN_DM
