"""People whom someone has named, and who of them can be asked to play."""

from typing import NamedTuple

from dominoes_bot.model.seat import Person
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Caller
from dominoes_bot.ui.language import _


class Guest(NamedTuple):
    person: Person
    is_bot: bool
    can_see: bool  # the channel in which they were named

    def require_can_come(self) -> None:
        if self.is_bot:
            raise Refused(_("Pick a person, not a bot."))
        if not self.can_see:
            raise Refused(_("They can't see this channel, so they could not accept."))

    def require_can_be_challenged(self, by: Caller) -> None:
        if self.person.user_id == by.user_id:
            raise Refused(_("You can't challenge yourself, but I'll play you: `/dominoes vs-bot`."))
        if self.is_bot:
            raise Refused(_("That bot doesn't play dominoes, but I do: `/dominoes vs-bot`."))
        if not by.venue.has_company:
            raise Refused(
                _(
                    "Challenge them in a server or in a chat with them."
                    " Here, try `/dominoes vs-bot`."
                )
            )
        if by.in_server:  # Discord does not say who is in a private chat
            self.require_can_come()
