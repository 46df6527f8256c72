"""Keeping each table's messages in step with its stored state."""

from dominoes_bot.chat.showing.display import Display, Displays

__all__ = ["Display", "Displays"]
