"""Where other programs import the bot from."""

from dominoes_bot.app import Bot

__all__ = ["Bot"]
