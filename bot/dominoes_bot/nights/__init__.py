"""Club nights: taking entries, running the rounds, and keeping their tables in step."""
