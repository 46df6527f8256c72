"""A table, and all that generic code knows of a game."""
