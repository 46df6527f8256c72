"""The pictures of a line game."""
