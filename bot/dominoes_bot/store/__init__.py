"""SQLite, and the only place with SQL. Queries are plain functions of a connection."""

from dominoes_bot.store.database import StoreError
from dominoes_bot.store.threads import Store

__all__ = ["Store", "StoreError"]
