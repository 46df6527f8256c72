"""Where a table is: its channel, and the club whose standings it counts in."""

from dataclasses import dataclass
from enum import Enum, auto


class ClubKind(Enum):
    SERVER = auto()
    CHAT = auto()  # a friend's DM or a group DM
    OWN_DM = auto()  # a person's DM with the bot
    ONLINE = auto()  # strangers under aliases, each playing in their own DM


ONLINE_CLUB = -1  # no user or channel has the id 1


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
        if self.is_online:
            return ClubKind.ONLINE
        return ClubKind.CHAT if self.tokens_only else ClubKind.OWN_DM

    @property
    def is_online(self) -> bool:
        return self.club_id == ONLINE_CLUB

    @property
    def clubs_seen(self) -> tuple[int, ...]:
        """The clubs whose games a person finds here. Online games are played in their own DM."""
        return (self.club_id, ONLINE_CLUB) if self.kind is ClubKind.OWN_DM else (self.club_id,)

    @property
    def in_server(self) -> bool:
        return self.kind is ClubKind.SERVER

    @property
    def has_company(self) -> bool:
        """Other people can see this channel."""
        return self.kind in (ClubKind.SERVER, ClubKind.CHAT)


ONLINE = Venue(ONLINE_CLUB, channel_id=0)
