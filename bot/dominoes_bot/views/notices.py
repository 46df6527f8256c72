"""Short private answers: why not, and what to do instead."""

from collections.abc import Sequence

from dominoes_bot.tables import limits
from dominoes_bot.tables.refusals import Why
from dominoes_bot.views.language import N_, _, all_of
from dominoes_bot.views.screen import Private
from dominoes_engine import BadRules

REFUSALS = {
    Why.NOT_YOUR_GAME: N_(
        "You don't have a seat at this table. Start your own game with `/dominoes challenge` or"
        " `/dominoes vs-bot`."
    ),
    Why.NOT_YOUR_TURN: N_("It's not your move just now."),
    Why.TOO_LATE: N_("The game has moved on since that button, so it did nothing."),
    Why.OVER: N_("That game is over."),
    Why.NOT_INVITED: N_(
        "This challenge is for someone else. Make your own with `/dominoes challenge`."
    ),
    Why.HOST_WITHDRAWS: N_("Only the challenger can withdraw. To say no, press Decline."),
    Why.ALREADY_ACCEPTED: N_("You're already in. Now it's up to whoever has yet to accept."),
    Why.NOT_JOINED: N_("You haven't joined this table."),
    Why.ALREADY_SEATED: N_("You already have that seat."),
    Why.NO_FREE_SEAT: N_("There is no free seat there."),
    Why.HOST_STARTS: N_("The host starts the game. After two minutes, anyone seated can."),
    Why.SEAT_GIVEN_UP: N_("The computer is playing your seat."),
    Why.NO_HINTS: N_("Hints are only for games against the computer."),
    Why.PLAYER_GONE: N_("One of those players has left, so start a new game instead."),
    Why.TOO_MANY_TABLES: N_(
        "You are at {tables} tables, which is the limit. Finish one, or use `/dominoes resign`."
    ),
    Why.TOO_MANY_WAITING: N_(
        "You have {waiting} games waiting to start, which is the limit. Withdraw one first."
    ),
    Why.TOO_MANY_CHALLENGES: N_(
        "They haven't accepted your last few challenges. Give them ten minutes."
    ),
}

PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
}


def say(message: str) -> Private:
    """A message marked with `N_`."""
    return Private(_(message))


def refusal(why: Why) -> Private:
    return Private(_(REFUSALS[why], tables=limits.LIVE_TABLES, waiting=limits.WAITING_TABLES))


def bad_rules(error: BadRules) -> Private:
    span = {"low": error.allowed[0], "high": error.allowed[-1], "value": error.value}
    if error.setting == "target":
        return Private(_("The target in this game is from {low} to {high}, not {value}.", **span))
    if error.setting == "hand_size":
        return Private(
            _(
                "There are 28 tiles, so this table can have {low} to {high} each, not {value}.",
                **span,
            )
        )
    if error.setting == "players" and len(error.allowed) == 1:
        return Private(_("This game takes {low} players, not {value}.", **span))
    return Private(_("This game allows from {low} to {high} there, not {value}.", **span))


def missing_permissions(missing: Sequence[str]) -> Private:
    names = all_of(f"**{_(PERMISSIONS[name])}**" for name in missing)
    return Private(
        _("I need {permissions} in this channel. A moderator can grant that.", permissions=names)
    )


def wrong_channel(channels: Sequence[int]) -> Private:
    where = all_of(f"<#{channel}>" for channel in channels)
    return Private(_("In this server, games start in {channels}.", channels=where))
