"""Routing. The simulated club presses the buttons themselves, in any order."""

from dominoes_bot.app import ROUTES
from dominoes_bot.ui.actions import VERBS


def test_every_action_has_a_handler():
    assert set(VERBS.values()) == ROUTES.buttons.keys()
