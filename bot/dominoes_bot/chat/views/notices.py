"""Why the rules, or Discord, do not allow something."""

from dominoes_bot.ui.language import _
from dominoes_bot.ui.screen import Private, lines
from dominoes_engine import BadRules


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


def forced_private(begun: bool) -> Private:
    """Explain why a board that was meant for everyone was shown only to whoever clicked."""
    why = _(
        "Discord shows my answers here only to you: this channel limits outside apps, or has slow"
        " mode or AutoMod."
    )
    if begun:
        return Private(lines(why, _("Your game is safe, but the others have not been told.")))
    return Private(
        lines(why, _("So a shared game can't start. Try a DM, or ask a moderator to add me."))
    )
