"""What the buttons for being called do."""

from dominoes_bot.ui.actions import Action


class CallMeFor(Action, verb="callfor"):
    entered: tuple[str, ...] = ()  # games


class CallMeForAll(Action, verb="callall"): ...


class StopCalling(Action, verb="nocalls"): ...
