"""Why the rules or the bot's permissions do not allow something."""

from collections.abc import Sequence

from dominoes_bot.ui.language import N_, _, all_of
from dominoes_bot.ui.screen import Private, lines
from dominoes_engine import BadRules

PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
}


def bad_rules(error: BadRules) -> str:
    if not error.allowed:
        return _(
            "This game has no such house rule: `{rule}`.", rule=error.setting.replace("_", "-")
        )
    span = {"low": error.allowed[0], "high": error.allowed[-1], "value": error.value}
    if error.setting == "target":
        return _("The target in this game is from {low} to {high}, not {value}.", **span)
    if error.setting == "hand_size":
        return _("This table can have {low} to {high} tiles each, not {value}.", **span)
    if error.setting == "rounds":
        return _("This game can have {low} to {high} hands, not {value}.", **span)
    if error.setting == "players" and len(error.allowed) == 1:
        return _("This game takes {low} players, not {value}.", **span)
    if error.setting == "players":
        return _("This game takes {low} to {high} players, not {value}.", **span)
    return _("This game allows from {low} to {high} there, not {value}.", **span)


def missing_permissions(missing: Sequence[str]) -> str:
    names = all_of(f"**{_(PERMISSIONS[name])}**" for name in missing)
    return _("I need {permissions} in this channel. A moderator can grant that.", permissions=names)


def forced_private(begun: bool) -> Private:
    why = _(
        "Discord shows my answers here only to you: this channel limits outside apps, or has slow"
        " mode or AutoMod."
    )
    if begun:
        return Private(lines(why, _("Your game is safe, but the others have not been told.")))
    return Private(
        lines(why, _("So a shared game can't start. Try a DM, or ask a moderator to add me."))
    )
