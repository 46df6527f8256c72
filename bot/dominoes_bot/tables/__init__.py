"""People, turns, clocks and results, with nothing of Discord.

`seating`, `play` and `clocks` are pure steps from one table to the next; `live` commits them.
"""
