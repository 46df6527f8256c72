"""Looking after a running bot and its database, for whoever hosts it.

These words are used throughout:

- `home` is the SQLite file, or the path that stands for PostgreSQL. Copies are kept beside it;
- a database has served once a bot has run on it;
- it has gone back if it is an earlier state of itself, such as a restored backup, and is then made
  safe (see `store/going_back.py`);
- a claim is a process's sole right to serve some of the bot's shards.
"""
