"""The Discord edge: commands and clicks come in, screens go out, and no rule lives here."""
