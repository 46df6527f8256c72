"""Telling a person each new thing once, in their hand."""

from collections.abc import Callable
from dataclasses import replace

from dominoes_bot.store import if_possible
from dominoes_bot.store.players import Players
from dominoes_bot.ui.screen import Private, lines


class Explainer:
    """A line stays until the person's next move, since the others' moves may follow quickly."""

    def __init__(self, players: Players, user_id: int) -> None:
        self._players = players
        self._user_id = user_id
        self._known: frozenset[str] | None = None  # the topics that are not to be shown again
        self._rendered: frozenset[str] = frozenset()  # on the latest screen, which may not arrive
        self._shown: frozenset[str] = frozenset()  # since their last move

    async def prepare(self, has_moved: bool) -> None:
        if self._known is None or has_moved:
            self._known = (await self._players.preferences(self._user_id)).told | self._shown
            self._shown = frozenset()

    def explained(self, render: Callable[[], Private]) -> Private:
        """Render a screen, under those of its explanations that are new to the person."""
        screen = render()
        new = [each for each in screen.explanations if each.topic not in (self._known or ())]
        self._rendered = frozenset(each.topic for each in new)
        if not new:
            return screen
        return replace(screen, text=lines(screen.text, *(each.text for each in new)))

    async def arrived(self) -> None:
        """Note that the latest screen has reached the person."""
        if topics := self._rendered - self._shown:
            self._shown |= topics
            with if_possible():
                await self._players.note_told(self._user_id, topics)
