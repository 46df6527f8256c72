"""People, turns, clocks and results, with nothing of Discord.

`seating`, `play`, `queue` and `clocks` are pure steps from one table to the next. `live` commits
them, and `service` owns each table's life. The use cases that handlers call are built on those.
"""
