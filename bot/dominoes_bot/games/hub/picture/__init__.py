"""The pictures of the hub games."""
