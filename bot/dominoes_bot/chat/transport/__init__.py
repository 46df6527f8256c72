"""Getting messages to Discord: in time, within its limits, and whatever it refuses."""
