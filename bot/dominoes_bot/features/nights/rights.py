"""Who may run a night."""

from dominoes_bot.features.nights.model import Night, Official
from dominoes_bot.tables import rights
from dominoes_bot.tables.refusals import Refused
from dominoes_bot.tables.rights import Caller
from dominoes_bot.ui.language import _


def require_organiser(caller: Caller, night: Night, or_if_orphaned: bool) -> None:
    """Refuse anyone but the organiser or a moderator, and everyone once the night is over.

    With `or_if_orphaned`, any entrant may stand in for an organiser who has gone.
    """
    is_official = night.organiser.user_id == caller.user_id or caller.is_moderator
    stands_in = or_if_orphaned and night.orphaned and night.seed_of(caller.user_id) is not None
    if not (is_official or stands_in):
        raise Refused(_("That is for the organiser, or a moderator."))
    if night.over:
        raise Refused(_("That night is over."))


def official(caller: Caller) -> Official:
    """Whatever they decide is announced, so nothing is decided where that cannot be done."""
    rights.require_bot_can_post(caller)
    return Official(caller.user_id, caller.is_moderator)
