"""Pictures of the games, as pure functions from a view to PNG bytes."""
